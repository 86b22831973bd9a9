/* NumPy's format for one array, which is a file of its own or a member of an .npz archive. */
#pragma once

#include "datasets/readers/arrays/arrays.h"

typedef struct {
  KsElementType type;
  int byte_order;
  gsize character_size; /* Of strings: 1 or 4. */
  gsize item_size;
  gsize offset; /* Of the next item, in the input's block. */
} KsNpyHeader;

/* Whether the block at hand starts with the format's signature. */
gboolean ks_npy_has_signature(const KsInput *input);

/* Reads the header in the block at hand, and sets all of `array` but its name and position. */
gboolean ks_npy_read_header(const KsArrayFile *file, const KsInput *input, KsArray *array,
                            KsNpyHeader *header, GError **error);

/* Reads the next item of a string array. It need not be valid UTF-8. */
char *ks_npy_read_string(const KsArrayFile *file, const KsArray *array, KsInput *input,
                         KsNpyHeader *header, GError **error);

/* Reads the next item of a numeric array. */
gboolean ks_npy_read_number(const KsArrayFile *file, const KsArray *array, KsInput *input,
                            KsNpyHeader *header, double *number, GError **error);

/* Pours every item into a sink. */
gboolean ks_npy_pour(const KsArrayFile *file, const KsArray *array, KsInput *input,
                     KsNpyHeader *header, KsArraySink *sink, GError **error);
