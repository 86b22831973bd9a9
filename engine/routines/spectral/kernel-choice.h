/* The choice of a kernel on the data, which kernel PCA, KSPCA and the HSIC test offer. */
#pragma once

#include "engine/core/fit.h"
#include "engine/routines/spectral/kernel-matrix.h"

/* `kernel`, `bandwidth`, `sigma` and `degree`. */
extern const KsParameter ks_parameter_kernel, ks_parameter_kernel_bandwidth,
    ks_parameter_kernel_sigma, ks_parameter_kernel_degree;

/* The gaussian, laplacian or polynomial kernel that those parameters describe. */
gboolean ks_fit_describe_kernel(KsFit *fit, KsKernel *kernel);

/* The `kernel` of a method with those parameters. */
KsDense *ks_kernel_choice_sample(KsFit *fit, KsChosen chosen);
