#include "app/arguments.h"

#include "engine/core/context.h"
#include "engine/methods/registry.h"

static gboolean replace_text(char **slot, const char *option, char *text, GError **error) {
  g_free(*slot);
  *slot = text;
  if (!*text)
    g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "%s is empty", option);
  return *text != '\0';
}

static gboolean read_choice(const char *option, const char *value, const char *const *choices,
                            int *index, GError **error) {
  const KsParameter parameter = {.name = option, .type = KS_PARAMETER_CHOICE, .choices = choices};
  double chosen;
  if (!ks_parameter_parse(&parameter, value, &chosen, error))
    return FALSE;
  *index = (int)chosen;
  return TRUE;
}

static gboolean read_label(const char *option, const char *value, gpointer data, GError **error) {
  KsArguments *arguments = data;
  return replace_text(&arguments->data.label, option, g_filename_display_name(value), error);
}

static gboolean read_labels(const char *option, const char *value, gpointer data, GError **error) {
  KsArguments *arguments = data;
  return replace_text(&arguments->data.labels_file, option, g_strdup(value), error);
}

static gboolean read_label_type(const char *option, const char *value, gpointer data,
                                GError **error) {
  KsArguments *arguments = data;
  int index;
  if (!read_choice(option, value, (const char *const[]){"class", "number", NULL}, &index, error))
    return FALSE;
  arguments->data.label_kind = index == 0 ? KS_LABELS_CLASS : KS_LABELS_NUMBER;
  return TRUE;
}

static gboolean read_scale(const char *option, const char *value, gpointer data, GError **error) {
  KsArguments *arguments = data;
  const char *names[KS_SCALE_UNIT - KS_SCALE_NONE + 2] = {NULL};
  for (KsScale scale = KS_SCALE_NONE; scale <= KS_SCALE_UNIT; scale++)
    names[scale - KS_SCALE_NONE] = ks_scale_get_name(scale);
  int index;
  if (!read_choice(option, value, names, &index, error))
    return FALSE;
  arguments->data.scale = KS_SCALE_NONE + index;
  return TRUE;
}

static gboolean read_classes(const char *option, const char *value, gpointer data, GError **error) {
  KsArguments *arguments = data;
  g_autofree char *text = g_filename_display_name(value);
  g_auto(GStrv) names = g_strsplit(text, ",", -1);
  g_autoptr(GStrvBuilder) classes = g_strv_builder_new();
  for (char **name = names; *name; name++)
    if (*g_strstrip(*name))
      g_strv_builder_add(classes, *name);
  g_strfreev(arguments->data.classes);
  arguments->data.classes = g_strv_builder_end(classes);
  if (!arguments->data.classes[0])
    g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "%s needs the names of classes, as in 3,8",
                option);
  return arguments->data.classes[0] != NULL;
}

static gboolean read_sample(const char *option, const char *value, gpointer data, GError **error) {
  KsArguments *arguments = data;
  const KsParameter parameter = {
      .name = option, .type = KS_PARAMETER_INTEGER, .allowed = {1, G_MAXUINT32}};
  double rows;
  if (!ks_parameter_parse(&parameter, value, &rows, error))
    return FALSE;
  arguments->data.sample = (gsize)rows;
  return TRUE;
}

static gboolean settle_split(KsArguments *arguments, GError **error) {
  arguments->split_given = TRUE;
  if (!arguments->data.test_file || arguments->data.holdout == 0)
    return TRUE;
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "Give --holdout or --test, not both");
  return FALSE;
}

static gboolean read_holdout(const char *option, const char *value, gpointer data, GError **error) {
  KsArguments *arguments = data;
  const KsParameter parameter = {.name = option, .allowed = {0, 0.99}, .percent = TRUE};
  return ks_parameter_parse(&parameter, value, &arguments->data.holdout, error) &&
         settle_split(arguments, error);
}

static gboolean read_test(const char *option, const char *value, gpointer data, GError **error) {
  KsArguments *arguments = data;
  return replace_text(&arguments->data.test_file, option, g_strdup(value), error) &&
         settle_split(arguments, error);
}

static gboolean read_seed(const char *option, const char *value, gpointer data, GError **error) {
  KsArguments *arguments = data;
  if (g_ascii_string_to_unsigned(value, 10, 0, G_MAXUINT64, &arguments->data.seed, NULL))
    return TRUE;
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "%s must be a whole number from 0, not “%s”", option,
              value);
  return FALSE;
}

static gboolean read_method(const char *option, const char *value, gpointer data, GError **error) {
  g_autofree char *text = g_filename_display_name(value);
  return ks_arguments_add_method(data, text, error);
}

/* Values arrive as file names do, unconverted, so that UTF-8 gets through in the C locale. */
#define OPTION(name, read, value, help)                                                            \
  { name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, read, help, value }

GOptionGroup *ks_arguments_new_data_group(KsArguments *arguments) {
  const GOptionEntry entries[] = {
      OPTION("label", read_label, "COLUMN", "The label: a name, a number from 1, or none"),
      OPTION("labels", read_labels, "FILE", "Take the labels from a file, one a row"),
      OPTION("label-type", read_label_type, "TYPE", "class or number (default: from the values)"),
      OPTION("scale", read_scale, "SCALE", "none, standard, minmax or unit (tables: standard)"),
      OPTION("classes", read_classes, "A,B", "Keep only these classes"),
      OPTION("sample", read_sample, "N", "Then keep N random rows"),
      OPTION("holdout", read_holdout, "FRACTION", "Then hold this share out of the fit"),
      OPTION("test", read_test, "FILE", "Take the held-out rows from a second file"),
      {"shuffle-labels", 0, 0, G_OPTION_ARG_NONE, &arguments->data.shuffle_labels,
       "Shuffle the labels, to see what chance looks like", NULL},
      OPTION("seed", read_seed, "N", "The seed of every random choice (default: 0)"),
      G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group =
      g_option_group_new("data", "Data Options:", "Show the data options", arguments, NULL);
  g_option_group_add_entries(group, entries);
  return group;
}

GOptionGroup *ks_arguments_new_method_group(KsArguments *arguments) {
  const GOptionEntry entries[] = {
      OPTION("method", read_method, "SPEC", "NAME[:PARAMETER=VALUE,…], as in kspca:bandwidth=0.5"),
      G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group =
      g_option_group_new("method", "Method Options:", "Show the method options", arguments, NULL);
  g_option_group_add_entries(group, entries);
  return group;
}

gboolean ks_arguments_add_method(KsArguments *arguments, const char *text, GError **error) {
  KsSpec spec;
  if (!ks_spec_parse(text, &spec, error))
    return FALSE;
  arguments->methods = g_renew(KsMethodArgument, arguments->methods, arguments->method_count + 1);
  arguments->methods[arguments->method_count++] = (KsMethodArgument){g_strdup(text), spec};
  return TRUE;
}

void ks_arguments_clear(KsArguments *arguments) {
  ks_data_options_clear(&arguments->data);
  for (gsize i = 0; i < arguments->method_count; i++)
    g_free(arguments->methods[i].text);
  g_free(arguments->methods);
  *arguments = (KsArguments){0};
}

int ks_exit_status(const GError *error) {
  return error->domain == G_OPTION_ERROR || g_error_matches(error, KS_ERROR, KS_ERROR_USAGE) ? 2
                                                                                             : 1;
}
