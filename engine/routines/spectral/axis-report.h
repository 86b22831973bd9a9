/* What a fit with ordered axes tells the user about them. */
#pragma once

#include "engine/routines/spectral/label-kernel.h"

/* Sets the eigenvalues to zᵀMz/(n − 1) for each axis z: its variance, without supervision. */
void ks_fit_measure_axes(KsFit *fit, KsSupervision supervision);

/* Names the axes from `found` on as empty, and says why in a note. */
void ks_fit_note_empty_axes(KsFit *fit, gsize found);

/* Names the supervised axes by `word` and their number, the others before `found` as principal, and
 * the rest as empty. */
void ks_fit_name_shaped_axes(KsFit *fit, const char *word, gsize found);
