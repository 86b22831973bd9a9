/* Dense and sparse matrices in an HDF5 file. */
#pragma once

#include "datasets/readers/hdf5/hdf5-columns.h"

/* Whether a field is a dense matrix of numbers, whose shape it then writes. */
gboolean ks_hdf5_get_dense_shape(KsHdf5Field field, gsize shape[2]);

KsMatrix *ks_hdf5_read_dense(KsHdf5Field field, GError **error);

/* The same in double precision, for a narrow one. */
KsDense *ks_hdf5_read_coordinates(KsHdf5Field field, GError **error);

/* The group's `data`, `indices` and `indptr`, as compressed rows of that shape. */
KsMatrix *ks_hdf5_read_sparse(KsHdf5Field group, const gsize shape[2], GError **error);
