/* A change of UKDR's sparsity, sent to the engine thread as a panel sends it. */
#include "engine/runner/fit-task.h"
#include "tests/bench/bench.h"

typedef struct {
  KsEmbedding *shown;
  GTimer *timer;
  double first_picture, last_picture;
  gboolean busy;
} Panel;

static void receive(const KsUpdate *update, gpointer data) {
  Panel *panel = data;
  g_assert_no_error(update->error);
  panel->busy = update->busy;
  const KsScoredEmbedding *scored = update->result;
  if (!scored)
    return;
  ks_shared_unref(panel->shown);
  panel->shown = ks_shared_ref(scored->embedding);
  panel->last_picture = g_timer_elapsed(panel->timer, NULL);
  panel->first_picture = MIN(panel->first_picture, panel->last_picture);
}

static void fit_and_wait(KsLane *lane, Panel *panel, const KsProblem *problem, const KsSpec *spec,
                         KsFitMode mode) {
  panel->first_picture = G_MAXDOUBLE;
  panel->busy = TRUE;
  g_timer_start(panel->timer);
  ks_lane_fit(lane, problem, spec, mode, panel->shown, &ks_first_plane);
  while (panel->busy)
    g_main_context_iteration(NULL, TRUE);
  g_assert_true(panel->shown->finished && ks_spec_equal(&panel->shown->spec, spec));
}

int main(void) {
  ks_bench_begin("UKDR on usps-2007 with random sparse features: a sparsity change");
  g_autoptr(KsProblem) problem = ks_bench_load("usps-2007", 0);
  g_autoptr(KsRunner) runner = ks_runner_new();
  g_autoptr(GTimer) timer = g_timer_new();
  Panel panel = {.timer = timer};
  KsLane *lane = ks_lane_new(runner, FALSE, receive, &panel);
  KsSpec spec = ks_test_spec("ukdr:map=rsf");
  fit_and_wait(lane, &panel, problem, &spec, KS_FIT_FRESH);

  /* Each value is new, so that nothing which depends on the sparsity is cached. */
  const double sparsities[] = {0.5, 0.6, 0.7, 0.82, 0.9};
  double pictures[G_N_ELEMENTS(sparsities)], settles[G_N_ELEMENTS(sparsities)];
  for (gsize i = 0; i < G_N_ELEMENTS(sparsities); i++) {
    ks_spec_set(&spec, "sparsity", sparsities[i]);
    fit_and_wait(lane, &panel, problem, &spec, KS_FIT_SETTLE);
    pictures[i] = panel.first_picture;
    settles[i] = panel.last_picture;
  }
  ks_bench_report("First new picture (target: about 250 ms)", pictures, G_N_ELEMENTS(pictures));
  ks_bench_report("Settled (target: about 1000 ms)", settles, G_N_ELEMENTS(settles));
  ks_lane_close(lane);
  ks_runner_join(runner);
  ks_shared_unref(panel.shown);
  return 0;
}
