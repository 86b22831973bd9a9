/* Every placer, by the name that a model file gives it. */
#pragma once

#include "engine/core/model.h"

/* NULL if there is none of that name. */
const KsPlacer *ks_placer_find(const char *name);
