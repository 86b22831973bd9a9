/* Coordinates as a file. `coordinates` has a row a point; files have them in input order. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/dense.h"

/* CSV with the columns row, label, split, dim1 and so on. A label that a spreadsheet would take
 * for a formula gets a leading apostrophe. */
char *ks_embedding_format_csv(const KsPrepared *prepared, const KsDense *coordinates);

/* Whether the path ends in .csv or .npy, or else a KS_ERROR_USAGE. */
gboolean ks_embedding_check_path(const char *path, GError **error);

/* Writes CSV or a NumPy array of doubles, as the path's ending says, atomically. */
gboolean ks_embedding_write(const KsPrepared *prepared, const KsDense *coordinates,
                            const char *path, GError **error);
