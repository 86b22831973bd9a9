#include "engine/routines/placers/kernel.h"

#include "engine/routines/algebra/narrow.h"
#include "engine/routines/spectral/kernel-strip.h"

#define HIGHEST_DEGREE 8

KsModel *ks_kernel_model_new(const KsKernelSum *sum, const KsDense *offset) {
  KsModel *model = ks_model_new(&ks_placer_kernel, sum->rows->columns, sum->weights->columns);
  ks_model_add_matrix(model, KS_MODEL_ROWS, sum->rows);
  if (sum->landmarks)
    ks_model_add_matrix(model, "landmarks", sum->landmarks);
  ks_model_add_dense(model, "weights", sum->weights);
  ks_model_add_dense(model, "offset", offset);
  ks_model_add_number(model, "measure", sum->kernel.measure);
  ks_model_add_number(model, "curve", sum->kernel.curve.kind);
  ks_model_add_number(model, "rate", sum->kernel.curve.rate);
  ks_model_add_number(model, "degree", sum->kernel.curve.degree);
  return model;
}

static gboolean check(KsModel *model, GError **error) {
  const KsMatrix *rows = ks_model_expect_rows(model, KS_MODEL_ROWS, error);
  if (rows && ks_model_get_matrix(model, "landmarks"))
    rows = ks_model_expect_rows(model, "landmarks", error);
  return rows && ks_model_expect_dense(model, "weights", rows->rows, model->dims, error) &&
         ks_model_expect_dense(model, "offset", 1, model->dims, error) &&
         ks_model_expect_number(model, "measure", 0, KS_MEASURE_PRODUCT, error) &&
         ks_model_expect_number(model, "curve", 0, KS_CURVE_POWER, error) &&
         ks_model_expect_number(model, "rate", -G_MAXFLOAT, G_MAXFLOAT, error) &&
         ks_model_expect_number(model, "degree", 0, HIGHEST_DEGREE, error);
}

static KsDense *add_up(KsContext *context, const KsModel *model, const KsMatrix *rows) {
  const KsMatrix *train = ks_model_get_matrix(model, KS_MODEL_ROWS);
  const KsMatrix *landmarks = ks_model_get_matrix(model, "landmarks");
  const KsDense *weights = ks_model_get_dense(model, "weights");
  KsMeasure measure = (KsMeasure)ks_model_get_number(model, "measure");
  KsCurve curve = {(KsCurveKind)ks_model_get_number(model, "curve"),
                   (float)ks_model_get_number(model, "rate"),
                   (int)ks_model_get_number(model, "degree")};
  g_autoptr(KsPairs) pairs =
      landmarks ? ks_pairs_get_to_landmarks(context, rows, landmarks, train, measure)
                : ks_pairs_get(context, rows, train, measure);
  if (!pairs)
    return NULL;
  return landmarks ? ks_strip_multiply(context, (KsStrip){pairs, curve, rows->rows, weights->rows},
                                       weights)
                   : ks_kernel_multiply_pairs(context, pairs, curve, rows->rows, weights);
}

static gboolean place(KsContext *context, const KsModel *model, const KsMatrix *rows,
                      KsDense *out) {
  g_autoptr(KsDense) sums = add_up(context, model, rows);
  if (!sums)
    return FALSE;
  ks_narrow_subtract(sums, ks_model_get_dense(model, "offset"));
  ks_narrow_set_columns(out, 0, sums);
  return TRUE;
}

const KsPlacer ks_placer_kernel = {"kernel", check, place};
