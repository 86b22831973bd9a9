/* A large Cholesky factorisation, threaded and cancellable. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/dense.h"
#include "engine/core/matrix.h"

/* Overwrites the lower triangle of a dense positive definite A with L, where LLᵀ = A. */
gboolean ks_cholesky_factor(KsContext *context, KsMatrix *matrix);

/* The same in double precision. */
gboolean ks_cholesky_factor_doubles(KsContext *context, KsDense *matrix);

/* A⁻¹B, from a factor in single precision. */
KsDense *ks_cholesky_solve(KsContext *context, const KsMatrix *factor, const KsDense *right);

/* Overwrites a wide B with BA⁻¹ likewise. Columns beyond A's size are left alone. */
gboolean ks_cholesky_solve_rows(KsContext *context, const KsMatrix *factor, KsMatrix *rows);
