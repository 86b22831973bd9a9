/* Coordinates as a file. `coordinates` has a row a point; files have them in input order. */
#pragma once

#include "datasets/preparation/split.h"
#include "engine/core/dense.h"

/* CSV with the columns row, label, split, dim1 and so on, and then any `appended` ones (see
 * columns.h). */
GString *ks_coordinates_format_csv(const KsSplit *split, const KsDense *coordinates,
                                   const GPtrArray *appended);

/* Whether the path ends in .csv or .npy, or else a KS_ERROR_USAGE. */
gboolean ks_coordinates_check_path(const char *path, GError **error);

/* Writes that CSV or a NumPy array of doubles, as the path's ending says. */
gboolean ks_coordinates_write(const KsSplit *split, const KsDense *coordinates,
                              const GPtrArray *appended, const char *path, GError **error);
