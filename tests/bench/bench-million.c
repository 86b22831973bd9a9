/* UKDR on a million clustered rows, through a lane as in the window. */
#include "engine/runner/fit-task.h"
#include "tests/bench/bench.h"

#include <sys/resource.h>

typedef struct {
  GTimer *timer;
  double first_picture;
  KsScoredEmbedding *scored;
} Watch;

static void on_update(const KsUpdate *update, gpointer data) {
  Watch *watch = data;
  g_assert_no_error(update->error);
  if (update->result && !watch->scored)
    watch->first_picture = g_timer_elapsed(watch->timer, NULL);
  if (update->result)
    KS_SHARED_SET(watch->scored, update->result);
}

int main(void) {
  ks_bench_begin("UKDR, 1,000,000 × 50 in 20 clusters");
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){1000000, 0, 50, 20, 8, 1});
  g_autoptr(KsRunner) runner = ks_runner_new();
  g_autoptr(GTimer) timer = g_timer_new();
  Watch watch = {timer, 0, NULL};
  KsLane *lane = ks_lane_new(runner, FALSE, on_update, &watch);
  KsSpec spec = ks_test_spec("ukdr");
  ks_lane_fit(lane, problem, &spec, KS_FIT_FRESH, NULL, &ks_first_plane);
  while (!watch.scored || !watch.scored->embedding->finished)
    g_main_context_iteration(NULL, TRUE);
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  ks_bench_report_at_most("First picture, s", watch.first_picture, 5);
  ks_bench_report_at_most("Done, s", g_timer_elapsed(timer, NULL), 180);
  ks_bench_report_at_most("Peak memory, MB", (double)usage.ru_maxrss * 1024 / 1e6, 4000);
  ks_bench_report_at_most("Error, %", 100 * watch.scored->errors.training, 1);
  ks_lane_close(lane);
  ks_shared_unref(watch.scored);
  ks_runner_join(runner);
  return 0;
}
