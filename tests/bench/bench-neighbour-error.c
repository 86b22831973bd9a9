/* The nearest-neighbour error, which is worked out for every frame. */
#include "engine/scores/neighbour-error.h"
#include "tests/bench/bench.h"

#define REPEATS 21

static void time_errors(const char *what, gsize rows, gboolean finished) {
  g_autoptr(KsProblem) problem =
      ks_test_blobs((KsBlobs){.rows = rows, .features = 2, .classes = 10, .separation = 3});
  g_autoptr(KsDense) plot = ks_dense_new(rows, 2);
  for (gsize i = 0; i < 2 * rows; i++)
    plot->values[i] = problem->train->values[i];
  KsEmbedding embedding = {.problem = problem, .coordinates = plot, .finished = finished};
  g_autoptr(KsContext) context = ks_context_new(NULL);
  double seconds[REPEATS];
  for (int i = 0; i < REPEATS; i++) {
    g_autoptr(GTimer) timer = g_timer_new();
    KsErrors errors;
    ks_bench_require(context, ks_estimate_plane_errors(context, &embedding, NULL, &errors));
    seconds[i] = g_timer_elapsed(timer, NULL);
  }
  ks_bench_report(what, seconds, REPEATS);
}

int main(void) {
  ks_bench_begin("Nearest-neighbour error of ten blobs in the plane");
  time_errors("2,000 points", 2000, TRUE);
  time_errors("100,000 points", 100000, TRUE);
  time_errors("70,000 points, preview (estimated)", 70000, FALSE);
  time_errors("1,000,000 points, preview (estimated)", 1000000, FALSE);
  time_errors("1,000,000 points (estimated)", 1000000, TRUE);
  return 0;
}
