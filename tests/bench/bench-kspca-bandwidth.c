/* A move of KSPCA's bandwidth slider, against solving the paper's eigenproblem as written. */
#include "tests/bench/bench.h"

#include "engine/core/parallel.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>

#define REFITS 51
#define SOLVES 3

/* K, with a small ridge so that LAPACK finds it positive definite. */
static KsDense *build_kernel(const KsMatrix *data, double sigma) {
  KsDense *kernel = ks_dense_new(data->rows, data->rows);
  for (gsize i = 0; i < data->rows; i++)
    for (gsize j = 0; j <= i; j++) {
      double distance = ks_row_squared_distance(ks_matrix_row(data, i), ks_matrix_row(data, j));
      ks_dense_row(kernel, i)[j] = ks_dense_row(kernel, j)[i] =
          exp(-distance / (sigma * sigma)) + (i == j ? 1e-8 : 0);
    }
  return kernel;
}

/* The upper triangle of KHLHK, with L = YYᵀ for one-hot classes Y. */
static KsDense *build_objective(const KsDense *kernel, const KsLabels *labels) {
  int rows = (int)kernel->rows, classes = (int)labels->class_count;
  g_autofree double *shares = g_new0(double, classes);
  for (int i = 0; i < rows; i++)
    shares[labels->classes[i]] += 1.0 / rows;
  g_autoptr(KsDense) centred = ks_dense_new(rows, classes);
  for (int i = 0; i < rows; i++)
    for (int c = 0; c < classes; c++)
      ks_dense_row(centred, i)[c] = (labels->classes[i] == c) - shares[c];
  g_autoptr(KsDense) product = ks_dense_new(rows, classes);
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, rows, classes, rows, 1, kernel->values,
              rows, centred->values, classes, 0, product->values, classes);
  KsDense *objective = ks_dense_new(rows, rows);
  cblas_dsyrk(CblasRowMajor, CblasUpper, CblasNoTrans, rows, classes, 1, product->values, classes,
              0, objective->values, rows);
  return objective;
}

/* LAPACK at its best: on every core, for two eigenvectors only, and with its matrices ready. */
static double time_dense_solve(const KsDense *objective, const KsDense *kernel) {
  int rows = (int)kernel->rows, found;
  g_autoptr(KsDense) a = ks_dense_copy(objective);
  g_autoptr(KsDense) b = ks_dense_copy(kernel);
  g_autoptr(KsDense) results = ks_dense_new(3, rows);
  g_autofree int *failures = g_new(int, rows);
  openblas_set_num_threads((int)ks_parallel_count_threads());
  g_autoptr(GTimer) timer = g_timer_new();
  int status = LAPACKE_dsygvx(LAPACK_COL_MAJOR, 1, 'V', 'I', 'L', rows, a->values, rows, b->values,
                              rows, 0, 0, rows - 1, rows, 0, &found, ks_dense_row(results, 0),
                              ks_dense_row(results, 1), rows, failures);
  g_timer_stop(timer);
  openblas_set_num_threads(1);
  g_assert_cmpint(status, ==, 0);
  return g_timer_elapsed(timer, NULL);
}

static double time_refits(const char *title, KsContext *context, const KsProblem *problem,
                          KsSpec spec) {
  double refits[REFITS];
  for (int i = 0; i < REFITS; i++) {
    ks_spec_set(&spec, "bandwidth", 0.2 * pow(10, (double)i / REFITS));
    refits[i] = ks_bench_time_fit(context, problem, &spec);
  }
  return ks_bench_report(title, refits, REFITS);
}

int main(void) {
  ks_bench_begin("KSPCA on usps-2007: a bandwidth change");
  g_autoptr(KsProblem) problem = ks_bench_load("usps-2007", 0);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsSpec spec = ks_test_spec("kspca:variant=paper");
  g_autoptr(KsEmbedding) first = ks_fit_run(context, problem, &spec);
  ks_bench_require(context, first != NULL);

  double solves[SOLVES];
  time_refits("The fair variant", context, problem, ks_test_spec("kspca"));
  double refit = time_refits("Refit, bandwidth 0.2 to 2", context, problem, spec);
  g_autoptr(KsDense) kernel = build_kernel(problem->train, ks_spec_get(&first->used, "sigma"));
  g_autoptr(KsDense) objective = build_objective(kernel, problem->train_labels);
  for (int i = 0; i < SOLVES; i++)
    solves[i] = time_dense_solve(objective, kernel);

  double solve = ks_bench_report("Dense generalized eigenproblem (dsygvx)", solves, SOLVES);
  g_print("  The refit is %.0f times as fast (target: 100).\n", solve / refit);
  return 0;
}
