/* Squared Euclidean distances to the training rows, a tile at a time. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/matrix.h"

/* Rows made ready for fast inner products: centred if dense, with their squared lengths. Large data
 * whose mean is near the origin is used where it lies. */
typedef struct KsPoints KsPoints;
KS_DEFINE_SHARED(KsPoints)

/* `rows`, ready to be measured against `train`, which may be the same matrix. A cached stage. */
KsPoints *ks_points_get(KsContext *context, const KsMatrix *rows, const KsMatrix *train);

/* `rows`, ready to be measured against `like` and whatever that is measured against. */
KsPoints *ks_points_new(KsContext *context, const KsMatrix *rows, const KsPoints *like);

/* The same for the listed rows of `points`. */
KsPoints *ks_points_select(KsContext *context, const KsPoints *points, const guint32 *rows,
                           gsize count);

/* The rows as they were given. */
const KsMatrix *ks_points_source(const KsPoints *points);

/* out[i * stride + j] is the squared distance from row `from.first + i` of `rows` to row
 * `to.first + j` of `train`; never negative. Single-threaded, for use inside a chunk. It comes
 * from inner products in single precision; close pairs, which that would spoil, are measured again,
 * so equal rows are exactly 0 apart. */
void ks_distance_tile(const KsPoints *rows, KsSpan from, const KsPoints *train, KsSpan to,
                      float *out, gsize stride);

typedef struct {
  const guint32 *rows;
  gsize count;
} KsListed;

/* The same between listed dense rows. The stride is ks_simd_pad(to.count). */
void ks_distance_tile_listed(const KsPoints *rows, KsListed from, const KsPoints *train,
                             KsListed to, float *out);

/* The side of a square tile of dense rows that makes a chunk of the right length. */
gsize ks_distance_tile_side(const KsPoints *train);

/* The median of the distances between training rows that are not zero, from a seeded sample of
 * pairs above 5,000 rows. A cached stage. */
gboolean ks_median_distance(KsContext *context, const KsMatrix *train, guint64 seed,
                            double *median);
