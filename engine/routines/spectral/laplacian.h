/* The smoothest functions on a graph: the lowest eigenvectors of its Laplacian L = D − W. */
#pragma once

#include "engine/core/matrix.h"
#include "engine/routines/algebra/eigen.h"

typedef struct {
  gsize count;
  gboolean normalised; /* Solves Lv = λDv with vᵀDv = 1, in place of Lv = λv with vᵀv = 1. */
} KsLaplacianRequest;

/* The `count` lowest eigenpairs after the constant one, or rows − 1 if that is fewer, with values
 * RISING. `weights` is symmetric, positive, in one piece and without loops. A cached stage. */
KsEigen *ks_laplacian_get_lowest(KsContext *context, const KsMatrix *weights,
                                 KsLaplacianRequest request);
