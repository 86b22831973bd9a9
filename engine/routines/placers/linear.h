/* Models whose coordinates are linear in the features. */
#pragma once

#include "engine/core/model.h"

extern const KsPlacer ks_placer_linear;

/* Places a row x at (x − centre) · weights, after bringing x to unit length if `unit_rows`. */
KsModel *ks_linear_model_new(const KsDense *centre, const KsDense *weights, gboolean unit_rows);
