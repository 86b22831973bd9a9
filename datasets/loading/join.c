/* Appends a test file's rows. */
#include "datasets/loading/join.h"

#include "datasets/table/build.h"
#include "datasets/table/matrix-builder.h"
#include "datasets/table/reporting.h"
#include "datasets/table/text.h"
#include "datasets/table/words.h"

#include <math.h>
#include <string.h>

#define MOST_COMPARED_NOTES 100

static gboolean has_note(const GPtrArray *notes, guint count, const char *text) {
  for (guint i = 0; i < count; i++)
    if (g_str_equal(((const KsNote *)notes->pdata[i])->text, text))
      return TRUE;
  return FALSE;
}

void ks_dataset_join_notes(KsDataset *dataset, const KsDataset *from, gboolean is_read_alike) {
  static const char *const shared_options[] = {"missing", "skip-checks", "decimal", NULL};
  guint own = MIN(dataset->notes->len, MOST_COMPARED_NOTES);
  for (guint i = 0; i < from->notes->len; i++) {
    const KsNote *note = from->notes->pdata[i];
    if (has_note(dataset->notes, own, note->text))
      continue;
    if (is_read_alike || !note->kind->option || g_strv_contains(shared_options, note->kind->option))
      ks_notes_add_copy(dataset->notes, note, from->name);
    else
      ks_notes_add(dataset->notes, "%s: %s", from->name, note->text);
  }
}

static gssize pick_row(const KsColumn *from, const gssize *rows, gsize index) {
  return !from ? -1 : rows ? rows[index] : (gssize)index;
}

static void append_typed(KsCells *cells, const KsDataset *source, const KsColumn *from,
                         const gssize *rows, gsize count) {
  g_autoptr(KsForms) forms = ks_forms_new(FALSE);
  KsCells *spelled = ks_cells_new(forms);
  for (gsize i = 0; i < count; i++) {
    gssize row = pick_row(from, rows, i);
    if (row >= 0 && from->cells) {
      ks_cells_add_copy(cells, from->cells, row);
      continue;
    }
    g_autofree char *text = row < 0 ? g_strdup("") : ks_dataset_spell_cell(source, from, row);
    if (ks_cells_add(spelled, text, TRUE))
      ks_cells_add_copy(cells, spelled, spelled->digits.count - 1);
  }
  ks_cells_free(spelled);
}

void ks_column_append_cells(KsColumn *column, gsize at, const KsDataset *source,
                            const KsColumn *from, const gssize *rows, gsize count) {
  if (column->cells)
    append_typed(column->cells, source, from, rows, count);
  if (column->numbers) {
    column->numbers = g_renew(double, column->numbers, at + count);
    for (gsize i = 0; i < count; i++) {
      gssize row = pick_row(from, rows, i);
      column->numbers[at + i] = row < 0 ? NAN : ks_dataset_get_number(source, from, row);
    }
  }
  if (!column->codes)
    return;
  g_auto(KsLevels) levels = {0};
  for (guint k = 0; k < column->levels->len; k++)
    ks_levels_add(&levels, column->levels->pdata[k]);
  column->codes = g_renew(gint32, column->codes, at + count);
  for (gsize i = 0; i < count; i++) {
    gssize row = pick_row(from, rows, i);
    g_autofree char *text = row < 0 ? NULL : ks_dataset_format_cell(source, from, row);
    column->codes[at + i] = text ? ks_levels_add(&levels, text) : -1;
  }
  g_ptr_array_unref(column->levels);
  column->levels = ks_levels_steal(&levels);
}

typedef struct {
  KsDataset *dataset;
  const KsDataset *test;
  gboolean by_place; /* The test file's features have no names, so they go by their place. */
  const KsColumn **partners; /* For each column of the matrix, the test file's column or NULL. */
  GHashTable *by_name;       /* The test file's columns. */
  /* A LIBSVM file is only as wide as the highest index that it uses; the rest are zeros. */
  gboolean open_ended;
  const KsColumn *label; /* That which the user chose, or else the default one. */
} Join;

