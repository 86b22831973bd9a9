/* What the PCA family shares as methods: their axis names, state and models.
 * A method with a `supervision` parameter is supervised by that much; any other is not. */
#pragma once

#include "engine/routines/spectral/axes.h"
#include "engine/routines/spectral/kernel-landmarks.h"

/* The state of such a method. Without a kernel, axes->weights holds the loadings. */
typedef struct {
  KsAxes *axes;
  /* One of these two, or neither when the axes are linear. */
  KsKernelMatrix *kernel;
  KsLandmarks *landmarks;
  gboolean unit_rows;
  double linear_rate; /* Of a linear kernel that comes from distances, or else 0. */
} KsProjection;

/* Takes over `axes`, or fails if they are NULL, and makes them the fit's. The supervised ones are
 * named by `word` and their number. */
gboolean ks_projection_take_axes(KsFit *fit, KsAxes *axes, const char *word);

/* Fits linear axes. */
gboolean ks_projection_start_linear(KsFit *fit, KsForm form);

/* Fits axes in the space of the kernel of kernel-choice.h: through landmarks, with a note, if the
 * rows are many. */
gboolean ks_projection_start_kernel(KsFit *fit);

/* The same through this many landmarks, or exactly if none are drawn. */
gboolean ks_projection_start_landmarks(KsFit *fit, KsLandmarkCount count);

/* A method's `make_model` and `clear`. */
KsModel *ks_projection_make_model(KsFit *fit);
void ks_projection_clear(gpointer state);

/* The `peak_bytes` of a method that starts with ks_projection_start_kernel(). */
double ks_projection_peak_bytes(const KsSpec *spec, const KsShape *shape);
