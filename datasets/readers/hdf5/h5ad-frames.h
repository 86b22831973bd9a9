/* AnnData's tables, `obs` and `var`: a group since version 0.7, and an array of records before. */
#pragma once

#include "datasets/readers/hdf5/hdf5-columns.h"

/* The names of its rows, as text. */
KsColumn *ks_frame_read_index(KsHdf5File *file, const char *path, gsize rows, GError **error);

/* Appends the other columns of `obs`. Those that cannot be read as one are noted. */
gboolean ks_frame_add_columns(KsHdf5File *file, KsDataset *dataset, GError **error);
