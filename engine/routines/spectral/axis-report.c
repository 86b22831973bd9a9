#include "engine/routines/spectral/axis-report.h"

#include "engine/routines/algebra/narrow.h"

void ks_fit_measure_axes(KsFit *fit, KsSupervision supervision) {
  g_autoptr(KsDense) image = ks_supervision_apply(supervision, 0.5, fit->coordinates);
  g_autoptr(KsDense) values = ks_dense_new(1, fit->dims);
  for (gsize axis = 0; axis < fit->dims; axis++)
    values->values[axis] = ks_narrow_column_square(image, axis) / (double)(image->rows - 1);
  KS_SHARED_SET(fit->eigenvalues, values);
}

void ks_fit_note_empty_axes(KsFit *fit, gsize found) {
  for (gsize axis = found; axis < fit->dims; axis++)
    ks_fit_name_axis(fit, axis, "Empty");
  if (found == 0)
    ks_fit_note(fit, "The rows all look alike to this kernel, so every axis is zero.");
  else if (found < fit->dims)
    ks_fit_note(fit, "The rows vary in only %zu %s, so further axes are zero.", found,
                found == 1 ? "direction" : "directions");
}

void ks_fit_name_shaped_axes(KsFit *fit, const char *word, gsize found) {
  gsize supervised = fit->supervised_axes;
  for (gsize axis = 0; axis < found; axis++)
    if (axis < supervised)
      ks_fit_name_axis(fit, axis, "%s %zu", word, axis + 1);
    else if (found - supervised == 1)
      ks_fit_name_axis(fit, axis, "Principal (unsupervised)");
    else
      ks_fit_name_axis(fit, axis, "Principal %zu (unsupervised)", axis - supervised + 1);
  ks_fit_note_empty_axes(fit, found);
}
