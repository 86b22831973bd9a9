/* Products of the data, dense or sparse, with narrow matrices. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/matrix.h"

/* The column means, as one row. A cached stage. */
KsDense *ks_column_means(KsContext *context, const KsMatrix *data);

/* (X − 1·centre) M, for M with a row a column of X. `centre` is one row, or NULL. */
KsDense *ks_multiply(KsContext *context, const KsMatrix *data, const KsDense *centre,
                     const KsDense *by);

/* (X − 1·centre)ᵀ M, for M with a row a row of X. */
KsDense *ks_multiply_transposed(KsContext *context, const KsMatrix *data, const KsDense *centre,
                                const KsDense *by);

/* (X − 1·centre)ᵀ (X − 1·centre) M, in one pass over dense rows if M is narrow. */
KsDense *ks_multiply_scatter(KsContext *context, const KsMatrix *data, const KsDense *centre,
                             const KsDense *by);

/* XᵀHX written out, for dense rows of up to about a thousand features. A cached stage. */
KsDense *ks_scatter_matrix(KsContext *context, const KsMatrix *data);

/* The sum of squares of the data less its column means. A cached stage. */
gboolean ks_total_scatter(KsContext *context, const KsMatrix *data, double *scatter);
