#include "engine/routines/spectral/kernel-choice.h"

#include "engine/routines/algebra/moments.h"
#include "engine/routines/algebra/unit-rows.h"
#include "engine/routines/spectral/kernel-sample.h"
#include "engine/routines/spectral/kernel.h"

/* A kernel is wide when its exponent is above −WIDE at a typical distance. */
#define WIDE 0.25
#define MAXIMUM_RATE 1e37

const KsParameter ks_parameter_kernel = {
    .name = "kernel",
    .title = "Kernel",
    .help =
        "How rows are compared: gaussian and laplacian by distance, the others by inner product.",
    .type = KS_PARAMETER_CHOICE,
    .choices =
        (const char *const[]){"gaussian", "linear", "polynomial", "laplacian", "cosine", NULL},
    .needs_features = "cosine",
};

const KsParameter ks_parameter_kernel_bandwidth =
    KS_PARAMETER_BANDWIDTH(.main = TRUE, .when = "kernel", .is = "gaussian|laplacian");

const KsParameter ks_parameter_kernel_sigma =
    KS_PARAMETER_SIGMA(.when = "kernel", .is = "gaussian|laplacian");

const KsParameter ks_parameter_kernel_degree = {
    .name = "degree",
    .title = "Degree",
    .help = "The most features that the polynomial kernel multiplies together.",
    .type = KS_PARAMETER_INTEGER,
    .initial = 2,
    .allowed = {1, 8},
    .main = TRUE,
    .when = "kernel",
    .is = "polynomial",
};

/* exp(−‖a − b‖²/σ²) or exp(−‖a − b‖/σ). */
static gboolean describe_exponential(KsFit *fit, KsKernel *kernel) {
  double sigma;
  if (!ks_fit_get_sigma(fit, &sigma))
    return FALSE;
  int power = ks_spec_is(&fit->spec, "kernel", "gaussian") ? 2 : 1;
  double exponent = pow(ks_spec_get(&fit->used, "bandwidth"), -power);
  *kernel = (KsKernel){
      .measure = power == 2 ? KS_MEASURE_SQUARED_DISTANCE : KS_MEASURE_DISTANCE,
      .curve.kind = exponent < WIDE ? KS_CURVE_EXPONENTIAL_LESS_1 : KS_CURVE_EXPONENTIAL,
      .curve.rate = (float)-MIN(pow(sigma, -power), MAXIMUM_RATE),
      .magnitude = exponent < WIDE ? exponent : 1,
  };
  return TRUE;
}

/* (1 + a·b/v)^degree for centred rows of mean squared length v, so that units do not matter. */
static gboolean describe_polynomial(KsFit *fit, KsKernel *kernel) {
  double scatter;
  if (!ks_total_scatter(fit->context, fit->data, &scatter))
    return FALSE;
  int degree =
      ks_spec_is(&fit->spec, "kernel", "linear") ? 1 : (int)ks_spec_get(&fit->spec, "degree");
  float rate = (float)MIN((double)fit->data->rows / scatter, MAXIMUM_RATE);
  *kernel = (KsKernel){KS_MEASURE_PRODUCT, {KS_CURVE_POWER, rate, degree}, exp2(degree)};
  return TRUE;
}

gboolean ks_fit_describe_kernel(KsFit *fit, KsKernel *kernel) {
  return ks_spec_is(&fit->spec, "kernel", "polynomial|linear") ? describe_polynomial(fit, kernel)
                                                               : describe_exponential(fit, kernel);
}

KsDense *ks_kernel_choice_sample(KsFit *fit, KsChosen chosen) {
  if (ks_spec_is(&fit->spec, "kernel", "gaussian|laplacian"))
    return ks_sample_exponential(fit, ks_spec_is(&fit->spec, "kernel", "gaussian") ? 2 : 1, chosen);
  if (ks_spec_is(&fit->spec, "kernel", "linear"))
    return ks_sample_linear(fit, chosen);
  if (ks_spec_is(&fit->spec, "kernel", "cosine")) {
    g_autoptr(KsMatrix) units = ks_unit_rows_get(fit->context, fit->data);
    return units ? ks_sample_products(fit->context, units, NULL, chosen) : NULL;
  }
  KsKernel kernel;
  KsDense *out = describe_polynomial(fit, &kernel) ? ks_sample_linear(fit, chosen) : NULL;
  for (gsize k = 0; out && k < chosen.count * chosen.count; k++)
    out->values[k] = pow(1 + kernel.curve.rate * out->values[k], kernel.curve.degree);
  return out;
}
