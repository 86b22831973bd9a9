/* One number for each pair of a row and a training row, kept so that a kernel's width can change
 * without measuring again. */
#pragma once

#include "engine/routines/neighbours/distances.h"

/* Blocks are this many rows high and wide, and padded with zeros. */
#define KS_BLOCK 256
#define KS_BLOCK_VALUES ((gsize)KS_BLOCK * KS_BLOCK)

/* The training rows whose pairs, at 2n² bytes, leave room in the cache for the rest. */
#define KS_PAIRS_ROW_LIMIT 20000

/* Pairs with landmarks are kept up to this size. */
#define KS_PAIRS_LANDMARK_BYTES ((gsize)384 << 20)

typedef enum {
  KS_MEASURE_SQUARED_DISTANCE,
  KS_MEASURE_DISTANCE,
  KS_MEASURE_PRODUCT, /* The inner product of the rows less the training mean. */
} KsMeasure;

typedef struct KsPairs KsPairs;
KS_DEFINE_SHARED(KsPairs)

typedef struct {
  KsSpan from, to;
  gboolean mirrored; /* It stands for its transpose too. */
} KsBlock;

/* A cached stage. When `rows` is `train`, it has only the blocks on and below the diagonal. */
KsPairs *ks_pairs_get(KsContext *context, const KsMatrix *rows, const KsMatrix *train,
                      KsMeasure measure);

/* The same between `rows` and some `landmarks` among the rows of `train`. */
KsPairs *ks_pairs_get_to_landmarks(KsContext *context, const KsMatrix *rows,
                                   const KsMatrix *landmarks, const KsMatrix *train,
                                   KsMeasure measure);

gsize ks_pairs_count_blocks(const KsPairs *pairs);

/* Where a block lies. */
KsBlock ks_pairs_locate(const KsPairs *pairs, gsize block);

/* A block's values. If there are too many to keep them all, they are measured into
 * `*scratch`, which starts NULL and which the caller frees. Call from any thread. */
const float *ks_pairs_read(const KsPairs *pairs, gsize block, float **scratch);
