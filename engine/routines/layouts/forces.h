/* Sums of an output kernel C over the pairs of points in a layout, with their gradients. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/matrix.h"
#include "engine/routines/layouts/output-kernel.h"

typedef struct {
  KsOutputKernel kernel;
  const double *weights; /* w, one a point. */
  /* K, or NULL for none: dense and symmetric, with ks_simd_pad(rows) columns. */
  const KsMatrix *affinities;
} KsRepulsion;

/* Adds Σ (wᵢ + wⱼ − Kᵢⱼ) Cᵢⱼ over all i ≠ j to `value`, and its gradient to `gradient`. Unless
 * `row_sums` is NULL, writes each point's Σⱼ Cᵢⱼ there, which normalises a conditional kernel. */
gboolean ks_repel(KsContext *context, KsRepulsion repulsion, const KsDense *layout, double *value,
                  KsDense *gradient, double *row_sums);

/* The same, over every pair however many there are. */
gboolean ks_repel_exactly(KsContext *context, KsRepulsion repulsion, const KsDense *layout,
                          double *value, KsDense *gradient, double *row_sums);

/* Adds to the moments, in one pass over the pairs. It approximates where ks_repel() does. */
gboolean ks_pair_moments_add(KsContext *context, KsOutputKernel kernel, const KsDense *layout,
                             KsPairMoments *moments);
gboolean ks_pair_moments_add_exactly(KsContext *context, KsOutputKernel kernel,
                                     const KsDense *layout, KsPairMoments *moments);

/* Whether ks_repel() without affinities approximates, as forces-mesh.h tells, and a note for the
 * user of a fit in which it does. */
gboolean ks_repel_is_approximate(KsOutputKernel kernel, gsize rows, gsize dims);
#define KS_REPEL_NOTE "Repulsion between distant points is approximated on a grid."

/* A method's `row_limit`: 0 where ks_repel() can approximate, for otherwise time is quadratic. */
gsize ks_repel_row_limit(KsOutputKernel kernel, gsize dims);
