/* Models whose coordinates are weighted sums of a kernel between a row and the training rows. */
#pragma once

#include "engine/core/model.h"
#include "engine/routines/spectral/kernel-matrix.h"

extern const KsPlacer ks_placer_kernel;

/* Places a row at that sum, less `offset`. */
KsModel *ks_kernel_model_new(const KsKernelSum *sum, const KsDense *offset);
