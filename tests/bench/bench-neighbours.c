/* The time and recall of the neighbour search. Without arguments, it runs beside its peers.
 *
 * Usage: bench-neighbours [DATA [COUNT [HOLDOUT]]], where DATA may be ROWSxFEATURES of noise. */
#include "engine/core/random.h"
#include "engine/routines/neighbours/distances.h"
#include "engine/routines/neighbours/neighbours.h"
#include "engine/routines/neighbours/placement.h"
#include "tests/bench/bench.h"
#include "tests/bench/peer.h"
#include "tests/support/gradients.h"

#include <glib/gstdio.h>
#include <time.h>

#define CHECKED_ROWS 500
#define NEAREST 10

static KsProblem *load(const char *name, double holdout) {
  if (!g_ascii_isdigit(*name))
    return ks_bench_load(name, holdout);
  char *end;
  gsize rows = g_ascii_strtoull(name, &end, 10);
  gsize features = *end ? g_ascii_strtoull(end + 1, NULL, 10) : 0;
  return ks_test_blobs((KsBlobs){rows, (gsize)(holdout * (double)rows), MAX(features, 1), 1, 0, 1});
}

/* Prints the recall of rows that had no part in choosing the effort, against an exact search. */
static void check(KsContext *context, const KsMatrix *rows, const KsMatrix *train,
                  const KsNeighbours *found) {
  KsRandom random = ks_random_new(1, "benchmark", 0);
  gsize checked = MIN(CHECKED_ROWS, rows->rows), own = rows == train;
  g_autofree guint32 *listed = ks_random_sample(&random, rows->rows, checked);
  g_autoptr(KsMatrix) sample = ks_matrix_select_rows(rows, listed, checked);
  g_autoptr(KsNeighbours) truth =
      ks_neighbours_get(context, sample, train, KS_METRIC_EUCLIDEAN, found->count + own);
  ks_bench_require(context, truth != NULL);
  const gsize counts[] = {MIN(NEAREST, found->count), found->count};
  for (gsize c = 0; c < G_N_ELEMENTS(counts); c++) {
    gsize hits = 0;
    for (gsize i = 0; i < checked; i++)
      for (gsize k = 0; k < counts[c]; k++)
        hits += ks_neighbours_of(found, listed[i])[k].squared_distance <=
                1.0001F * ks_neighbours_of(truth, i)[counts[c] - 1 + own].squared_distance;
    g_print("  recall of the nearest %zu: %.3f\n", counts[c],
            (double)hits / (double)(checked * counts[c]));
  }
}

static double time_search(KsContext *context, const KsMatrix *rows, const KsMatrix *train,
                          gsize count) {
  g_autoptr(GTimer) timer = g_timer_new();
  clock_t start = clock();
  g_autoptr(KsNeighbours) found =
      ks_neighbours_get(context, rows, train, KS_METRIC_EUCLIDEAN, count);
  ks_bench_require(context, found != NULL);
  double seconds = g_timer_elapsed(timer, NULL);
  g_print("%zu neighbours of %zu rows among %zu: %.2f s (%.2f s of processor time), %s %.3f\n",
          count, rows->rows, train->rows, seconds, (double)(clock() - start) / CLOCKS_PER_SEC,
          found->approximate ? "stated recall" : "exact, recall", found->recall);
  if (found->approximate)
    check(context, rows, train, found);
  return seconds;
}

static void compare_with_peers(const KsMatrix *rows, gsize count, double seconds) {
  g_autofree char *path = ks_peer_write_temporary(rows->values, ks_matrix_size(rows));
  g_autofree char *columns = g_strdup_printf("%zu", rows->columns);
  g_autofree char *wanted = g_strdup_printf("%zu", count);
  double peers[2];
  ks_peer_run("peer_neighbours.py", (const char *const[]){path, columns, wanted, NULL}, peers, 2);
  g_unlink(path);
  g_print("  PyNNDescent %.2f s, FAISS %.2f s\n", peers[0], peers[1]);
  ks_peer_report("the quicker", MIN(peers[0], peers[1]), seconds, 2);
}

static void time_placement(KsContext *context, const KsProblem *problem) {
  g_autoptr(KsDense) positions = ks_test_normal(problem->train->rows, 2, 1, 0);
  g_autoptr(KsDense) out = ks_dense_new(problem->test->rows, 2);
  double seconds[9];
  for (gsize scored = 0; scored < G_N_ELEMENTS(seconds); scored++) {
    clock_t start = clock();
    ks_bench_require(context, ks_place_by_neighbours(context, problem->test, problem->train,
                                                     KS_METRIC_EUCLIDEAN, positions, out));
    seconds[scored] = (double)(clock() - start) / CLOCKS_PER_SEC;
  }
  ks_bench_report("Placing held-out rows, processor time", seconds, G_N_ELEMENTS(seconds));
}

int main(int argc, char **argv) {
  ks_bench_begin("Nearest neighbours");
  g_autoptr(KsProblem) problem =
      load(argc > 1 ? argv[1] : "fashion-mnist", argc > 3 ? g_ascii_strtod(argv[3], NULL) : 0);
  gsize count = argc > 2 ? g_ascii_strtoull(argv[2], NULL, 10) : 15;
  g_autoptr(KsContext) context = ks_context_new(NULL);
  double seconds = time_search(context, problem->train, problem->train, MAX(count, 1));
  if (argc == 1)
    compare_with_peers(problem->train, count, seconds);
  if (problem->test->rows) {
    time_search(context, problem->test, problem->train, NEAREST);
    time_placement(context, problem);
  }
  clock_t start = clock();
  double median;
  ks_bench_require(context, ks_median_distance(context, problem->train, 0, &median));
  g_print("Median distance %.5g: %.3f s of processor time\n", median,
          (double)(clock() - start) / CLOCKS_PER_SEC);
  return 0;
}
