/* Rows that are identical. Nothing but their order could tell them apart. */
#pragma once

#include "engine/core/dense.h"
#include "engine/core/matrix.h"

/* For each row of `first` and then of `second`, the number of the earliest row that equals it,
 * which may be its own. `second` may be NULL. Returns NULL if no two rows are equal; free with
 * g_free(). */
guint32 *ks_copies_find(const KsMatrix *first, const KsMatrix *second);

/* Moves identical rows to one place: the mean of those among the first `counted` rows, or of them
 * all if none is. `copies` is from ks_copies_find(), and may be NULL. */
void ks_copies_gather(const guint32 *copies, gsize counted, KsDense *coordinates);
