/* The inner loops of measuring distances and of picking the least. */
#pragma once

#include "engine/core/matrix.h"
#include "engine/core/simd.h"

/* A squared distance below this share of the squared lengths has lost ten bits to cancellation. */
#define KS_CLOSE 0x1p-10F

/* Turns inner products into squared distances, and says whether any is too close to trust. */
KS_SIMD_DECLARE(gboolean, ks_products_to_distances,
                (float *values, gsize count, float norm, const float *norms));

/* Squared distances from `row` to `count` others, of which `across` holds one column after
 * another. `count` is padded. */
KS_SIMD_DECLARE(void, ks_subtract_distances,
                (const float *row, gsize columns, const float *across, gsize count, float *out));

/* Lists the places of the values that are not above `reach`, and returns how many there are. */
KS_SIMD_DECLARE(gsize, ks_list_within,
                (const float *values, gsize count, float reach, guint32 *places));

/* The squared distance between two dense rows, by subtraction. */
KS_SIMD_DECLARE(float, ks_measure_gap, (const float *a, const float *b, gsize columns));

#define KS_INDEX_BLOCK 32

/* The products of sparse rows with KS_INDEX_BLOCK dense ones, which lie a column after another. Row
 * i's go to out + i * stride. */
KS_SIMD_DECLARE(void, ks_multiply_sparse_rows,
                (const KsMatrix *rows, const float *block, float *out, gsize stride));
