/* Rows of length 1, among which inner products are cosines. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/matrix.h"

/* The data with each row scaled to length 1; a row of zeros stays so. A cached stage. */
KsMatrix *ks_unit_rows_get(KsContext *context, const KsMatrix *data);
