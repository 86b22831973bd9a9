/* From an .h5ad file of counts to a finished UMAP, beside Scanpy. */
#include "datasets/loading/load.h"
#include "datasets/preparation/prepare.h"
#include "engine/scores/neighbour-error.h"
#include "tests/bench/bench.h"
#include "tests/bench/peer.h"

#include <cblas.h>
#include <glib/gstdio.h>
#include <sys/resource.h>

#define MEGABYTE 1e6

int main(void) {
  g_setenv("OPENBLAS_CORETYPE", openblas_get_corename(), FALSE);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  ks_bench_begin("UMAP of 100,000 simulated cells × 20,000 genes, from an .h5ad file");
  g_autofree char *path = NULL;
  g_assert_true(g_close(g_file_open_tmp("kernelscope-XXXXXX.h5ad", &path, NULL), NULL));
  double density, peer[3];
  ks_peer_run("peer_cells.py", (const char *const[]){"write", path, NULL}, &density, 1);
  g_print("  %-42s %8.2f\n", "Counts that are not zero, %", 100 * density);

  g_autoptr(GTimer) timer = g_timer_new();
  KsDataOptions options = {.source = path};
  g_autoptr(KsDataset) dataset = ks_dataset_load(&options, context, &context->error);
  ks_bench_report("Read, so far", (double[]){g_timer_elapsed(timer, NULL)}, 1);
  g_autoptr(KsPrepared) prepared =
      dataset ? ks_prepare(dataset, &options, context, &context->error) : NULL;
  ks_bench_report("Prepared, so far", (double[]){g_timer_elapsed(timer, NULL)}, 1);
  KsSpec spec = ks_test_spec("umap");
  g_autoptr(KsEmbedding) embedding =
      prepared ? ks_fit_run(context, prepared->problem, &spec) : NULL;
  double seconds = ks_bench_report("Kernelscope", (double[]){g_timer_elapsed(timer, NULL)}, 1);
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  KsErrors errors = KS_NO_ERRORS;
  ks_bench_require(context, embedding && ks_score_errors(context, embedding->problem,
                                                         embedding->coordinates, &errors));

  ks_peer_run("peer_cells.py", (const char *const[]){"umap", path, NULL}, peer, 3);
  g_unlink(path);
  ks_bench_report("Scanpy", peer, 1);
  ks_peer_report("Scanpy", peer[0], seconds, 4);
  ks_bench_report_at_most("Peak memory against Scanpy’s, MB",
                          1024.0 * (double)usage.ru_maxrss / MEGABYTE, peer[1] / MEGABYTE);
  ks_bench_report_at_most("Error against Scanpy’s and 0.5, %", 100 * errors.training,
                          100 * peer[2] + 0.5);
  return 0;
}
