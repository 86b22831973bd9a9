/* Reads an embedding that another tool made of the open data. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/fit.h"

/* Reads a file of any supported format. Its rows are matched by a column called "row", which counts
 * the data's rows from 1; or else in order, with all the data's rows or with just those in use. */
KsSnapshot *ks_coordinates_read(const char *path, const KsPrepared *prepared,
                                const KsMonitor *monitor, GError **error);
