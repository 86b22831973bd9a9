/* IDX, MNIST's format: two zeros, a type, a rank, the sizes, then big-endian elements by row. */
#pragma once

#include "datasets/readers/arrays/elements.h"
#include "datasets/readers/input.h"

#define KS_IDX_MAXIMUM_RANK 4

typedef struct {
  KsElementType type;
  gsize rank, shape[KS_IDX_MAXIMUM_RANK];
  gsize start, size; /* Of the elements, in bytes. */
} KsIdxHeader;

/* Whether the first block starts with the signature. */
gboolean ks_idx_recognise(const KsInput *input);

/* Reads the header from the first block, and checks it against the limits. */
gboolean ks_idx_read_header(const KsInput *input, KsIdxHeader *header, GError **error);

/* Takes `size` bytes of the elements, which follow `offset` others. */
typedef void (*KsIdxFunc)(const guint8 *bytes, gsize offset, gsize size, gpointer data);

/* Hands over the elements a block at a time. It fails unless there are as many as promised. */
gboolean ks_idx_read_body(KsInput *input, const KsIdxHeader *header, KsIdxFunc take, gpointer data,
                          GError **error);
