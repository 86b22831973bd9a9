/* The means of the data's columns, and its scatter around them. Each is a cached stage. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/matrix.h"

/* The column means, as one row. */
KsDense *ks_column_means(KsContext *context, const KsMatrix *data);

/* XᵀHX written out, for up to a few thousand features. */
KsDense *ks_scatter_matrix(KsContext *context, const KsMatrix *data);

/* The sum of squares of the data less its column means. */
gboolean ks_total_scatter(KsContext *context, const KsMatrix *data, double *scatter);

/* For rows that are known by their distances: the mean squared one from a row to those of `train`.
 */
double ks_mean_squared_distance(const KsMatrix *rows, gsize row, const KsMatrix *train);
