/* Time, peak memory and error on large data, each fit in a process of its own.
 * With arguments, it runs only the rows whose title, such as "pca, xor", starts with one of them or
 * whose data is one of them. */
#include "datasets/catalogue/catalogue.h"
#include "datasets/loading/load.h"
#include "datasets/preparation/prepare.h"
#include "engine/core/memory-budget.h"
#include "engine/scores/neighbour-error.h"
#include "tests/bench/bench.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_TIME_GROWTH 20
#define MOST_MEMORY_GROWTH 12
#define MOST_MEGABYTES 2000
#define TEXT_KSPCA_SECONDS 2
#define TEXT_KSPCA_MEGABYTES 400
/* Quick fits are repeated for this long, and the quickest counts. */
#define REPEAT_SECONDS 1

static const char *const methods[] = {"pca", "spca", "kspca", "kpca", "ukdr", "tsne", "umap"};

typedef struct {
  const char *data;
  gsize rows, fewer_rows; /* The second is 0 where growth is not measured. */
  gsize method_count;
} Trial;

static const Trial trials[] = {
    {"fashion-mnist", 70000, 7000, G_N_ELEMENTS(methods)},
    {"newsgroups-20", 18846, 0, G_N_ELEMENTS(methods)},
    {"xor", 1000000, 0, 3},
};

typedef struct {
  double seconds, error;
  /* Megabytes: the process's peak, the prepared rows, what the fit added, and its estimate. */
  double peak, data, fit, estimate;
} Result;

static double read_megabytes(const char *key) {
  g_autofree char *status = NULL;
  g_assert_true(g_file_get_contents("/proc/self/status", &status, NULL, NULL));
  const char *line = strstr(status, key);
  return line ? g_ascii_strtod(line + strlen(key), NULL) * 1024 / 1e6 : NAN;
}

static void reset_peak(void) {
  FILE *file = fopen("/proc/self/clear_refs", "w");
  g_assert_nonnull(file);
  int written = fputs("5", file), closed = fclose(file);
  g_assert_true(written >= 0 && closed == 0);
}

static Result measure(const char *method, const char *data, gsize rows) {
  g_auto(KsDataOptions) options = {.source = g_strdup(data), .sample = rows};
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsDataset) dataset = ks_dataset_load(&options, NULL, &context->error);
  g_autoptr(KsPrepared) prepared =
      dataset ? ks_prepare(dataset, &options, NULL, &context->error) : NULL;
  ks_bench_require(context, prepared != NULL);
  const KsProblem *problem = prepared->problem;
  KsSpec spec = ks_test_spec(method);
  double loading_peak = read_megabytes("VmHWM:"), before = read_megabytes("VmRSS:");
  reset_peak();

  g_autoptr(GTimer) timer = g_timer_new();
  g_autoptr(KsEmbedding) embedding = ks_fit_run(context, problem, &spec);
  double seconds = g_timer_elapsed(timer, NULL);
  KsErrors errors = KS_NO_ERRORS;
  ks_bench_require(context,
                   embedding && ks_score_errors(context, problem, embedding->coordinates, &errors));
  double peak = read_megabytes("VmHWM:");
  while (g_timer_elapsed(timer, NULL) < REPEAT_SECONDS) {
    g_autoptr(KsContext) fresh = ks_context_new(NULL);
    seconds = fmin(seconds, ks_bench_time_fit(fresh, problem, &spec));
  }
  return (Result){seconds,
                  100 * errors.training,
                  fmax(peak, loading_peak),
                  (double)ks_matrix_size(problem->train) / 1e6,
                  peak - before,
                  ks_fit_estimate_bytes(&spec, &problem->shape) / 1e6};
}

/* The parent starts no threads, so it may fork. */
static gboolean run_child(const char *method, const char *data, gsize rows, Result *result) {
  int ends[2];
  g_assert_no_errno(pipe(ends));
  pid_t child = fork();
  g_assert_cmpint(child, >=, 0);
  if (child == 0) {
    *result = measure(method, data, rows);
    _exit(write(ends[1], result, sizeof *result) == sizeof *result ? 0 : 1);
  }
  close(ends[1]);
  gboolean succeeded = read(ends[0], result, sizeof *result) == sizeof *result;
  close(ends[0]);
  waitpid(child, NULL, 0);
  if (succeeded)
    g_print("  %7zu rows %8.3f s  error %5.2f%%  peak %4.0f MB  (rows %.0f, fit %.0f, estimated "
            "%.0f)\n",
            rows, result->seconds, result->error, result->peak, result->data, result->fit,
            result->estimate);
  else
    g_print("  %7zu rows: FAILED\n", rows);
  return succeeded;
}

static gboolean run_trial(const char *method, const Trial *trial) {
  Result few = {0}, all;
  if ((trial->fewer_rows && !run_child(method, trial->data, trial->fewer_rows, &few)) ||
      !run_child(method, trial->data, trial->rows, &all))
    return FALSE;
  ks_bench_report_at_most("Peak memory, MB", all.peak, MOST_MEGABYTES);
  if (g_str_equal(method, "kspca") && g_str_equal(trial->data, "newsgroups-20")) {
    ks_bench_report_at_most("Seconds", all.seconds, TEXT_KSPCA_SECONDS);
    ks_bench_report_at_most("Peak memory, MB", all.peak, TEXT_KSPCA_MEGABYTES);
  }
  if (trial->fewer_rows) {
    ks_bench_report_at_most("Growth in time", all.seconds / few.seconds, MOST_TIME_GROWTH);
    /* Both processes load every row, which would hide the growth of their peaks. */
    ks_bench_report_at_most("Growth in memory, of the rows and the fit",
                            (all.data + all.fit) / (few.data + few.fit), MOST_MEMORY_GROWTH);
  }
  return TRUE;
}

static gboolean is_wanted(const char *title, const char *data, char **words) {
  for (char **word = words; *word; word++)
    if (g_str_has_prefix(title, *word) || g_str_equal(data, *word))
      return TRUE;
  return !*words;
}

int main(int argc, char **argv) {
  gboolean succeeded = TRUE;
  for (const Trial *trial = trials; trial < trials + G_N_ELEMENTS(trials); trial++)
    for (gsize i = 0; i < trial->method_count; i++) {
      g_autofree char *title = g_strdup_printf("%s, %s", methods[i], trial->data);
      if (!is_wanted(title, trial->data, argv + 1))
        continue;
      ks_bench_begin(title);
      if (ks_catalogue_is_available(ks_catalogue_find(trial->data)))
        succeeded &= run_trial(methods[i], trial);
      else
        g_print("  Skipped: ./dev cli info %s fetches the data, or says how to.\n", trial->data);
    }
  return !succeeded;
}
