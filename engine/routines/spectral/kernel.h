/* The width of a kernel on the data, as `bandwidth` or as `sigma`. */
#pragma once

#include "engine/core/fit.h"

#include <math.h>

/* Initialisers for the two parameters. The arguments add members, such as .when, .is and .main. */
#define KS_PARAMETER_BANDWIDTH(...) KS_PARAMETER_BANDWIDTH_FROM(0.5, __VA_ARGS__)
#define KS_PARAMETER_BANDWIDTH_FROM(value, ...)                                                    \
  {                                                                                                \
    .name = "bandwidth", .title = "Bandwidth",                                                     \
    .help = "The kernel’s width as a multiple of the median distance between rows: narrow "      \
            "follows fine detail and can memorise, wide is nearly linear.",                        \
    .initial = (value), .allowed = {0.001, 1000}, .slider = {0.05, 5}, .scale = KS_SLIDER_LOG,     \
    __VA_ARGS__                                                                                    \
  }
#define KS_PARAMETER_SIGMA(...)                                                                    \
  {                                                                                                \
    .name = "sigma", .title = "Sigma",                                                             \
    .help = "The kernel’s width in the data’s own units, which otherwise follows from the "    \
            "bandwidth.",                                                                          \
    .initial = NAN, .allowed = {1e-15, 1e15}, .fit_slider = ks_fit_sigma_slider,                   \
    .scale = KS_SLIDER_LOG, .instead_of = "bandwidth", __VA_ARGS__                                 \
  }

/* Makes sigma's slider span about the same widths as bandwidth's. */
void ks_fit_sigma_slider(const KsShape *shape, KsRange *slider);

/* The width σ in the data's units, from whichever parameter was given or recorded. Records both. */
gboolean ks_fit_get_sigma(KsFit *fit, double *sigma);
