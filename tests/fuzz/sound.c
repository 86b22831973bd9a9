#include "tests/fuzz/sound.h"

#include "datasets/table/notes.h"

#include <math.h>

void ks_assert_text(const char *text) {
  g_assert_nonnull(text);
  if (g_utf8_validate(text, -1, NULL))
    return;
  g_autofree char *escaped = g_strescape(text, NULL);
  g_error("This is not UTF-8: %s", escaped);
}

void ks_assert_texts(char *const *texts) {
  for (; texts && *texts; texts++)
    ks_assert_text(*texts);
}

static void assert_text_array(const GPtrArray *texts) {
  for (guint i = 0; texts && i < texts->len; i++)
    ks_assert_text(texts->pdata[i]);
}

static void assert_matrix(const KsMatrix *matrix, gboolean may_have_gaps) {
  for (gsize i = 0; i < matrix->rows && matrix->columns > 0; i++) {
    KsRow row = ks_matrix_row(matrix, i);
    for (gsize k = 0; k < row.count; k++) {
      g_assert_true(isfinite(row.values[k]) || (may_have_gaps && isnan(row.values[k])));
      g_assert_true(ks_row_column(row, k) < matrix->columns);
      g_assert_true(k == 0 || ks_row_column(row, k - 1) < ks_row_column(row, k));
    }
  }
}

static void assert_column(const KsDataset *dataset, const KsColumn *column) {
  ks_assert_text(column->name);
  assert_text_array(column->levels);
  g_assert_cmpint(column->matrix_column, <, (gssize)dataset->matrix->columns);
  for (gsize row = 0; column->codes && row < dataset->rows; row++)
    g_assert_true(column->codes[row] >= -1 && column->codes[row] < (gint32)column->levels->len);
  const gsize ends[] = {0, dataset->rows - 1};
  for (gsize i = 0; i < G_N_ELEMENTS(ends); i++) {
    g_autofree char *cell = ks_dataset_format_cell(dataset, column, ends[i]);
    if (cell)
      ks_assert_text(cell);
  }
}

void ks_assert_dataset(const KsDataset *dataset) {
  ks_assert_text(dataset->name);
  for (guint i = 0; i < dataset->notes->len; i++)
    ks_assert_text(((const KsNote *)dataset->notes->pdata[i])->text);
  ks_assert_texts(dataset->words);
  ks_assert_texts(dataset->documents);
  if (dataset->reading.part)
    ks_assert_text(dataset->reading.part);
  g_assert_cmpuint(dataset->rows, >, 0);
  g_assert_cmpuint(dataset->matrix->rows, ==, dataset->rows);
  assert_matrix(dataset->matrix, TRUE);
  for (guint i = 0; i < dataset->columns->len; i++)
    assert_column(dataset, dataset->columns->pdata[i]);
  if (dataset->image.width > 0) {
    g_autofree guint8 *pixels = g_malloc_n(dataset->image.width, dataset->image.height);
    ks_dataset_read_image(dataset, dataset->rows - 1, pixels);
  }
}

void ks_assert_prepared(const KsPrepared *prepared) {
  const KsProblem *problem = prepared->problem;
  const KsLabels *labels = problem->labels;
  ks_assert_texts(prepared->notes);
  ks_assert_texts(prepared->split->class_names);
  ks_assert_texts(prepared->recipe->feature_names);
  g_assert_cmpuint(problem->train->rows, >, 0);
  g_assert_cmpuint(problem->train->columns, >, 0);
  g_assert_true(isfinite(problem->shape.typical_distance));
  assert_matrix(problem->train, FALSE);
  assert_matrix(problem->test, FALSE);
  if (prepared->recipe->feature_names)
    g_assert_cmpuint(g_strv_length(prepared->recipe->feature_names), ==,
                     ks_prepared_get_named(prepared)->train->columns);
  for (gsize point = 0; point < ks_problem_count_points(problem); point++) {
    g_assert_true(prepared->split->source_rows[point] < prepared->split->dataset->rows);
    if (labels->kind == KS_LABELS_CLASS)
      g_assert_true(labels->classes[point] >= KS_UNLABELLED &&
                    labels->classes[point] < (gint32)labels->class_count);
    if (labels->kind == KS_LABELS_NUMBER)
      g_assert_false(isinf(labels->numbers[point]));
  }
}
