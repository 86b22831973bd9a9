/* Methods beside scikit-learn, NumPy, openTSNE and umap-learn, from data already in memory.
 * With arguments, it runs only the rows whose title holds one of them. */
#include "datasets/catalogue/catalogue.h"
#include "engine/core/cache.h"
#include "engine/routines/neighbours/distances.h"
#include "engine/scores/neighbour-error.h"
#include "tests/bench/bench.h"
#include "tests/bench/peer.h"

#include <cblas.h>
#include <glib/gstdio.h>

/* In points of error, by which equal pictures may differ. */
#define ROUNDING_ERROR 0.05
/* A run of a second is noisier than a peer's of a minute. */
#define OUR_FEWEST_RUNS 3

typedef struct {
  const char *title, *data, *method;
  const char *peer, *peer_function;
  int runs;
  double ratio;    /* The target, at an error no worse than the peer's. */
  gboolean cached; /* The stages of an earlier fit are kept, as when a slider moves. */
} Row;

static const Row rows[] = {
    {"KSPCA bandwidth change", "usps-9298", "kspca:variant=paper", "NumPy", "kspca_bandwidth", 9, 8,
     TRUE},
    {"Kernel PCA", "usps-9298", "kpca", "scikit-learn", "kpca", 3, 4, FALSE},
    {"PCA", "fashion-mnist", "pca", "scikit-learn", "pca", 5, 1, FALSE},
    {"t-SNE", "usps-2007", "tsne", "openTSNE", "tsne", 1, 6, FALSE},
    {"t-SNE", "usps-9298", "tsne", "openTSNE", "tsne", 1, 45, FALSE},
    {"UKDR", "usps-9298", "ukdr", "openTSNE", "tsne", 1, 45, FALSE},
    {"t-SNE", "fashion-mnist", "tsne", "openTSNE", "tsne_after_pca", 1, 15, FALSE},
    {"UKDR", "fashion-mnist", "ukdr", "openTSNE", "tsne_after_pca", 1, 15, FALSE},
    {"UMAP", "fashion-mnist", "umap", "umap-learn", "umap", 1, 10, FALSE},
};

typedef struct {
  double seconds, error;
} Result;

static Result run_peer(const Row *row, const KsProblem *problem) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsSpec spec = ks_test_spec(row->method);
  double median = 1, bandwidth = 1;
  if (ks_spec_find(&spec, "bandwidth")) {
    bandwidth = ks_spec_get(&spec, "bandwidth");
    ks_bench_require(context, ks_median_distance(context, problem->train, problem->seed, &median));
  }
  g_autofree char *data =
      ks_peer_write_temporary(problem->train->values, ks_matrix_size(problem->train));
  g_autofree char *labels =
      ks_peer_write_temporary(problem->labels->classes, problem->labels->count * sizeof(gint32));
  g_autofree char *sigma = g_strdup_printf("%.17g", bandwidth * median);
  g_autofree char *runs = g_strdup_printf("%d", row->runs);
  double figures[2];
  ks_peer_run("peer_methods.py",
              (const char *const[]){row->peer_function, data, labels, sigma, runs, NULL}, figures,
              2);
  g_unlink(data);
  g_unlink(labels);
  return (Result){figures[0], 100 * figures[1]};
}

static Result run_ours(const Row *row, const KsProblem *problem) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsSpec spec = ks_test_spec(row->method);
  int runs = MAX(row->runs, OUR_FEWEST_RUNS);
  g_autofree double *seconds = g_new(double, runs);
  g_autoptr(KsEmbedding) embedding = row->cached ? ks_fit_run(context, problem, &spec) : NULL;
  for (int run = 0; run < runs; run++) {
    if (!row->cached)
      ks_cache_clear(context->cache);
    g_clear_pointer(&embedding, ks_shared_unref);
    g_autoptr(GTimer) timer = g_timer_new();
    embedding = ks_fit_run(context, problem, &spec);
    seconds[run] = g_timer_elapsed(timer, NULL);
    ks_bench_require(context, embedding != NULL);
  }
  KsErrors errors;
  ks_bench_require(context, ks_score_errors(context, problem, embedding->coordinates, &errors));
  return (Result){ks_bench_report("Kernelscope", seconds, runs), 100 * errors.training};
}

static gboolean is_wanted(const char *title, char **words) {
  for (char **word = words; *word; word++)
    if (strstr(title, *word))
      return TRUE;
  return !*words;
}

int main(int argc, char **argv) {
  /* The peers' own OpenBLAS must use the kernels that ours does. */
  g_setenv("OPENBLAS_CORETYPE", openblas_get_corename(), FALSE);
  const Row *measured = NULL;
  Result peer = {0};
  for (const Row *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
    g_autofree char *title = g_strdup_printf("%s, %s", row->title, row->data);
    if (!is_wanted(title, argv + 1))
      continue;
    ks_bench_begin(title);
    if (!ks_catalogue_is_available(ks_catalogue_find(row->data))) {
      g_print("  Skipped: ./dev cli info %s fetches the data, or says how to.\n", row->data);
      continue;
    }
    g_autoptr(KsProblem) problem = ks_bench_load(row->data, 0);
    Result ours = run_ours(row, problem);
    if (!measured || !g_str_equal(measured->data, row->data) ||
        !g_str_equal(measured->peer_function, row->peer_function))
      peer = run_peer(row, problem);
    measured = row;
    g_print("  %-42s %8.2f ms\n", row->peer, 1e3 * peer.seconds);
    ks_peer_report(row->peer, peer.seconds, ours.seconds, row->ratio);
    g_print("  %-42s %8.2f\n", "Their error, %", peer.error);
    ks_bench_report_at_most("Our error, %", ours.error, peer.error + ROUNDING_ERROR);
  }
  return 0;
}
