#include "engine/routines/layouts/first-layout.h"

#include "engine/core/random.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/neighbours/graph.h"
#include "engine/routines/spectral/principal.h"

#include <math.h>

#define UNORDERED_ROWS 50000
#define SMOOTHING_STEPS 40
/* Patterns that a step of the walk shrinks below this share are removed. Smoothing much further
 * would lose the overall arrangement. */
#define KEPT_SHARE 0.99

static KsDense *copy_components(KsFit *fit) {
  gsize count = MIN(fit->dims, MIN(fit->data->columns, fit->data->rows - 1));
  g_autoptr(KsPrincipal) principal = ks_principal_get(fit->context, fit->data, count);
  if (!principal)
    return NULL;
  KsDense *layout = ks_dense_new(fit->data->rows, fit->dims);
  ks_narrow_set_columns(layout, 0, principal->scores);
  return layout;
}

static void standardise(KsDense *layout) {
  ks_narrow_centre(layout);
  for (gsize axis = 0; axis < layout->columns; axis++)
    ks_narrow_scale_column(layout, axis,
                           sqrt((double)layout->rows / ks_narrow_column_square(layout, axis)));
}

KsDense *ks_first_layout(KsFit *fit) {
  KsDense *layout = fit->warm ? ks_dense_copy(fit->warm) : copy_components(fit);
  if (!layout)
    return NULL;
  ks_narrow_centre(layout);
  for (gsize axis = 0; axis < fit->dims; axis++) {
    KsRandom random = ks_random_new(fit->seed, "first layout", axis);
    if (ks_narrow_column_square(layout, axis) == 0)
      for (gsize i = 0; i < layout->rows; i++)
        ks_dense_row(layout, i)[axis] = ks_random_normal(&random);
  }
  standardise(layout);
  return layout;
}

gboolean ks_first_layout_order(KsFit *fit, KsRowOrder **order) {
  if (fit->warm || fit->data->rows <= UNORDERED_ROWS)
    return TRUE;
  g_autoptr(KsDense) first = ks_first_layout(fit);
  *order = first ? ks_row_order_new(first) : NULL;
  return first != NULL;
}

/* Chebyshev's iteration, whose few steps do the work of many plain ones. */
KsDense *ks_layout_smooth(KsContext *context, const KsMatrix *graph, const KsDense *layout) {
  g_autofree double *degrees = g_new0(double, graph->rows);
  for (gsize i = 0; i < graph->rows; i++)
    for (gsize entry = graph->starts[i]; entry < graph->starts[i + 1]; entry++)
      degrees[i] += graph->values[entry];
  g_autoptr(KsDense) before = ks_shared_ref(layout), now = ks_shared_ref(layout);
  double stride = 1;
  for (int step = 0; step < SMOOTHING_STEPS; step++) {
    g_autoptr(KsDense) next = ks_graph_multiply(context, graph, now);
    if (!next)
      return NULL;
    for (gsize i = 0; i < next->rows; i++)
      for (gsize k = i * next->columns; k < (i + 1) * next->columns; k++)
        next->values[k] = stride * next->values[k] / degrees[i] + (1 - stride) * before->values[k];
    KS_SHARED_SET(before, now);
    KS_SHARED_SET(now, next);
    stride = 1 / (1 - KEPT_SHARE * KEPT_SHARE * (step ? stride : 2) / 4);
  }
  standardise(now);
  return g_steal_pointer(&now);
}
