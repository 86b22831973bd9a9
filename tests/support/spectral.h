/* Matrices in each form, and how far two results differ. */
#pragma once

#include "engine/core/dense.h"
#include "engine/core/matrix.h"

/* A dense matrix without its zeros. */
KsMatrix *ks_test_sparse_copy(const KsMatrix *dense);

/* A matrix of either kind in double precision. */
KsDense *ks_test_to_dense(const KsMatrix *matrix);

/* The greatest distance between matching columns, as a share of the expected column's length. */
double ks_test_difference(const KsDense *actual, const KsDense *expected);

/* Replaces K by HKH. */
void ks_test_centre_both_ways(KsDense *kernel);
