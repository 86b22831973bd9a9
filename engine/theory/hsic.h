/* How much rows and their labels depend on each other: HSIC = tr(KHLH)/(n − 1)² (Gretton, Bousquet,
 * Smola and Schölkopf, 2005). Unlabelled rows take no part. */
#pragma once

#include "engine/routines/spectral/kernel-matrix.h"
#include "engine/routines/spectral/label-kernel.h"

/* With more labelled rows than this, a seeded sample of as many stands for them. */
#define KS_HSIC_ROWS 3000

/* The two kernels, ready to be compared under any pairing of rows with labels. */
typedef struct {
  gsize count;        /* n. */
  gboolean sampled;   /* Whether labelled rows were left out. */
  KsProblem *problem; /* Those n rows, with their labels and the seed. */
  KsLabelKernel *labels;
  KsKernelMatrix *kernel; /* K, or else NULL, */
  KsMatrix *features;     /* and K holds the inner products of these. */
} KsHsic;
KS_DEFINE_SHARED(KsHsic)

/* Settings for `kernel`, `bandwidth`, `sigma`, `degree` and `label-kernel`, which mean what they do
 * in KSPCA. They start as the Gaussian kernel at bandwidth 1. */
KsSpec ks_hsic_settings_new(void);
extern const KsParameter ks_parameter_hsic_bandwidth;

/* The same, with whichever of those parameters another spec has. */
KsSpec ks_hsic_settings_from(const KsSpec *spec);

/* `labels` has one for each row. Rows or labels that do not vary are a KS_ERROR_DATA. */
KsHsic *ks_hsic_new(KsContext *context, const KsMatrix *rows, const KsLabels *labels,
                    const KsSpec *settings, guint64 seed);

/* HSIC when row i has the label of row order[i], or its own if `order` is NULL. */
gboolean ks_hsic_measure(KsContext *context, const KsHsic *hsic, const guint32 *order,
                         double *value);

/* HSIC of a sample of two rows or more, which holds row i copies[i] times. */
gboolean ks_hsic_measure_sample(KsContext *context, const KsHsic *hsic, const guint32 *copies,
                                double *value);

/* `count` rows of coordinates from `first`, centred and scaled by one factor for ks_hsic_new(). */
KsMatrix *ks_hsic_convert_layout(const KsDense *coordinates, gsize first, gsize count);

/* HSIC as a score of a problem's training rows, at the first settings: of their `coordinates`, or
 * of their features if that is NULL. `value` is NaN where it is undefined, as without labels.
 * `sampled` is the size of the sample, or 0. */
gboolean ks_hsic_score(KsContext *context, const KsProblem *problem, const KsDense *coordinates,
                       double *value, gsize *sampled);
