/* LIBSVM and SVMlight: a row a line, as in "label qid:1 index:value index:value # comment". */
#include "datasets/readers/reader.h"
#include "datasets/readers/text/sparse-rows.h"
#include "datasets/table/build.h"
#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define QUERY "qid:"
/* How many rows may leave the format in doubt before it is taken for another. */
#define ROWS_TO_RECOGNISE 1000
#define NEARLY_FULL (2.0 / 3)

typedef struct {
  KsLines lines;
  KsSparseRows rows;
  GArray *labels;   /* double: each row's, or NaN if it has none or several. */
  GHashTable *sets; /* From a row to its several labels, as text. */
  GArray *queries;  /* double. */
  gboolean has_queries;
  guint32 *last_rows; /* For each index, the last row that had it, from 1. */
  gsize indices;      /* The highest index, plus one. */
  gsize listed;
} Reading;

static void clear_reading(Reading *reading) {
  ks_lines_clear(&reading->lines);
  ks_sparse_rows_clear(&reading->rows);
  g_array_unref(reading->labels);
  g_hash_table_unref(reading->sets);
  g_array_unref(reading->queries);
  g_free(reading->last_rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, clear_reading)

/* Cuts off the next word, or returns NULL at the end or at a comment. */
static char *take_word(char **rest) {
  char *word = *rest + strspn(*rest, KS_BLANKS);
  char *end = word + strcspn(word, KS_BLANKS "#");
  *rest = *end && *end != '#' ? end + 1 : end;
  *end = '\0';
  return *word ? word : NULL;
}

/* What follows "index:" or "qid:", or NULL if the word starts with neither. */
static char *find_value(char *word) {
  gsize size = g_str_has_prefix(word, QUERY) ? strlen(QUERY) - 1 : strspn(word, DIGITS);
  return size > 0 && word[size] == ':' ? word + size + 1 : NULL;
}

static int compare_numbers(gconstpointer a, gconstpointer b) {
  double first = *(const double *)a, second = *(const double *)b;
  return (first > second) - (first < second);
}

/* Spells a set of labels one way, whatever their order. */
static gboolean read_label_set(Reading *reading, char *word, GError **error) {
  g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(double));
  for (char *next = NULL; word; word = next) {
    next = strchr(word, ',');
    if (next)
      *next++ = '\0';
    double label;
    if (!ks_number_parse(word, &label) || !isfinite(label))
      return ks_lines_fail(&reading->lines, error, KS_ERROR_DATA,
                           "“%.80s” in the list of labels is not a number", word);
    if (labels->len == KS_MAXIMUM_COLUMNS)
      return ks_lines_fail(&reading->lines, error, KS_ERROR_TOO_LARGE,
                           "a line may have at most %d labels", KS_MAXIMUM_COLUMNS);
    g_array_append_val(labels, label);
  }
  g_array_sort(labels, compare_numbers);
  GString *set = g_string_new(NULL);
  for (guint k = 0; k < labels->len; k++) {
    g_autofree char *text = ks_number_format(g_array_index(labels, double, k));
    g_string_append_printf(set, "%s%s", k ? "," : "", text);
  }
  g_hash_table_insert(reading->sets, GSIZE_TO_POINTER(reading->rows.rows),
                      g_string_free(set, FALSE));
  return TRUE;
}

static gboolean read_pair(Reading *reading, char *word, double *query, GError **error) {
  const KsLines *lines = &reading->lines;
  char *text = find_value(word);
  if (!text)
    return ks_lines_fail(lines, error, KS_ERROR_DATA, "“%.80s” is not of the form index:value",
                         word);
  text[-1] = '\0';
  if (!g_ascii_isdigit(*word)) {
    reading->has_queries = TRUE;
    return ks_lines_parse_number(lines, text, "column", word, query, error);
  }
  guint64 index = g_ascii_strtoull(word, NULL, 10);
  if (index > KS_MAXIMUM_COLUMNS)
    return ks_lines_fail(lines, error, KS_ERROR_TOO_LARGE,
                         "index %.80s is past the limit of %d features", word, KS_MAXIMUM_COLUMNS);
  if (reading->last_rows[index] == reading->rows.rows + 1)
    return ks_lines_fail(lines, error, KS_ERROR_DATA, "index %.80s is given twice", word);
  reading->last_rows[index] = reading->rows.rows + 1;
  reading->indices = MAX(reading->indices, index + 1);
  reading->listed++;
  double value;
  return ks_lines_parse_number(lines, text, "feature", word, &value, error) &&
         ks_sparse_rows_add(&reading->rows, lines, index, value, error);
}

static gboolean read_row(Reading *reading, char *line, GError **error) {
  double label = NAN, query = NAN;
  char *word = take_word(&line);
  if (word && !strchr(word, ':')) {
    if (strchr(word, ',')
            ? !read_label_set(reading, word, error)
            : !ks_lines_parse_number(&reading->lines, word, "column", "label", &label, error))
      return FALSE;
    word = take_word(&line);
  }
  for (; word; word = take_word(&line))
    if (!read_pair(reading, word, &query, error))
      return FALSE;
  g_array_append_val(reading->labels, label);
  g_array_append_val(reading->queries, query);
  return ks_sparse_rows_end_row(&reading->rows, &reading->lines, error);
}

