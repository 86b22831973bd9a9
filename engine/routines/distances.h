/* Squared Euclidean distances to the training rows, a tile at a time. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/matrix.h"

/* Rows made ready for fast inner products: centred if dense, with their squared lengths. */
typedef struct KsPoints KsPoints;
KS_DEFINE_SHARED(KsPoints)

/* `rows`, ready to be measured against `train`, which may be the same matrix. A cached stage. */
KsPoints *ks_points_get(KsContext *context, const KsMatrix *rows, const KsMatrix *train);

typedef struct {
  gsize first, count;
} KsSpan;

/* out[i * stride + j] is the squared distance from row `from.first + i` of `rows` to row
 * `to.first + j` of `train`; never negative. Single-threaded, for use inside a chunk. It comes
 * from inner products in single precision; close pairs, which that would spoil, are measured again,
 * so equal rows are exactly 0 apart. */
void ks_distance_tile(const KsPoints *rows, KsSpan from, const KsPoints *train, KsSpan to,
                      float *out, gsize stride);

/* The median of the distances between training rows that are not zero, from a seeded sample above
 * 5,000 rows. A cached stage. */
gboolean ks_median_distance(KsContext *context, const KsMatrix *train, guint64 seed,
                            double *median);
