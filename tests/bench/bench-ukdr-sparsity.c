/* A move of UKDR's sparsity slider: the first new picture, and the cold refit on release. */
#include "tests/bench/bench.h"

#define PREVIEW_STEPS 3

static double time_first_picture(KsContext *context, const KsSnapshot *previous,
                                 const KsSpec *spec) {
  g_autoptr(GTimer) timer = g_timer_new();
  g_autoptr(KsFit) fit = ks_fit_start(context, previous->problem, spec, previous);
  ks_bench_require(context, fit != NULL);
  while (fit->steps < PREVIEW_STEPS && !fit->finished)
    ks_bench_require(context, ks_fit_step(fit));
  g_autoptr(KsSnapshot) snapshot = ks_fit_take_snapshot(fit);
  ks_bench_require(context, snapshot != NULL);
  return g_timer_elapsed(timer, NULL);
}

int main(void) {
  ks_bench_begin("UKDR on usps-2007 with random sparse features: a sparsity change");
  g_autoptr(KsProblem) problem = ks_bench_load("usps-2007", 0);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsSpec spec = ks_test_spec("ukdr:map=rsf");
  g_autoptr(KsSnapshot) previous = ks_fit_run(context, problem, &spec);
  ks_bench_require(context, previous != NULL);

  const double sparsities[] = {0.5, 0.6, 0.7, 0.82, 0.9};
  double pictures[G_N_ELEMENTS(sparsities)], settles[G_N_ELEMENTS(sparsities)];
  for (gsize i = 0; i < G_N_ELEMENTS(sparsities); i++) {
    ks_spec_set(&spec, "sparsity", sparsities[i]);
    pictures[i] = time_first_picture(context, previous, &spec);
    /* Another value, so that nothing which depends on the sparsity is cached. */
    ks_spec_set(&spec, "sparsity", sparsities[i] + 0.01);
    settles[i] = ks_bench_time_fit(context, problem, &spec);
  }
  ks_bench_report("First new picture (target: about 250 ms)", pictures, G_N_ELEMENTS(pictures));
  ks_bench_report("Settled (target: about 1000 ms)", settles, G_N_ELEMENTS(settles));
  return 0;
}
