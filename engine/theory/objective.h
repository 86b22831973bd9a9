/* The objective f of Theorem 6 on real data, for SPCA or KSPCA fitted to ever more rows.
 *
 * For n rows with coordinates Z on the first two supervised axes it is tr(ZZᵀHLH)/(n − 1)², with
 * the linear label kernel: on one-hot classes, or on the standardised target. */
#pragma once

#include "engine/core/fit.h"

#define KS_OBJECTIVE_SIZES 8
#define KS_OBJECTIVE_DRAWS 8

/* Seeded samples of a problem's labelled rows, which all share their held-out rows. */
typedef struct {
  gsize count; /* Of sizes, which rise. */
  double sizes[KS_OBJECTIVE_SIZES];
  KsProblem *draws[KS_OBJECTIVE_SIZES][KS_OBJECTIVE_DRAWS]; /* The first few; the rest are NULL. */
  gsize held_out;
  gboolean own_split; /* Whether these were taken from the training rows, for want of others. */
  /* Measured once, so that f is the same function at every size. */
  double median_distance, target_variance;
} KsSamples;
KS_DEFINE_SHARED(KsSamples)

typedef struct {
  double training, held_out;
} KsObjective;

/* A cached stage. Missing, uniform or too few labels are a KS_ERROR_DATA. */
KsSamples *ks_samples_get(KsContext *context, const KsProblem *problem);

/* The mean over the draws of one size: of KSPCA at this Gaussian bandwidth, or of SPCA if that is
 * NaN. Draws whose rows or labels are all the same are left out, and NaN results if all are. */
gboolean ks_samples_measure(KsContext *context, const KsSamples *samples, gsize size,
                            double bandwidth, KsObjective *mean);
