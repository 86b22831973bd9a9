/* Version 1 of workspaces and lessons, which named only the parameters that had been changed. */
#pragma once

#include "engine/methods/registry.h"

/* The spec that draws what `given` drew in version 1. */
KsSpec ks_version_1_migrate(const KsSpec *given);

/* What a version 1 view without panels showed. Returns how many specs it wrote. */
gsize ks_version_1_first_view(const KsShape *shape, KsSpec specs[KS_FIRST_VIEW_PANELS]);
