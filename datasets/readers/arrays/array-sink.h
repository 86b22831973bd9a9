/* Loads one array as a matrix or as a column. The side that readers see is in arrays.h. */
#pragma once

#include "datasets/readers/arrays/array-shapes.h"

/* Checks the limits, and loads the array. If `doubles` is given, the columns will have names: then
 * infinities are let through, and numbers that may outgrow floats go there, a column each. */
KsMatrix *ks_array_load_matrix(const KsArrayFile *file, const KsArray *array, KsArrayLayout layout,
                               GPtrArray **doubles, GError **error);

/* Loads a vector into the `numbers`, or the `codes` and `levels`, of a column. */
gboolean ks_array_load_column(const KsArrayFile *file, const KsArray *array, KsColumn *column,
                              GError **error);

/* A dense array's next `count` elements, in the file's order. */
gboolean ks_array_sink_add(KsArraySink *sink, const void *elements, KsElementType type,
                           int byte_order, gsize count, GError **error);

/* The same for the input's bytes from `offset` in the block at hand, until the array is full. */
gboolean ks_array_sink_add_input(KsArraySink *sink, KsInput *input, gsize offset,
                                 KsElementType type, int byte_order, GError **error);

/* An entry of a sparse array, counted from 0, in any order. Repeats are summed. */
gboolean ks_array_sink_add_entry(KsArraySink *sink, gsize row, gsize column, double value,
                                 GError **error);

/* The next string, which need not be UTF-8. It is trimmed, and is missing if empty. */
gboolean ks_array_sink_add_string(KsArraySink *sink, const char *text, GError **error);
