#include "engine/routines/spectral/kernel.h"

#include "engine/routines/neighbours/distances.h"

void ks_fit_sigma_slider(const KsShape *shape, KsRange *slider) {
  static const KsParameter bandwidth = KS_PARAMETER_BANDWIDTH();
  static const KsParameter sigma = KS_PARAMETER_SIGMA();
  double unit = CLAMP(shape->typical_distance, sigma.allowed.minimum / bandwidth.slider.minimum,
                      sigma.allowed.maximum / bandwidth.slider.maximum);
  *slider = (KsRange){unit * bandwidth.slider.minimum, unit * bandwidth.slider.maximum};
}

gboolean ks_fit_get_sigma(KsFit *fit, double *sigma) {
  double median;
  if (!ks_median_distance(fit->context, fit->data, fit->seed, &median))
    return FALSE;
  gboolean given = ks_spec_is_given(&fit->spec, "sigma");
  double value = ks_spec_get(&fit->used, given ? "sigma" : "bandwidth");
  *sigma = given ? value : value * median;
  ks_fit_record(fit, "sigma", *sigma);
  ks_fit_record(fit, "bandwidth", given ? value / median : value);
  return TRUE;
}
