/* Reads an embedding that another tool made of the open data. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/fit.h"

/* Reads a file of any supported format. Its rows are matched as row-matching.h says. A path that
 * does not exist may end in the name of an embedding that came with the data. */
KsEmbedding *ks_coordinates_read(const char *path, const KsPrepared *prepared, KsContext *context,
                                 GError **error);

/* Such a path. */
char *ks_stored_embedding_get_path(const KsSplit *split, const char *name);
