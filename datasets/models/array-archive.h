/* A zip archive of one JSON text and named arrays in NumPy's format, as numpy.load() reads it. */
#pragma once

#include "datasets/readers/input.h"
#include "engine/core/model.h"

/* The archive of `text` and the arrays of `arrays`. A sparse matrix NAME is four members:
 * NAME.data, NAME.indices, NAME.indptr and NAME.shape. */
GString *ks_array_archive_format(const char *text_name, const char *text, const KsModel *arrays);

/* Reads every member into a table from its name to its GString. */
GHashTable *ks_array_archive_read(KsInput *input, GError **error);

/* Adds the arrays among those members to `arrays`, and takes them out of the table. Every value
 * must be finite. */
gboolean ks_array_archive_take(GHashTable *members, KsModel *arrays, GError **error);
