/* Where an iterative method starts. */
#pragma once

#include "engine/core/fit.h"

/* The warm coordinates of a preview, or else the principal components. Each axis is centred with
 * deviation 1, and one that would be flat is filled with seeded noise. */
KsDense *ks_first_layout(KsFit *fit);
