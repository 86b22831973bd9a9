#include "engine/routines/placers/linear.h"

#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/products.h"
#include "engine/routines/algebra/unit-rows.h"

KsModel *ks_linear_model_new(const KsDense *centre, const KsDense *weights, gboolean unit_rows) {
  KsModel *model = ks_model_new(&ks_placer_linear, weights->rows, weights->columns);
  ks_model_add_dense(model, "centre", centre);
  ks_model_add_dense(model, "weights", weights);
  ks_model_add_number(model, "unit_rows", unit_rows);
  return model;
}

static gboolean check(KsModel *model, GError **error) {
  return ks_model_expect_dense(model, "centre", 1, model->features, error) &&
         ks_model_expect_dense(model, "weights", model->features, model->dims, error) &&
         ks_model_expect_number(model, "unit_rows", 0, 1, error);
}

static gboolean place(KsContext *context, const KsModel *model, const KsMatrix *rows,
                      KsDense *out) {
  g_autoptr(KsMatrix) features = ks_model_get_number(model, "unit_rows") != 0
                                     ? ks_unit_rows_get(context, rows)
                                     : ks_shared_ref(rows);
  g_autoptr(KsDense) placed =
      features ? ks_multiply(context, features, ks_model_get_dense(model, "centre"),
                             ks_model_get_dense(model, "weights"))
               : NULL;
  if (placed)
    ks_narrow_set_columns(out, 0, placed);
  return placed != NULL;
}

const KsPlacer ks_placer_linear = {"linear", check, place};
