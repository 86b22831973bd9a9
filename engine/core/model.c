#include "engine/core/model.h"

#include "engine/core/copies.h"

#include <string.h>

#define PINNED_ROWS "pinned_rows"
#define PINNED_COORDINATES "pinned_coordinates"

static void clear_array(gpointer data) {
  KsModelArray *array = data;
  g_free(array->name);
  ks_shared_unref(array->dense);
  ks_shared_unref(array->matrix);
}

static void clear_model(gpointer data) {
  KsModel *model = data;
  g_array_unref(model->arrays);
  ks_shared_unref(model->unpacked);
}

KsModel *ks_model_new(const KsPlacer *placer, gsize features, gsize dims) {
  KsModel *model = ks_shared_new(sizeof *model, clear_model);
  *model = (KsModel){placer, features, dims, g_array_new(FALSE, TRUE, sizeof(KsModelArray)), NULL};
  g_array_set_clear_func(model->arrays, clear_array);
  return model;
}

static KsModelArray *find(const KsModel *model, const char *name) {
  for (guint i = 0; i < model->arrays->len; i++)
    if (g_str_equal(g_array_index(model->arrays, KsModelArray, i).name, name))
      return &g_array_index(model->arrays, KsModelArray, i);
  return NULL;
}

static void set(KsModel *model, const char *name, const KsDense *dense, const KsMatrix *matrix) {
  KsModelArray array = {g_strdup(name), ks_shared_ref(dense), ks_shared_ref(matrix)};
  KsModelArray *old = find(model, name);
  if (old) {
    clear_array(old);
    *old = array;
  } else {
    g_array_append_val(model->arrays, array);
  }
}

KsModel *ks_model_copy(const KsModel *model) {
  KsModel *copy = ks_model_new(model->placer, model->features, model->dims);
  copy->unpacked = ks_shared_ref(model->unpacked);
  for (guint i = 0; i < model->arrays->len; i++) {
    const KsModelArray *array = &g_array_index(model->arrays, KsModelArray, i);
    set(copy, array->name, array->dense, array->matrix);
  }
  return copy;
}

void ks_model_add_dense(KsModel *model, const char *name, const KsDense *dense) {
  set(model, name, dense, NULL);
}

void ks_model_add_matrix(KsModel *model, const char *name, const KsMatrix *matrix) {
  set(model, name, NULL, matrix);
}

void ks_model_add_number(KsModel *model, const char *name, double number) {
  g_autoptr(KsDense) dense = ks_dense_new(1, 1);
  dense->values[0] = number;
  set(model, name, dense, NULL);
}

const KsDense *ks_model_get_dense(const KsModel *model, const char *name) {
  const KsModelArray *array = find(model, name);
  return array ? array->dense : NULL;
}

const KsMatrix *ks_model_get_matrix(const KsModel *model, const char *name) {
  const KsModelArray *array = find(model, name);
  return array ? array->matrix : NULL;
}

double ks_model_get_number(const KsModel *model, const char *name) {
  const KsDense *dense = ks_model_get_dense(model, name);
  g_assert(dense);
  return dense->values[0];
}

void ks_model_pin_rows(KsModel *model, const KsMatrix *rows, const KsDense *coordinates) {
  ks_model_add_matrix(model, PINNED_ROWS, rows);
  ks_model_add_dense(model, PINNED_COORDINATES, coordinates);
}

gboolean ks_model_holds_rows(const KsModel *model) {
  return find(model, KS_MODEL_ROWS) || find(model, PINNED_ROWS);
}

gboolean ks_model_place(KsContext *context, const KsModel *model, const KsMatrix *rows,
                        KsDense *out) {
  if (!model->placer->place(context, model, rows, out))
    return FALSE;
  const KsMatrix *pinned = ks_model_get_matrix(model, PINNED_ROWS);
  const KsDense *places = ks_model_get_dense(model, PINNED_COORDINATES);
  g_autofree guint32 *copies = pinned ? ks_copies_find(pinned, rows) : NULL;
  for (gsize i = 0; copies && i < rows->rows; i++)
    if (copies[pinned->rows + i] < pinned->rows)
      memcpy(ks_dense_row(out, i), ks_dense_row(places, copies[pinned->rows + i]),
             model->dims * sizeof(double));
  return TRUE;
}

gboolean ks_model_refuse_array(const char *name, GError **error) {
  g_set_error(error, KS_ERROR, KS_ERROR_DATA,
              "the array “%s” is missing, or does not fit the others", name);
  return FALSE;
}

static gboolean has_size(gsize size, gsize wanted) {
  return size > 0 && (wanted == KS_ANY_SIZE || size == wanted);
}

const KsDense *ks_model_expect_dense(const KsModel *model, const char *name, gsize rows,
                                     gsize columns, GError **error) {
  const KsDense *dense = ks_model_get_dense(model, name);
  if (dense && has_size(dense->rows, rows) && has_size(dense->columns, columns))
    return dense;
  ks_model_refuse_array(name, error);
  return NULL;
}

const KsMatrix *ks_model_expect_rows(const KsModel *model, const char *name, GError **error) {
  const KsMatrix *matrix = ks_model_get_matrix(model, name);
  if (matrix && matrix->rows > 0 && matrix->columns == model->features)
    return matrix;
  ks_model_refuse_array(name, error);
  return NULL;
}

gboolean ks_model_expect_number(const KsModel *model, const char *name, double minimum,
                                double maximum, GError **error) {
  const KsDense *dense = ks_model_expect_dense(model, name, 1, 1, error);
  return dense && ((dense->values[0] >= minimum && dense->values[0] <= maximum) ||
                   ks_model_refuse_array(name, error));
}

gboolean ks_model_check(KsModel *model, GError **error) {
  if (find(model, PINNED_ROWS)) {
    const KsMatrix *pinned = ks_model_expect_rows(model, PINNED_ROWS, error);
    if (!pinned ||
        !ks_model_expect_dense(model, PINNED_COORDINATES, pinned->rows, model->dims, error))
      return FALSE;
  }
  return model->placer->check(model, error);
}
