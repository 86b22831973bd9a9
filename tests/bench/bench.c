#include "tests/bench/bench.h"

#include "datasets/catalogue/catalogue.h"
#include "datasets/loading/load.h"
#include "datasets/preparation/prepare.h"
#include "engine/core/parallel.h"
#include "engine/core/simd.h"
#include "engine/core/sort.h"

#include <stdlib.h>

KsProblem *ks_bench_load(const char *name, double holdout) {
  if (!ks_catalogue_is_available(ks_catalogue_find(name))) {
    g_print("  Skipped: fetch the data with ./dev cli info %s, or set KERNELSCOPE_DATA.\n", name);
    exit(EXIT_SUCCESS);
  }
  g_auto(KsDataOptions) options = {.source = g_strdup(name), .holdout = holdout};
  g_autoptr(GError) error = NULL;
  g_autoptr(KsDataset) dataset = ks_dataset_load(&options, NULL, &error);
  g_assert_no_error(error);
  g_autoptr(KsPrepared) prepared = ks_prepare(dataset, &options, NULL, &error);
  g_assert_no_error(error);
  return ks_shared_ref(prepared->problem);
}

void ks_bench_begin(const char *title) {
  g_print("%s (%u cores, %s)\n", title, ks_parallel_count_threads(),
          ks_simd_level_name(ks_simd_get_level()));
}

double ks_bench_report(const char *what, double *seconds, gsize count) {
  ks_sort_doubles(seconds, count);
  g_print("  %-42s %8.2f ms  (median of %zu, %.2f to %.2f)\n", what, 1e3 * seconds[count / 2],
          count, 1e3 * seconds[0], 1e3 * seconds[count - 1]);
  return seconds[count / 2];
}

void ks_bench_require(KsContext *context, gboolean succeeded) {
  g_assert_no_error(context->error);
  g_assert_true(succeeded);
}

double ks_bench_time_fit(KsContext *context, const KsProblem *problem, const KsSpec *spec) {
  g_autoptr(GTimer) timer = g_timer_new();
  g_autoptr(KsEmbedding) embedding = ks_fit_run(context, problem, spec);
  ks_bench_require(context, embedding != NULL);
  return g_timer_elapsed(timer, NULL);
}

static void report_target(const char *what, double figure, const char *relation, double target,
                          gboolean is_met) {
  g_print("  %-42s %8.2f     (target %s %.4g: %s)\n", what, figure, relation, target,
          is_met ? "met" : "MISSED");
}

void ks_bench_report_at_least(const char *what, double figure, double target) {
  report_target(what, figure, "at least", target, figure >= target);
}

void ks_bench_report_at_most(const char *what, double figure, double target) {
  report_target(what, figure, "at most", target, figure <= target);
}
