/* Eigenvectors whose eigenvalues are too tiny and close for plain Lanczos. */
#pragma once

#include "engine/routines/algebra/eigen.h"

/* The `count` lowest eigenvectors, after the constant one, of a positive semidefinite matrix whose
 * rows sum to zero; or rows − 1 if that is fewer. It overwrites the matrix, in n³ time. */
KsDense *ks_shift_invert_lowest(KsContext *context, KsDense *matrix, gsize count);
