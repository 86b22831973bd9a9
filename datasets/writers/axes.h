/* What is known of an embedding's axes, as CSV files. Writes are atomic. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/dense.h"

/* The columns are feature, dim1 and so on. Features with no name are numbered from 1. */
gboolean ks_loadings_write(const KsPrepared *prepared, const KsDense *loadings, const char *path,
                           GError **error);

/* The columns are dim, from 1, and eigenvalue. */
gboolean ks_eigenvalues_write(const KsDense *eigenvalues, const char *path, GError **error);
