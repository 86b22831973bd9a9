#include "datasets/options/option-list.h"

#include "datasets/options/row-ranges.h"
#include "datasets/table/notes.h"
#include "datasets/table/reporting.h"
#include "datasets/table/text.h"
#include "engine/core/parameter.h"

#include <string.h>

#define MOST_AXES 500

#define OPTION(name, kind, member, value, ...)                                                     \
  { name, offsetof(KsDataOptions, member), value, .type = KS_OPTION_##kind, .help = __VA_ARGS__ }
#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *const no_and_yes[] = {"no", "yes", NULL};

static const KsOption list[] = {
    OPTION("label", TEXT, label, "COLUMN", "The label: a name, a number from 1, or none"),
    OPTION("labels", PATH, labels_file, "FILE", "Take the labels from a file, matched by id"),
    OPTION("label-type", CHOICE, label_kind, "TYPE", "class or number (default: from the values)",
           CHOICES("class", "number")),
    OPTION("scale", CHOICE, scale, "SCALE", "none, standard, minmax or unit (tables: standard)",
           CHOICES("none", "standard", "minmax", "unit")),
    OPTION("skip-steps", LIST, skip_steps, "A,B", "For counts, leave out depth, log or variable",
           CHOICES("depth", "log", "variable")),
    OPTION("reduce", AXES, reduce, "N|none",
           "Give the nonlinear methods N principal axes (counts: 50)"),
    OPTION("classes", LIST, classes, "A,B", "Keep only these classes; \\, is a comma in a name"),
    OPTION("where", TEXT, where, "FILTER", "Keep only the rows that pass, as in “age < 40”"),
    OPTION("sample", COUNT, sample, "N", "Then keep N random rows; generated data grows to N"),
    OPTION("holdout", FRACTION, holdout, "FRACTION|given",
           "Then hold out this share, or the data’s own test rows"),
    OPTION("test", PATH, test_file, "FILE", "Take the held-out rows from a second file"),
    OPTION("rows", ROWS, rows, "1-5,9", "After the split, keep only these source rows"),
    OPTION("shuffle-labels", FLAG, shuffle_labels, NULL,
           "Shuffle the labels, to see what chance looks like"),
    OPTION("seed", SEED, seed, "N", "The seed of every random choice (default: 0)"),

    OPTION("format", TEXT, import.format, "FORMAT",
           "text, xlsx, h5ad, 10x, parquet, json or another in the manual"),
    OPTION("encoding", ENCODING, import.encoding, "NAME",
           "The encoding of text, such as windows-1252 (default: UTF-8)"),
    OPTION("header", CHOICE, import.header, "yes|no", "Whether the first row names the columns",
           CHOICES("yes", "no")),
    OPTION("separator", CHOICE, import.separator, "NAME", "comma, semicolon, tab, space or bar",
           CHOICES("comma", "semicolon", "tab", "space", "bar"), ",;\t |"),
    OPTION("decimal", CHOICE, import.decimal, "point|comma", "The decimal mark",
           CHOICES("point", "comma"), ".,"),
    OPTION("sheet", TEXT, import.sheet, "NAME", "The workbook’s sheet, by name or number from 1"),
    OPTION("array", TEXT, import.array, "NAME", "The array that holds the features"),
    OPTION("samples-in", CHOICE, import.samples_in, "rows|columns", "Which way the samples run",
           CHOICES("rows", "columns")),
    OPTION("values", CHOICE, import.values, "KIND",
           "measurements, counts, distances or similarities",
           CHOICES("measurements", "counts", "distances", "similarities")),
    OPTION("missing", LIST, import.missing, "A,B",
           "The words and numbers that mean a missing value", .may_be_empty = TRUE),
    OPTION("skip-checks", LIST, import.skip_checks, "A,B", "Leave these checks out",
           CHOICES("footnotes", "headers", "totals", "spellings", "mail", "ids", "lists")),
    OPTION("keep", LIST, import.keep, "A,B",
           "Keep these columns as features, whatever the checks find"),
    OPTION("features", LIST, import.features, "A,B", "Use only these columns as features"),
    OPTION("ignore", LIST, import.ignore, "A,B", "Leave these columns out of the features"),
    OPTION("one-hot", LIST, import.one_hot, "A,B|all", "Make a feature of each of their values"),
    OPTION("row-names", TEXT, import.row_names, "COLUMN", "The column that names the rows"),
    OPTION("text-column", TEXT, import.text_column, "COLUMN",
           "Use the words of this column as the features"),
    OPTION("image", IMAGE_SIZE, import.image, "WxH|none", "Show each row as an image of this size"),
    OPTION("image-order", CHOICE, import.image_order, "rows|columns",
           "Which way an image’s pixels run", CHOICES("rows", "columns")),
    OPTION("image-invert", FLAG, import.image_invert, NULL, "Swap an image’s dark and light"),
    {0},
};

const KsOption *ks_option_list(void) {
  return list;
}

const KsOption *ks_option_find(const char *name) {
  for (const KsOption *option = list; option->name; option++)
    if (g_str_equal(option->name, name))
      return option;
  return NULL;
}

gboolean ks_option_is_import(const KsOption *option) {
  return option->offset >= offsetof(KsDataOptions, import);
}

gboolean ks_image_size_parse(const char *text, gsize *width, gsize *height) {
  g_auto(GStrv) sides = g_regex_split_simple("\\s*(?:x|×)\\s*", text, G_REGEX_CASELESS, 0);
  guint64 across = 0, down = 0;
  gboolean valid = g_ascii_strcasecmp(text, "none") == 0 ||
                   (g_strv_length(sides) == 2 &&
                    g_ascii_string_to_unsigned(sides[0], 10, 1, G_MAXINT16, &across, NULL) &&
                    g_ascii_string_to_unsigned(sides[1], 10, 1, G_MAXINT16, &down, NULL));
  *width = across;
  *height = down;
  return valid;
}

/* A name such as UTF-8//IGNORE would drop letters. */
static gboolean is_encoding(const char *name) {
  g_autofree char *nothing = g_convert("", 0, "UTF-8", name, NULL, NULL, NULL);
  return nothing && !strchr(name, '/');
}

static gboolean set_text(const KsOption *option, char **slot, const char *text, GError **error) {
  gsize width, height;
  if (text && !*text)
    return ks_data_fail(error, KS_ERROR_USAGE, "--%s is empty", option->name);
  if (text && option->type == KS_OPTION_IMAGE_SIZE && !ks_image_size_parse(text, &width, &height))
    return ks_data_fail(error, KS_ERROR_USAGE,
                        "--%s must be a width and a height, as in 28x28, or none; not “%s”",
                        option->name, text);
  if (text && option->type == KS_OPTION_ENCODING && !is_encoding(text))
    return ks_data_fail(
        error, KS_ERROR_USAGE,
        "There is no encoding “%s”. Common ones are UTF-8, UTF-16, windows-1252 and "
        "Shift_JIS; “iconv -l” lists them all.",
        text);
  if (text && option->type == KS_OPTION_ROWS && !ks_row_ranges_parse(text, NULL, 0))
    return ks_data_fail(error, KS_ERROR_USAGE,
                        "--%s must be row numbers from 1 and rising ranges, as in 1-5,9; not “%s”",
                        option->name, text);
  g_free(*slot);
  *slot = g_strdup(text);
  return TRUE;
}

GStrv ks_list_split(const char *text) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  while (*text) {
    g_autoptr(GString) name = g_string_new(NULL);
    for (; *text && *text != ','; text++) {
      text += text[0] == '\\' && text[1] == ',';
      g_string_append_c(name, *text);
    }
    text += *text == ',';
    if (*g_strstrip(name->str))
      g_strv_builder_add(names, name->str);
  }
  return g_strv_builder_end(names);
}

