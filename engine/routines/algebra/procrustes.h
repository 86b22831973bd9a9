/* The orthogonal Procrustes problem. */
#pragma once

#include "engine/core/dense.h"

/* Finds the shift and the turn or reflection that best lay `from` on `to`, which have the same rows
 * and any numbers of columns, and returns `rows` moved likewise. */
KsDense *ks_procrustes_carry(const KsDense *from, const KsDense *to, const KsDense *rows);
