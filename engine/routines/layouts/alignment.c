#include "engine/routines/layouts/alignment.h"

#include "engine/routines/layouts/attraction.h"

#include <math.h>

/* Adds to the moments, and gives −Σ KᵢⱼCᵢⱼ over i ≠ j with its gradient. */
static gboolean sum_pairs(KsContext *context, const KsAlignment *alignment, const KsDense *layout,
                          KsPairMoments *moments, double *value, KsDense *gradient) {
  const KsMatrix *values = alignment->input->values;
  if (!ks_matrix_is_sparse(values)) {
    *value = 0;
    g_autofree double *zeros = g_new0(double, layout->rows);
    return ks_repel(context, (KsRepulsion){alignment->output, zeros, values}, layout, value,
                    gradient, NULL) &&
           ks_pair_moments_add(context, alignment->output, layout, moments);
  }
  KsAttraction attraction = {alignment->output, values, FALSE, (float)alignment->core};
  *value = alignment->input->trace * (1 - attraction.core);
  KsAttracting *attracting = ks_attraction_begin(context, attraction, layout);
  gboolean has_moments = ks_pair_moments_add(context, alignment->output, layout, moments);
  return ks_attraction_finish(attracting, value, gradient) && has_moments;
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
  if (!sum_pairs(context, alignment, layout, &moments, &attraction, gradient))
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
