/* The formulas by which Isomap, Laplacian eigenmaps and LLE extend to new rows (Bengio and others,
 * 2004). In each, `count` is the number of neighbours that a new row has. */
#pragma once

#include "engine/core/fit.h"

/* The most rows whose shortest paths are kept. */
#define KS_GEODESIC_ROW_LIMIT 10000

extern const KsPlacer ks_placer_geodesic, ks_placer_laplacian, ks_placer_reconstruction;

/* Places a row at −½g² · weights − offset, for its shortest paths g in the graph of `lengths`. */
KsModel *ks_geodesic_model_new(KsFit *fit, gsize count, const KsMatrix *lengths,
                               const KsDense *weights, const KsDense *offset);

/* Places a row at its neighbours' mean, divided on each axis by 1 − λ. */
KsModel *ks_laplacian_model_new(KsFit *fit, gsize count, const KsDense *eigenvalues);

/* Places a row by the weights with which its neighbours rebuild it in the data. */
KsModel *ks_reconstruction_model_new(KsFit *fit, gsize count, double ridge);
