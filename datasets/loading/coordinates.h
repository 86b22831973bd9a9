/* Reads an embedding that another tool made of the open data. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/fit.h"

/* Reads a file of any supported format. Its rows are matched as row-matching.h says. */
KsEmbedding *ks_coordinates_read(const char *path, const KsPrepared *prepared, KsContext *context,
                                 GError **error);