static const KsColumn *find_partner(const Join *join, guint position) {
  const KsDataset *dataset = join->dataset, *test = join->test;
  const KsColumn *column = dataset->columns->pdata[position];
  if (join->by_place)
    return column == ks_dataset_get_default_label(dataset)
               ? ks_dataset_get_default_label(test)
               : ks_dataset_find_column(test, column->name);
  const KsColumn *beside = position < test->columns->len ? test->columns->pdata[position] : NULL;
  if (!dataset->has_header || !test->has_header ||
      (beside && g_str_equal(beside->name, column->name)))
    return beside;
  const KsColumn *namesake = g_hash_table_lookup(join->by_name, column->name);
  return namesake || join->open_ended ? namesake : ks_dataset_find_column(test, column->name);
}

static gboolean append_column(const Join *join, guint position, GError **error) {
  const KsDataset *dataset = join->dataset, *test = join->test;
  KsColumn *column = dataset->columns->pdata[position];
  const KsColumn *from = find_partner(join, position);
  gboolean is_label = column == join->label;
  gboolean is_feature = column->role == KS_ROLE_FEATURE || column->role == KS_ROLE_ONE_HOT ||
                        column->role == KS_ROLE_TEXT;
  if (!from && is_feature && !is_label && !join->open_ended)
    return ks_data_fail(error, KS_ERROR_DATA, "%s lacks the column “%s” that %s has", test->name,
                        column->name, dataset->name);
  if (from && from->codes && !column->codes) {
    if (is_feature || is_label)
      return ks_data_fail(error, KS_ERROR_DATA, "Column “%s” holds numbers in %s, but text in %s",
                          column->name, dataset->name, test->name);
    from = NULL;
  }
  ks_column_append_cells(column, dataset->rows, test, from, NULL, test->rows);
  if (!from && is_feature && join->open_ended && column->numbers)
    memset(column->numbers + dataset->rows, 0, test->rows * sizeof *column->numbers);
  if (column->matrix_column >= 0)
    join->partners[column->matrix_column] = from;
  return TRUE;
}

/* Turns a row of the test file's matrix into one of the data set's. */
static void translate_row(const Join *join, gsize row, const float *in, float *out) {
  for (gsize k = 0; k < join->dataset->matrix->columns; k++) {
    const KsColumn *from = join->partners[k];
    out[k] = !from                      ? (join->open_ended ? 0 : NAN)
             : from->matrix_column >= 0 ? in[from->matrix_column]
                                        : (float)ks_dataset_get_number(join->test, from, row);
  }
}

static gboolean append_matrix(const Join *join, KsContext *context, GError **error) {
  const KsMatrix *own = join->dataset->matrix, *other = join->test->matrix;
  gsize width = own->columns;
  if (!ks_data_check_room(join->dataset->name, own->rows + other->rows,
                          ks_matrix_size(own) + ks_matrix_size(other), error))
    return FALSE;
  g_autofree float *in = g_new(float, other->columns + 1);
  g_autofree float *out = g_new(float, width + 1);
  KsMatrixBuilder *rows =
      ks_matrix_builder_new(own->rows + other->rows, width, ks_matrix_is_sparse(own));
  for (gsize row = 0; row < own->rows; row++) {
    ks_matrix_builder_put(rows, ks_matrix_row(own, row));
    ks_matrix_builder_end_row(rows);
  }
  for (gsize row = 0; row < other->rows; row++) {
    if (!ks_progress_check_row(context, "Adding test rows", row, other->rows, error)) {
      ks_shared_unref(ks_matrix_builder_finish(rows));
      return FALSE;
    }
    if (!join->by_place) {
      ks_matrix_read_row(other, row, in);
      translate_row(join, row, in, out);
    }
    ks_matrix_builder_put(rows,
                          join->by_place ? ks_matrix_row(other, row) : (KsRow){width, out, NULL});
    ks_matrix_builder_end_row(rows);
  }
  ks_shared_unref(join->dataset->matrix);
  join->dataset->matrix = ks_matrix_builder_finish(rows);
  return TRUE;
}

