#include "engine/routines/algebra/unit-rows.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"

#include <math.h>

#define GRAIN 256

static void scale_rows(gsize begin, gsize end, gpointer data) {
  KsMatrix *matrix = data;
  for (gsize i = begin; i < end; i++) {
    KsRow row = ks_matrix_row(matrix, i);
    double length = sqrt(ks_row_squared_norm(row));
    float *values = matrix->values + (row.values - matrix->values);
    for (gsize entry = 0; length > 0 && entry < row.count; entry++)
      values[entry] = (float)(values[entry] / length);
  }
}

static gpointer build_unit_rows(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const KsMatrix *data = arguments;
  g_autofree guint32 *every = g_new(guint32, data->rows + 1);
  for (guint32 i = 0; i < data->rows; i++)
    every[i] = i;
  g_autoptr(KsMatrix) unit = ks_matrix_select_rows(data, every, data->rows);
  *bytes = ks_matrix_size(unit);
  return ks_parallel_for(context, unit->rows, GRAIN, scale_rows, unit) ? g_steal_pointer(&unit)
                                                                       : NULL;
}

KsMatrix *ks_unit_rows_get(KsContext *context, const KsMatrix *data) {
  static const KsStage stage = {"Scaling rows", build_unit_rows};
  return ks_stage_get(context, &stage, data, "%u", data->id);
}
