/* Weka's ARFF: its rows, dense or sparse. */
#include "datasets/checks/roles.h"
#include "datasets/readers/reader.h"
#include "datasets/readers/text/arff-header.h"
#include "datasets/readers/text/arff-label.h"
#include "datasets/readers/text/sparse-rows.h"
#include "datasets/table/build.h"
#include "datasets/table/size-limits.h"

#include <math.h>
#include <string.h>

/* More than one, so that stray text above the header is reported as a mistake in ARFF. */
#define LINES_TO_RECOGNISE 5

typedef struct {
  KsAttribute *attribute;
  KsColumn *column;
  KsLevels levels; /* The values that occur. */
  gsize last_row;  /* The last that gave it a value, from 1. */
} Draft;

typedef struct {
  KsLines lines;
  KsArffCursor cursor;
  GPtrArray *attributes;
  KsDataset *dataset;
  Draft *drafts;
  GPtrArray *nonzero; /* The drafts that a sparse row does not leave at the number 0. */
  KsSparseRows rows;
  gsize width, capacity; /* The matrix's columns, and the rows that text columns have room for. */
  gboolean sparse, weighted;
} Reading;

static void clear_reading(Reading *reading) {
  for (guint i = 0; reading->drafts && i < reading->attributes->len; i++)
    ks_levels_clear(&reading->drafts[i].levels);
  ks_lines_clear(&reading->lines);
  g_string_free(reading->cursor.word, TRUE);
  g_clear_pointer(&reading->attributes, g_ptr_array_unref);
  ks_shared_unref(reading->dataset);
  g_free(reading->drafts);
  g_ptr_array_unref(reading->nonzero);
  ks_sparse_rows_clear(&reading->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, clear_reading)

/* What a sparse row means by leaving an attribute out. NULL is missing. */
static const char *find_omitted_value(const KsAttribute *attribute) {
  if (attribute->declared.names)
    return attribute->declared.names->pdata[0];
  return attribute->type == KS_ATTRIBUTE_NUMERIC ? "0" : NULL;
}

static void add_columns(Reading *reading) {
  g_autofree char *name = g_path_get_basename(reading->lines.input->name);
  reading->dataset = ks_dataset_new(name, 0, KS_SCALE_STANDARD);
  reading->dataset->has_header = TRUE;
  reading->drafts = g_new0(Draft, reading->attributes->len);
  for (guint i = 0; i < reading->attributes->len; i++) {
    Draft *draft = &reading->drafts[i];
    KsAttribute *attribute = draft->attribute = reading->attributes->pdata[i];
    gboolean binary = attribute->type == KS_ATTRIBUTE_BINARY;
    gboolean numeric = binary || attribute->type == KS_ATTRIBUTE_NUMERIC;
    draft->column = ks_dataset_add_column(reading->dataset, attribute->name,
                                          numeric ? KS_ROLE_FEATURE : KS_ROLE_EXTRA);
    draft->column->categorical = binary || (numeric && ks_name_suggests_classes(attribute->name));
    if (numeric)
      draft->column->matrix_column = (gssize)reading->width++;
    if (!numeric || !g_str_equal(find_omitted_value(attribute), "0"))
      g_ptr_array_add(reading->nonzero, draft);
  }
}

static gboolean grow(Reading *reading, GError **error) {
  gsize limit =
      KS_MAXIMUM_CELLS / MAX(1, reading->sparse ? reading->nonzero->len : reading->attributes->len);
  if (reading->capacity >= limit)
    return ks_lines_fail(&reading->lines, error, KS_ERROR_TOO_LARGE,
                         "a file with these attributes may have at most %zu rows", limit);
  reading->capacity = MIN(limit, reading->capacity + reading->capacity / 2 + 16);
  for (guint i = 0; i < reading->nonzero->len; i++) {
    KsColumn *column = ((Draft *)reading->nonzero->pdata[i])->column;
    if (column->matrix_column >= 0)
      continue;
    gint32 *codes = g_try_renew(gint32, column->codes, reading->capacity);
    if (!codes)
      return ks_lines_fail(&reading->lines, error, KS_ERROR_TOO_LARGE,
                           "the data does not fit in memory");
    column->codes = codes;
  }
  return TRUE;
}

/* `text` is NULL for a missing value. */
static gboolean store(Reading *reading, Draft *draft, const char *text, GError **error) {
  const KsLines *lines = &reading->lines;
  const KsColumn *column = draft->column;
  const KsLevels *declared = &draft->attribute->declared;
  if (draft->last_row == reading->rows.rows + 1)
    return ks_lines_fail(lines, error, KS_ERROR_DATA, "attribute “%.80s” is given twice",
                         column->name);
  draft->last_row = reading->rows.rows + 1;
  if (text && declared->names && !g_hash_table_contains(declared->codes, text)) {
    g_autofree char *list = ks_text_list(declared->names);
    return ks_lines_fail(lines, error, KS_ERROR_DATA,
                         "“%.80s” is not among the values of attribute “%.80s”: %s", text,
                         column->name, list);
  }
  if (column->codes) {
    column->codes[reading->rows.rows] = text ? ks_levels_add(&draft->levels, text) : -1;
    return TRUE;
  }
  double number = NAN;
  return (!text || ks_lines_parse_number(lines, text, "attribute", column->name, &number, error)) &&
         ks_sparse_rows_add(&reading->rows, lines, column->matrix_column, number, error);
}

static gboolean read_value(Reading *reading, Draft *draft, GError **error) {
  KsArffCursor *cursor = &reading->cursor;
  if (!ks_arff_read_word(cursor, error))
    return FALSE;
  const char *text = cursor->word->str;
  gboolean missing = !cursor->quoted && (!*text || g_str_equal(text, "?"));
  return store(reading, draft, missing ? NULL : text, error);
}

static gboolean read_dense_row(Reading *reading, GError **error) {
  KsArffCursor *cursor = &reading->cursor;
  for (guint i = 0; i < reading->attributes->len; i++) {
    gboolean after_comma = i > 0 && ks_arff_skip(cursor, ',');
    char next = ks_arff_peek(cursor);
    if (next == '{' || next == '}' || (!next && !after_comma))
      return ks_lines_fail(&reading->lines, error, KS_ERROR_DATA,
                           "this row has values for %u of the %u attributes", i,
                           reading->attributes->len);
    if (!read_value(reading, &reading->drafts[i], error))
      return FALSE;
  }
  return TRUE;
}

static gboolean read_sparse_row(Reading *reading, GError **error) {
  KsArffCursor *cursor = &reading->cursor;
  guint last = reading->attributes->len - 1;
  while (!ks_arff_skip(cursor, '}')) {
    guint64 index = 0;
    if (!ks_arff_peek(cursor))
      return ks_lines_fail(&reading->lines, error, KS_ERROR_DATA, "this row does not end with “}”");
    if (!ks_arff_read_word(cursor, error))
      return FALSE;
    if (!g_ascii_string_to_unsigned(cursor->word->str, 10, 0, last, &index, NULL))
      return ks_lines_fail(&reading->lines, error, KS_ERROR_DATA,
                           "“%.80s” is not an attribute’s index, from 0 to %u", cursor->word->str,
                           last);
    if (strchr(",}", ks_arff_peek(cursor)))
      return ks_lines_fail(&reading->lines, error, KS_ERROR_DATA, "index %s has no value",
                           cursor->word->str);
    if (!read_value(reading, &reading->drafts[index], error))
      return FALSE;
    ks_arff_skip(cursor, ',');
  }
  for (guint i = 0; i < reading->nonzero->len; i++) {
    Draft *draft = reading->nonzero->pdata[i];
    if (draft->last_row <= reading->rows.rows &&
        !store(reading, draft, find_omitted_value(draft->attribute), error))
      return FALSE;
  }
  return TRUE;
}

/* After the values there may be commas, and a weight in braces. */
static gboolean read_row_end(Reading *reading, GError **error) {
  KsArffCursor *cursor = &reading->cursor;
  cursor->rest += strspn(cursor->rest, KS_BLANKS ",");
  if (ks_arff_skip(cursor, '{')) {
    double weight;
    if (!ks_arff_read_word(cursor, error))
      return FALSE;
    if (!ks_number_parse(cursor->word->str, &weight) || !ks_arff_skip(cursor, '}'))
      return ks_lines_fail(&reading->lines, error, KS_ERROR_DATA,
                           "the row’s weight is not a number in braces");
    reading->weighted = TRUE;
    cursor->rest += strspn(cursor->rest, KS_BLANKS ",");
  }
  if (ks_arff_peek(cursor))
    return ks_lines_fail(
        &reading->lines, error, KS_ERROR_DATA,
        "“%.40s” is left over after the %u attributes. A value with spaces or commas needs quotes.",
        cursor->rest, reading->attributes->len);
  return ks_sparse_rows_end_row(&reading->rows, &reading->lines, error);
}

static gboolean read_row(Reading *reading, const char *line, GError **error) {
  if (!line[strspn(line, KS_BLANKS ",")])
    return TRUE;
  reading->cursor.rest = line;
  gboolean sparse = ks_arff_skip(&reading->cursor, '{');
  reading->sparse |= sparse;
  return (reading->rows.rows < reading->capacity || grow(reading, error)) &&
         (sparse ? read_sparse_row : read_dense_row)(reading, error) &&
         read_row_end(reading, error);
}

static KsDataset *finish(Reading *reading, GError **error) {
  KsDataset *dataset = reading->dataset;
  if (!ks_sparse_rows_finish(&reading->rows, dataset, 0, reading->width, !reading->sparse, error))
    return NULL;
  for (guint i = 0; i < reading->attributes->len; i++)
    if (reading->drafts[i].column->codes)
      reading->drafts[i].column->levels = ks_levels_steal(&reading->drafts[i].levels);
  ks_arff_pick_label(dataset, reading->attributes, reading->sparse);
  if (reading->weighted)
    ks_notes_add(dataset->notes, "The rows have weights, which are not used.");
  return g_steal_pointer(&reading->dataset);
}

static KsDataset *read_arff(KsInput *input, const KsImport *import G_GNUC_UNUSED, GError **error) {
  g_auto(Reading) reading = {.lines = ks_lines_open(input),
                             .cursor.word = g_string_new(NULL),
                             .nonzero = g_ptr_array_new()};
  reading.cursor.lines = &reading.lines;
  reading.attributes = ks_arff_read_header(&reading.lines, &reading.cursor, error);
  if (!reading.attributes)
    return NULL;
  add_columns(&reading);
  char *line = NULL;
  do {
    if (!ks_lines_next(&reading.lines, KS_ARFF_COMMENT, &line, error) ||
        (line && !read_row(&reading, line, error)))
      return NULL;
  } while (line);
  if (reading.rows.rows > 0)
    return finish(&reading, error);
  ks_data_fail(error, KS_ERROR_DATA, "%s has a header but no rows", input->name);
  return NULL;
}

static gboolean is_arff(const KsInput *input) {
  g_auto(KsLines) lines = ks_lines_peek(input);
  char *line = NULL;
  for (gsize i = 0;
       i < LINES_TO_RECOGNISE && ks_lines_next(&lines, KS_ARFF_COMMENT, &line, NULL) && line; i++)
    if (ks_arff_starts_header(line))
      return TRUE;
  return FALSE;
}

const KsReader ks_reader_arff = {
    .name = "arff",
    .title = "ARFF",
    .choices = KS_CHOOSES_ENCODING,
    .reads_text = TRUE,
    .holds_table = TRUE,
    .knows_roles = TRUE,
    .recognises = is_arff,
    .read = read_arff,
};
