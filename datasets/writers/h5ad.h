/* The data as an AnnData file, with the user's columns in `obs` and each panel in `obsm`. */
#pragma once

#include "datasets/preparation/split.h"

#define KS_H5AD_SUFFIX ".h5ad"

/* Writes every row that passes --where, atomically. `embeddings` holds KsEmbedding. If the data is
 * a whole AnnData file in today's layout, the result is a copy of that with the additions. */
gboolean ks_h5ad_write(const KsSplit *split, const GPtrArray *embeddings, const char *path,
                       GError **error);