/* The two files number their words differently, so all are counted anew. */
static gboolean append_documents(KsDataset *dataset, const KsDataset *test, KsContext *context,
                                 GError **error) {
  gsize own = dataset->rows - test->rows;
  dataset->documents = g_renew(char *, dataset->documents, dataset->rows + 1);
  for (gsize row = 0; row <= test->rows; row++)
    dataset->documents[own + row] = g_strdup(test->documents[row]);
  ks_dataset_clear_matrix(dataset);
  return ks_dataset_count_words(dataset, context, error);
}

static const char *describe_kind(const KsDataset *dataset, gboolean is_array) {
  return dataset->words ? "documents" : is_array ? "an array" : "a table";
}

static gboolean check_alike(const Join *join, guint own_columns, GError **error) {
  const KsDataset *dataset = join->dataset, *test = join->test;
  const char *kind = describe_kind(dataset, ks_dataset_has_nameless_features(dataset));
  const char *test_kind = describe_kind(test, join->by_place);
  if (!g_str_equal(kind, test_kind))
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s holds %s, but %s holds %s. A test file must be of the same kind.",
                        test->name, test_kind, dataset->name, kind);
  if (join->by_place && !dataset->words && test->matrix->columns != dataset->matrix->columns)
    return ks_data_fail(error, KS_ERROR_DATA, "%s has %zu features, but %s has %zu", test->name,
                        test->matrix->columns, dataset->name, dataset->matrix->columns);
  if (!join->by_place && (!dataset->has_header || !test->has_header) &&
      test->columns->len != own_columns)
    return ks_data_fail(error, KS_ERROR_DATA, "%s has %u columns, but %s has %u", test->name,
                        test->columns->len, dataset->name, own_columns);
  return TRUE;
}

static void append_skipped(KsDataset *dataset, const KsDataset *test) {
  if (!dataset->skipped && !test->skipped)
    return;
  guint8 *skipped = g_new(guint8, dataset->rows + test->rows);
  for (gsize row = 0; row < dataset->rows + test->rows; row++)
    skipped[row] = row < dataset->rows ? ks_dataset_skips(dataset, row)
                                       : ks_dataset_skips(test, row - dataset->rows);
  g_free(dataset->skipped);
  dataset->skipped = skipped;
  dataset->skipped_rows += test->skipped_rows;
}

static gboolean is_libsvm(const KsDataset *dataset) {
  return g_strcmp0(dataset->reading.format, "libsvm") == 0;
}

gboolean ks_dataset_join_test(KsDataset *dataset, const KsDataset *test, guint own_columns,
                              const char *label, KsContext *context, GError **error) {
  g_autofree const KsColumn **partners = g_new0(const KsColumn *, dataset->matrix->columns + 1);
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = test->columns->len; i-- > 0;)
    g_hash_table_insert(by_name, ((KsColumn *)test->columns->pdata[i])->name,
                        test->columns->pdata[i]);
  const KsColumn *chosen = label ? ks_dataset_choose_column(dataset, label, NULL) : NULL;
  const Join join = {dataset,
                     test,
                     ks_dataset_has_nameless_features(test),
                     partners,
                     by_name,
                     is_libsvm(dataset) && is_libsvm(test),
                     chosen ? chosen : ks_dataset_get_default_label(dataset)};
  if (!check_alike(&join, own_columns, error))
    return FALSE;
  for (guint i = 0; i < own_columns; i++)
    if (!append_column(&join, i, error))
      return FALSE;
  append_skipped(dataset, test);
  g_clear_pointer(&dataset->given_split, g_free);
  dataset->rows += test->rows;
  dataset->test_rows += test->rows;
  ks_dataset_join_notes(dataset, test, TRUE);
  if (join.open_ended && ks_dataset_count_features(test) > ks_dataset_count_features(dataset))
    ks_notes_add(dataset->notes,
                 "%s has %zu features; those that no training row has are left out.", test->name,
                 ks_dataset_count_features(test));
  return dataset->words ? append_documents(dataset, test, context, error)
                        : append_matrix(&join, context, error);
}