static char *join_list(GStrv names) {
  GString *text = g_string_new(NULL);
  for (; *names; names++) {
    g_autofree char *item = ks_list_item_escape(*names);
    g_string_append_printf(text, "%s%s", item, names[1] ? "," : "");
  }
  return g_string_free(text, FALSE);
}

static gboolean set_list(const KsOption *option, GStrv *slot, const char *text, GError **error) {
  g_auto(GStrv) names = ks_list_split(text ? text : "");
  if (text && !names[0] && !option->may_be_empty)
    return ks_data_fail(error, KS_ERROR_USAGE, "--%s needs names, as in 3,8", option->name);
  for (GStrv name = names; option->choices && *name; name++)
    if (!g_strv_contains(option->choices, *name)) {
      g_autofree char *choices = g_strjoinv(", ", (GStrv)option->choices);
      return ks_data_fail(error, KS_ERROR_USAGE, "--%s takes %s; not “%s”", option->name, choices,
                          *name);
    }
  g_strfreev(*slot);
  *slot = text ? g_steal_pointer(&names) : NULL;
  return TRUE;
}

static gboolean set_seed(const KsOption *option, guint64 *slot, const char *text, GError **error) {
  return g_ascii_string_to_unsigned(text ? text : "0", 10, 0, G_MAXUINT64, slot, NULL) ||
         ks_data_fail(error, KS_ERROR_USAGE, "--%s must be a whole number from 0, not “%s”",
                      option->name, text);
}

