/* The means of the data's columns, and its scatter around them. Each is a cached stage. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/matrix.h"

/* The column means, as one row. */
KsDense *ks_column_means(KsContext *context, const KsMatrix *data);

/* XᵀHX written out, for dense rows of up to about a thousand features. */
KsDense *ks_scatter_matrix(KsContext *context, const KsMatrix *data);

/* The sum of squares of the data less its column means. */
gboolean ks_total_scatter(KsContext *context, const KsMatrix *data, double *scatter);
