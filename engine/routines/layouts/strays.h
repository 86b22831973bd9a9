/* Rows that an optimiser has thrown far out. A long step can do that to a row with weak ties, and a
 * long-tailed kernel then pulls too faintly to bring it back. */
#pragma once

#include "engine/core/dense.h"
#include "engine/core/matrix.h"

/* Moves each row that lies well outside the rest, and far from the rows that `graph` ties it to,
 * beside the one of them with the strongest tie. Returns whether there was any. */
gboolean ks_strays_recall(const KsMatrix *graph, KsDense *layout);