/* The types that a method's parameter has too. */
static gboolean set_number(const KsOption *option, gpointer slot, const char *text,
                           GError **error) {
  g_autofree char *flag = g_strconcat("--", option->name, NULL);
  KsParameter parameter = {.name = flag, .type = KS_PARAMETER_CHOICE, .choices = option->choices};
  if (option->type == KS_OPTION_FLAG)
    parameter.choices = no_and_yes;
  else if (option->type == KS_OPTION_COUNT)
    parameter =
        (KsParameter){.name = flag, .type = KS_PARAMETER_INTEGER, .allowed = {1, G_MAXUINT32}};
  else if (option->type == KS_OPTION_AXES)
    parameter =
        (KsParameter){.name = flag, .type = KS_PARAMETER_INTEGER, .allowed = {2, MOST_AXES}};
  else if (option->type == KS_OPTION_FRACTION)
    parameter = (KsParameter){.name = flag, .allowed = {0, 0.99}, .percent = TRUE};
  const char *mark =
      option->marks && text && strlen(text) == 1 ? strchr(option->marks, *text) : NULL;
  double value = 0;
  if (text && !ks_parameter_parse(&parameter, mark ? option->choices[mark - option->marks] : text,
                                  &value, error))
    return FALSE;
  if (option->type == KS_OPTION_COUNT || option->type == KS_OPTION_AXES)
    *(gsize *)slot = (gsize)value;
  else if (option->type == KS_OPTION_FRACTION)
    *(double *)slot = value;
  else
    *(int *)slot = (int)value + (text && option->type == KS_OPTION_CHOICE);
  return TRUE;
}

gboolean ks_option_set(const KsOption *option, KsDataOptions *options, const char *text,
                       GError **error) {
  gpointer slot = ks_option_locate(option, options);
  if (ks_option_is_string(option))
    return set_text(option, slot, text, error);
  if (option->type == KS_OPTION_LIST)
    return set_list(option, slot, text, error);
  if (option->type == KS_OPTION_SEED)
    return set_seed(option, slot, text, error);
  if (option->type == KS_OPTION_FRACTION && text && g_ascii_strcasecmp(text, "given") == 0) {
    *(double *)slot = KS_HOLDOUT_GIVEN;
    return TRUE;
  }
  if (option->type == KS_OPTION_AXES && text && g_ascii_strcasecmp(text, "none") == 0) {
    *(gsize *)slot = KS_REDUCE_NONE;
    return TRUE;
  }
  return set_number(option, slot, text, error);
}

char *ks_option_get(const KsOption *option, const KsDataOptions *options) {
  gpointer slot = ks_option_locate(option, options);
  switch (option->type) {
  case KS_OPTION_LIST:
    return *(GStrv *)slot ? join_list(*(GStrv *)slot) : NULL;
  case KS_OPTION_CHOICE:
    return *(int *)slot ? g_strdup(option->choices[*(int *)slot - 1]) : NULL;
  case KS_OPTION_FLAG:
    return *(gboolean *)slot ? g_strdup("yes") : NULL;
  case KS_OPTION_COUNT:
  case KS_OPTION_AXES:
    if (*(gsize *)slot == KS_REDUCE_NONE)
      return g_strdup("none");
    return *(gsize *)slot ? g_strdup_printf("%zu", *(gsize *)slot) : NULL;
  case KS_OPTION_FRACTION:
    if (*(double *)slot == KS_HOLDOUT_GIVEN)
      return g_strdup("given");
    return *(double *)slot > 0 ? ks_number_format(*(double *)slot) : NULL;
  case KS_OPTION_SEED:
    return *(guint64 *)slot ? g_strdup_printf("%" G_GUINT64_FORMAT, *(guint64 *)slot) : NULL;
  default:
    return g_strdup(*(char **)slot);
  }
}
