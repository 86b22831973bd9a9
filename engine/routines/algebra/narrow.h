/* Arithmetic on narrow matrices, quick enough to need neither threads nor cancelling. */
#pragma once

#include "engine/core/dense.h"

/* I. */
KsDense *ks_narrow_identity(gsize size);

/* A B. */
KsDense *ks_narrow_product(const KsDense *a, const KsDense *b);

/* Aᵀ B. */
KsDense *ks_narrow_inner(const KsDense *a, const KsDense *b);

/* Adds factor · A B to `sum`. */
void ks_narrow_add_product(KsDense *sum, double factor, const KsDense *a, const KsDense *b);

/* Subtracts A Bᵀ V from `from`. */
void ks_narrow_deflate(KsDense *from, const KsDense *a, const KsDense *b, const KsDense *v);

/* The column means, as one row. */
KsDense *ks_narrow_means(const KsDense *dense);

/* Subtracts one row from every row. */
void ks_narrow_subtract(KsDense *dense, const KsDense *row);

/* Subtracts the column means. */
void ks_narrow_centre(KsDense *dense);

/* A column's sum of squares. */
double ks_narrow_column_square(const KsDense *dense, gsize column);

/* Multiplies every value, or one column, by a factor. */
void ks_narrow_scale(KsDense *dense, double factor);
void ks_narrow_scale_column(KsDense *dense, gsize column, double factor);

/* A copy of `count` columns from `first`. */
KsDense *ks_narrow_columns(const KsDense *dense, gsize first, gsize count);

/* Writes `columns` over those of `dense` from `first`. */
void ks_narrow_set_columns(KsDense *dense, gsize first, const KsDense *columns);
