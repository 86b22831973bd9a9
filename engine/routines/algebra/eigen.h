/* Eigenvectors of symmetric matrices, written out or known only by their products. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"

typedef struct {
  KsDense *values;  /* One row, falling. */
  KsDense *vectors; /* Orthonormal columns, signed by ks_column_sign(). */
} KsEigen;
KS_DEFINE_SHARED(KsEigen)

/* A symmetric matrix A of `size` rows. */
typedef struct {
  gsize size;
  /* Returns A V, or NULL with the context's error. */
  KsDense *(*multiply)(KsContext *context, gconstpointer data, const KsDense *vectors);
  gconstpointer data;
  double noise; /* Eigenvalues below this are rounding error, and are not refined. */
} KsOperator;

typedef struct {
  gsize count;
  double tolerance;     /* Of each residual, as a share of its eigenvalue. */
  const KsDense *start; /* Columns that roughly span the answer, or NULL. */
} KsEigenRequest;

/* Every eigenpair of a small matrix, of which the upper triangle is read. It cannot be cancelled,
 * so keep to a few hundred rows. */
KsEigen *ks_eigen_dense(KsContext *context, const KsDense *symmetric);

/* The `count` greatest eigenpairs, or `size` if that is fewer, by restarted block Lanczos. For the
 * least, pass cI − A. If they lie too close to tell apart in a thousand products, the best vectors
 * so far are returned. */
KsEigen *ks_eigen_leading(KsContext *context, const KsOperator *matrix, KsEigenRequest request);

/* 1 or −1: the sign of a column's sum of cubes or, if it is symmetric, of its first large entry. */
double ks_column_sign(const KsDense *dense, gsize column);
