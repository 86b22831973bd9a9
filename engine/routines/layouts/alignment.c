#include "engine/routines/layouts/alignment.h"

#include "engine/routines/algebra/narrow.h"

#include <math.h>

#define CORE_RADIUS 0.5

/* −Σ KᵢⱼCᵢⱼ over i ≠ j. */
static gboolean attract(KsContext *context, const KsAlignment *alignment, const KsDense *layout,
                        double *value, KsDense *gradient) {
  const KsMatrix *values = alignment->input->values;
  if (ks_matrix_is_sparse(values)) {
    *value = alignment->input->trace;
    return ks_attract(context, alignment->output, values, layout, value, gradient);
  }
  *value = 0;
  g_autofree double *zeros = g_new0(double, layout->rows);
  return ks_repel(context, (KsRepulsion){alignment->output, zeros, values}, layout, value, gradient,
                  NULL);
}

/* Adds core × Σ Kᵢⱼ exp(−d²/r²). */
static gboolean push_apart(KsContext *context, const KsAlignment *alignment, const KsDense *layout,
                           double *value, KsDense *gradient) {
  if (alignment->core == 0 || !ks_matrix_is_sparse(alignment->input->values))
    return TRUE;
  g_autoptr(KsDense) wide = ks_dense_copy(layout);
  ks_narrow_scale(wide, 1 / CORE_RADIUS);
  g_autoptr(KsDense) slope = ks_dense_new(layout->rows, layout->columns);
  double pull = alignment->input->trace;
  if (!ks_attract(context, KS_OUTPUT_GAUSSIAN, alignment->input->values, wide, &pull, slope))
    return FALSE;
  *value -= alignment->core * pull;
  for (gsize k = 0; k < layout->rows * layout->columns; k++)
    gradient->values[k] -= alignment->core / CORE_RADIUS * slope->values[k];
  return TRUE;
}

gboolean ks_alignment_evaluate(KsContext *context, const KsDense *layout, double *value,
                               KsDense *gradient, gpointer data) {
  const KsAlignment *alignment = data;
  double total = alignment->input->off_diagonal, attraction;
  *value = 0;
  if (total <= 0)
    return TRUE;
  g_autoptr(KsDense) plain = ks_dense_new(layout->rows, layout->columns);
  g_autoptr(KsDense) squared = ks_dense_new(layout->rows, layout->columns);
  KsPairMoments moments = {.gradients = {plain, squared}};
  if (!attract(context, alignment, layout, &attraction, gradient) ||
      !push_apart(context, alignment, layout, &attraction, gradient) ||
      !ks_pair_moments_add(context, alignment->output, layout, &moments))
    return FALSE;
  double rows = (double)layout->rows, pairs = rows * (rows - 1), mean = moments.sums[0] / pairs;
  double norm =
      sqrt(fmax(moments.sums[1] - mean * moments.sums[0], 0) + alignment->diagonal * rows);
  *value = (attraction / total + mean) / norm;
  for (gsize k = 0; k < layout->rows * layout->columns; k++) {
    double growth = (squared->values[k] / 2 - mean * plain->values[k]) / norm;
    gradient->values[k] =
        (gradient->values[k] / total + plain->values[k] / pairs - *value * growth) / norm;
  }
  return TRUE;
}