static void add_label_sets(KsDataset *dataset, const Reading *reading) {
  KsColumn *column = ks_dataset_add_column(dataset, "label", KS_ROLE_LABEL);
  g_auto(KsLevels) levels = {0};
  column->codes = g_new(gint32, reading->rows.rows);
  for (gsize row = 0; row < reading->rows.rows; row++) {
    double label = g_array_index(reading->labels, double, row);
    g_autofree char *single = isnan(label) ? NULL : ks_number_format(label);
    const char *text = single ? single : g_hash_table_lookup(reading->sets, GSIZE_TO_POINTER(row));
    column->codes[row] = text ? ks_levels_add(&levels, text) : -1;
  }
  column->levels = ks_levels_steal(&levels);
  if (column->levels->len > KS_MAXIMUM_CLASSES)
    column->role = KS_ROLE_EXTRA;
  ks_notes_add(dataset->notes, "Some rows have several labels; %s.",
               column->role == KS_ROLE_LABEL ? "each combination is a class"
                                             : "their combinations are too many for classes");
}

static gboolean has_labels(const Reading *reading) {
  for (gsize row = 0; row < reading->rows.rows; row++)
    if (!isnan(g_array_index(reading->labels, double, row)))
      return TRUE;
  return FALSE;
}

static KsDataset *finish(Reading *reading, GError **error) {
  g_autofree char *name = g_path_get_basename(reading->lines.input->name);
  g_autoptr(KsDataset) dataset = ks_dataset_new(name, 0, KS_SCALE_NONE);
  dataset->has_header = TRUE; /* An index names its column in any file. */
  dataset->label_reason = "which starts each line";
  if (g_hash_table_size(reading->sets) > 0)
    add_label_sets(dataset, reading);
  else if (has_labels(reading))
    ks_dataset_add_column(dataset, "label", KS_ROLE_LABEL)->numbers =
        g_array_steal(reading->labels, NULL);
  if (reading->has_queries)
    ks_dataset_add_column(dataset, "qid", KS_ROLE_EXTRA)->numbers =
        g_array_steal(reading->queries, NULL);

  guint32 first = reading->last_rows[0] ? 0 : 1;
  gsize width = reading->indices - first;
  ks_dataset_add_numbered_features(dataset, "feature", first, width);
  gsize cells = reading->rows.rows * width;
  gboolean dense =
      cells <= KS_MAXIMUM_CELLS && (double)reading->listed >= NEARLY_FULL * (double)cells;
  if (!ks_sparse_rows_finish(&reading->rows, dataset, first, width, dense, error))
    return NULL;
  ks_notes_add(dataset->notes, "It is read as LIBSVM, with indices from %u.", first);
  return g_steal_pointer(&dataset);
}

static KsDataset *read_libsvm(KsInput *input, const KsImport *import G_GNUC_UNUSED,
                              GError **error) {
  g_auto(Reading) reading = {.lines = ks_lines_open(input),
                             .labels = g_array_new(FALSE, FALSE, sizeof(double)),
                             .sets = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                             .queries = g_array_new(FALSE, FALSE, sizeof(double)),
                             .last_rows = g_new0(guint32, KS_MAXIMUM_COLUMNS + 1)};
  char *line = NULL;
  do {
    if (!ks_lines_next(&reading.lines, '#', &line, error) ||
        (line && !read_row(&reading, line, error)))
      return NULL;
  } while (line);
  if (reading.indices > 0)
    return finish(&reading, error);
  ks_data_fail(error, KS_ERROR_DATA, "%s has no features of the form index:value", input->name);
  return NULL;
}

/* The first row with features decides, so that a later mistake is reported as one in LIBSVM. */
static gboolean is_libsvm(const KsInput *input) {
  g_auto(KsLines) lines = ks_lines_peek(input);
  char *line = NULL;
  for (gsize row = 0; row < ROWS_TO_RECOGNISE && ks_lines_next(&lines, '#', &line, NULL) && line;
       row++) {
    char *word = take_word(&line);
    gboolean labelled =
        word && !word[strspn(word, DIGITS "+-.,eE?")] && !g_str_has_suffix(word, ",");
    gsize pairs = 0;
    for (word = labelled ? take_word(&line) : word; word; word = take_word(&line), pairs++) {
      const char *value = find_value(word);
      double number;
      if (!value || (pairs == 0 && !ks_number_parse(value, &number)))
        return pairs >= 2;
    }
    /* One pair alone may be a time of day. */
    if (pairs + (labelled ? 1 : 0) >= 2)
      return TRUE;
  }
  return FALSE;
}

const KsReader ks_reader_libsvm = {
    .name = "libsvm",
    .title = "LIBSVM",
    .choices = KS_CHOOSES_ENCODING,
    .reads_text = TRUE,
    .knows_roles = TRUE,
    .recognises = is_libsvm,
    .read = read_libsvm,
};
