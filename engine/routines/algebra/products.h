/* Products of the data, dense or sparse, with narrow matrices. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/matrix.h"

/* (X − 1·centre) M, for M with a row a column of X. `centre` is one row, or NULL. */
KsDense *ks_multiply(KsContext *context, const KsMatrix *data, const KsDense *centre,
                     const KsDense *by);

/* (X − 1·centre)ᵀ M, for M with a row a row of X. */
KsDense *ks_multiply_transposed(KsContext *context, const KsMatrix *data, const KsDense *centre,
                                const KsDense *by);

/* (X − 1·centre)ᵀ (X − 1·centre) M, in one pass over dense rows if M is narrow. */
KsDense *ks_multiply_scatter(KsContext *context, const KsMatrix *data, const KsDense *centre,
                             const KsDense *by);

/* The rows in a chunk of a product with `width` vectors. */
gsize ks_multiply_choose_grain(const KsMatrix *data, gsize width);

/* Dense rows are centred in double, this many values at a time, so that offsets cost no digits. */
#define KS_PANEL_VALUES 16384

/* Fills `panel` with the dense rows from `first`, less `centre`. */
void ks_read_centred_panel(const KsMatrix *data, const KsDense *centre, gsize first,
                           KsDense *panel);
