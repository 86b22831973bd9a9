/* What the PCA family shares as methods: their parameters, axis names, state and placing.
 * A method with a `supervision` parameter is supervised by that much; any other is not. */
#pragma once

#include "engine/routines/axes.h"
#include "engine/routines/kernel-landmarks.h"

/* The state of such a method. Without a kernel, axes->weights holds the loadings: a row a feature.
 */
typedef struct {
  KsAxes *axes;
  /* One of these two, or neither when the axes are linear. */
  KsKernelMatrix *kernel;
  KsLandmarks *landmarks;
  gboolean unit_rows;
} KsProjection;

/* ks_projection_start_kernel() reads these four. */
extern const KsParameter ks_parameter_kernel, ks_parameter_kernel_bandwidth,
    ks_parameter_kernel_sigma, ks_parameter_kernel_degree;

/* The gaussian, laplacian or polynomial kernel that those parameters describe. */
gboolean ks_fit_describe_kernel(KsFit *fit, KsKernel *kernel);

/* Takes over `axes`, or fails if they are NULL, and makes them the fit's. The supervised ones are
 * named by `word` and their number. */
gboolean ks_projection_take_axes(KsFit *fit, KsAxes *axes, const char *word);

/* Sets the eigenvalues to zᵀMz/(n − 1) for each axis z: its variance, without supervision. */
void ks_fit_measure_axes(KsFit *fit, KsSupervision supervision);

/* Fits linear axes. */
gboolean ks_projection_start_linear(KsFit *fit, KsForm form);

/* Fits axes in the space of the kernel that the parameters describe: through landmarks, with a
 * note, if the rows are many. */
gboolean ks_projection_start_kernel(KsFit *fit);

/* The same through this many landmarks, or exactly if none are drawn. */
gboolean ks_projection_start_landmarks(KsFit *fit, KsLandmarkCount count);

/* A method's `kernel`, `place` and `clear`. */
KsDense *ks_projection_sample_kernel(KsFit *fit, KsChosen chosen);
gboolean ks_projection_place(KsFit *fit, const KsMatrix *rows, KsDense *out);
void ks_projection_clear(gpointer state);

/* Names the axes from `found` on as empty, and says why in a note. */
void ks_fit_note_empty_axes(KsFit *fit, gsize found);

/* The `peak_bytes` of a method that starts with ks_projection_start_kernel(). */
double ks_projection_peak_bytes(const KsSpec *spec, const KsShape *shape);
