/* What a fit with ordered axes tells the user about them. */
#pragma once

#include "engine/routines/spectral/label-kernel.h"

/* Sets the eigenvalues to zᵀMz/(n − 1) for each axis z: its variance, without supervision. */
void ks_fit_measure_axes(KsFit *fit, KsSupervision supervision);

/* Names the axes from `found` on as empty, and says why in a note. */
void ks_fit_note_empty_axes(KsFit *fit, gsize found);
