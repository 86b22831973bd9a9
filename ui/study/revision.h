/* Data that is edited while it is shown. Its rows are known by their names, not their places. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "ui/plot/positions.h"
#include "ui/plot/selection.h"

/* For each point of `to`, the same row's point in `from`, or -1; free it with g_free(). NULL unless
 * both come from one table in memory, which has changed. `from` may be NULL. */
gssize *ks_revision_match(const KsPrepared *from, const KsPrepared *to);

/* Where `count` matched points were. New ones are put at the others' centre, where they have no
 * say in an alignment. NULL if `positions` is. */
KsPositions *ks_revision_carry_positions(const KsPositions *positions, const gssize *matches,
                                         gsize count);

/* Those of `count` matched points that were selected. */
KsSelection *ks_revision_carry_selection(const KsSelection *selection, const gssize *matches,
                                         gsize count);
