#include "datasets/models/model-file.h"
#include "engine/prediction/novelty.h"
#include "engine/prediction/predictor.h"
#include "tests/fuzz/targets.h"

#include <math.h>

#define ROWS 3

static KsMatrix *new_rows(const KsRecipe *recipe) {
  KsMatrix *rows = recipe->sparse ? ks_matrix_new_sparse(ROWS, recipe->width, ROWS)
                                  : ks_matrix_new(ROWS, recipe->width);
  for (gsize i = 0; recipe->sparse && i < ROWS; i++) {
    rows->starts[i + 1] = i + 1;
    rows->indices[i] = (guint32)(i % recipe->width);
  }
  for (gsize k = 0; k < ks_matrix_count_entries(rows); k++)
    rows->values[k] = (float)sin((double)k);
  return rows;
}

/* Whatever is read must be safe to use. */
static gboolean use(KsContext *context, const KsSavedModel *saved) {
  g_autoptr(KsMatrix) rows = new_rows(saved->recipe);
  g_autoptr(KsDense) places = ks_dense_new(ROWS, saved->model->dims);
  guint8 unusual[ROWS] = {0};
  KsPrediction predictions[ROWS];
  if (!ks_model_place(context, saved->model, rows, places) ||
      !ks_novelty_flag(context, saved->model, rows, unusual))
    return FALSE;
  for (gsize k = 0; k < ROWS * places->columns; k++)
    if (!isfinite(places->values[k]))
      return TRUE;
  gsize classes = saved->class_names ? g_strv_length(saved->class_names) : 0;
  return !saved->label_name || ks_predict(context, saved->model, classes, places, predictions);
}

gboolean ks_fuzz_model(GBytes *input, const char *format, GError **error) {
  g_autoptr(GBytes) bytes = ks_fuzz_zip_members(input);
  g_autoptr(KsInput) file = ks_input_open_bytes("input", bytes, NULL, error);
  g_autoptr(KsSavedModel) saved = file ? ks_model_file_read(file, error) : NULL;
  g_autoptr(KsContext) context = ks_context_new(NULL);
  return saved && (use(context, saved) || ks_context_propagate(context, error));
}
