#include "engine/theory/convergence.h"

#include "engine/core/random.h"
#include "engine/core/sort.h"
#include "engine/theory/quantile.h"

#include <math.h>

static void clear_convergence(gpointer data) {
  KsConvergence *convergence = data;
  ks_shared_unref(convergence->hsic);
  for (gsize i = 0; i < KS_CONVERGENCE_SIZES; i++)
    g_array_unref(convergence->estimates[i]);
}

KsConvergence *ks_convergence_new(KsContext *context, const KsHsic *hsic) {
  double whole;
  if (!ks_hsic_measure(context, hsic, NULL, &whole))
    return NULL;
  KsConvergence *convergence = ks_shared_new(sizeof *convergence, clear_convergence);
  *convergence = (KsConvergence){.hsic = ks_shared_ref(hsic),
                                 .truth = whole * pow(1 - 1 / (double)hsic->count, 2),
                                 .sizes = {10, 20, 50, 100, 200, 500, 1000, 2000, 5000}};
  for (gsize i = 0; i < KS_CONVERGENCE_SIZES; i++)
    convergence->estimates[i] = g_array_new(FALSE, FALSE, sizeof(double));
  return convergence;
}

gboolean ks_convergence_step(KsContext *context, KsConvergence *convergence) {
  const KsHsic *hsic = convergence->hsic;
  KsRandom random = ks_random_new(hsic->problem->seed, "hsic draw", convergence->estimates[0]->len);
  for (gsize i = 0; i < KS_CONVERGENCE_SIZES; i++) {
    g_autofree guint32 *copies = g_new0(guint32, hsic->count);
    for (gsize k = 0; k < (gsize)convergence->sizes[i]; k++)
      copies[ks_random_below(&random, (guint32)hsic->count)]++;
    double value;
    if (!ks_context_check(context) || !ks_hsic_measure_sample(context, hsic, copies, &value))
      return FALSE;
    g_array_append_val(convergence->estimates[i], value);
  }
  return TRUE;
}

KsSpread ks_convergence_get_spread(const KsConvergence *convergence, gsize index, double delta) {
  g_autoptr(GArray) copy = g_array_copy(convergence->estimates[index]);
  double *values = &g_array_index(copy, double, 0);
  ks_sort_doubles(values, copy->len);
  KsSpread spread = {.low = ks_quantile(values, copy->len, delta / 2),
                     .median = ks_quantile(values, copy->len, 0.5),
                     .high = ks_quantile(values, copy->len, 1 - delta / 2)};
  for (guint i = 0; i < copy->len; i++)
    values[i] = fabs(values[i] - convergence->truth);
  ks_sort_doubles(values, copy->len);
  spread.error = ks_quantile(values, copy->len, 1 - delta);
  return spread;
}
