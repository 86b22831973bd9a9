/* Inner products with sparse rows, a tile at a time. */
#pragma once

#include "engine/core/matrix.h"

typedef struct KsInvertedIndex KsInvertedIndex;
KS_DEFINE_SHARED(KsInvertedIndex)

/* It takes at most twice the memory of the sparse matrix. */
KsInvertedIndex *ks_inverted_index_new(const KsMatrix *train);

/* out[i * stride + j] is the product of row `from.first + i` of `rows`, which are sparse, and
 * training row `to.first + j`. It does not depend on the tile. */
void ks_inverted_index_multiply(const KsInvertedIndex *index, const KsMatrix *rows, KsSpan from,
                                KsSpan to, float *out, gsize stride);
