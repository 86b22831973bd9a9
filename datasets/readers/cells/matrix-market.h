/* The Matrix Market exchange format: https://math.nist.gov/MatrixMarket/formats.html */
#pragma once

#include "datasets/readers/input.h"
#include "engine/core/matrix.h"

gboolean ks_matrix_market_recognises(const KsInput *input);

/* A sparse matrix, or a dense one if the file lists every cell and `may_be_dense`. */
KsMatrix *ks_matrix_market_read(KsInput *input, gboolean transposes, gboolean may_be_dense,
                                GError **error);
