#include "engine/core/random.h"
#include "engine/routines/neighbours/distances.h"
#include "engine/theory/bound.h"
#include "engine/theory/objective.h"
#include "tests/support/problems.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>

static double find_gap(KsBoundCase bound, double delta) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsDense) gaps = ks_bound_get_gaps(context, bound);
  return ks_bound_quantile(gaps, delta);
}

/* From NumPy, with every row written out. Both sides are quantiles of only 200 draws. */
static void test_table(void) {
  static const struct {
    KsBoundCase bound;
    double gap;
  } known[] = {
      {{20, .samples = 10}, 0.050},
      {{20, .samples = 100}, 0.0068},
      {{20, .samples = 1000}, 0.00073},
      {{2000, .samples = 10}, 0.042},
      {{2000, .samples = 100}, 0.0049},
      {{2000, .samples = 1000}, 0.00051},
      {{20, .samples = 1000, KS_NOISE_NORMAL}, 0.014},
      {{2000, .samples = 1000, KS_NOISE_NORMAL}, 0.084},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(known); i++)
    g_assert_cmpfloat_with_epsilon(find_gap(known[i].bound, 0.05) / known[i].gap, 1, 0.15);
}

/* With many rows, the gap is near 0.49·χ²(d − 1)/m times the variance of a coordinate of u. */
static void test_low_dimensions(void) {
  g_assert_cmpfloat(find_gap((KsBoundCase){1, .samples = 50}, 0.05), ==, 0);
  for (gsize dimension = 2; dimension <= 5; dimension++) {
    double mean = 0, d = (double)dimension;
    for (gsize draw = 0; draw < 4000; draw++)
      mean += ks_bound_draw((KsBoundCase){dimension, .samples = 300}, draw, NULL) / 4000;
    g_assert_cmpfloat_with_epsilon(mean / (0.49 * (d - 1) / d / 300), 1, 0.08);
  }
}

/* A random unit vector off e₁, and orthogonal to the unit vector `other`, which may be zero. */
static void draw_direction(KsRandom *random, const double *other, double *out, int dimension) {
  for (int j = 0; j < dimension; j++)
    out[j] = j ? ks_random_normal(random) : 0;
  cblas_daxpy(dimension, -cblas_ddot(dimension, out, 1, other, 1), other, 1, out, 1);
  cblas_dscal(dimension, 1 / cblas_dnrm2(dimension, out, 1), out, 1);
}

static KsProblem *write_out(KsBoundCase bound, const KsBoundRow *rows) {
  int d = (int)bound.dimension;
  g_autoptr(KsMatrix) data = ks_matrix_new(bound.samples, bound.dimension);
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_NUMBER, bound.samples, 0);
  g_autofree double *sum = g_new0(double, d), *towards = g_new0(double, d),
                    *across = g_new0(double, d);
  KsRandom random = ks_random_new(1, "directions", 0);
  double mean = 0;
  for (gsize i = 0; i < bound.samples; i++)
    mean += rows[i].label / (double)bound.samples;
  draw_direction(&random, sum, towards, d);
  for (gsize i = 0; i < bound.samples; i++) {
    labels->numbers[i] = rows[i].label;
    draw_direction(&random, towards, across, d);
    double norm = 0;
    for (int j = 0; j < d; j++) {
      double u = j ? rows[i].towards * towards[j] + rows[i].across * across[j] : rows[i].along;
      data->values[i * d + j] = (float)((j ? 0 : 0.3 * rows[i].label) + 0.7 * u);
      sum[j] += j ? (rows[i].label - mean) * u : 0;
      norm += u * u;
    }
    if (bound.noise == KS_NOISE_SPHERE)
      g_assert_cmpfloat_with_epsilon(norm, 1, 1e-9);
    cblas_dcopy(d, sum, 1, towards, 1);
    cblas_dscal(d, 1 / cblas_dnrm2(d, sum, 1), towards, 1);
  }
  return ks_problem_new(data, NULL, labels, 0);
}

static void test_spca_agrees(void) {
  static const KsBoundCase cases[] = {{3, .samples = 25},
                                      {20, .samples = 100},
                                      {500, .samples = 30},
                                      {40, 200, KS_NOISE_NORMAL, 7}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree KsBoundRow *rows = g_new(KsBoundRow, cases[i].samples);
    double gap = ks_bound_draw(cases[i], i, rows);
    g_autoptr(KsProblem) problem = write_out(cases[i], rows);
    g_autoptr(KsEmbedding) fit = ks_test_fit(problem, "spca:label-kernel=linear");
    g_assert_cmpfloat_with_epsilon(0.09 - pow(0.3 * fit->loadings->values[0], 2), gap, 1e-6);
  }
}

static void test_quantile(void) {
  KsDense gaps = {1, 5, (double[]){1, 2, 4, 8, 16}};
  g_assert_cmpfloat(ks_bound_quantile(&gaps, 0.5), ==, 4);
  g_assert_cmpfloat(ks_bound_quantile(&gaps, 0.125), ==, 12);
  /* Half of these draws have only one label. */
  g_assert_cmpfloat(find_gap((KsBoundCase){20, .samples = 2}, 0.25), ==, KS_BOUND_BEST);
}

static void test_seed_and_cancel(void) {
  double gap = find_gap((KsBoundCase){20, .samples = 100}, 0.05);
  g_assert_cmpfloat(find_gap((KsBoundCase){20, .samples = 100}, 0.05), ==, gap);
  g_assert_cmpfloat(find_gap((KsBoundCase){20, 100, .seed = 1}, 0.05), !=, gap);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  ks_context_cancel(context);
  g_assert_null(ks_bound_get_gaps(context, (KsBoundCase){20, .samples = 100}));
  g_assert_error(context->error, KS_ERROR, KS_ERROR_CANCELLED);
}

static double compare_rows(const KsProblem *problem, gsize a, gsize b, double sigma) {
  KsRow x = ks_problem_row(problem, a), y = ks_problem_row(problem, b);
  return isnan(sigma) ? cblas_dsdot((int)x.count, x.values, 1, y.values, 1)
                      : exp(-ks_row_squared_distance(x, y) / (sigma * sigma));
}

/* HY among some points: one-hot classes, or the target over its deviation. */
static KsDense *centre_labels(const KsLabels *labels, gsize begin, gsize count, double variance) {
  KsDense *y = ks_dense_new(count, labels->classes ? labels->class_count : 1);
  for (gsize k = 0; k < y->columns; k++) {
    double mean = 0;
    for (gsize i = 0; i < count; i++) {
      ks_dense_row(y, i)[k] = labels->classes ? labels->classes[begin + i] == (int)k
                                              : labels->numbers[begin + i] / sqrt(variance);
      mean += ks_dense_row(y, i)[k] / (double)count;
    }
    for (gsize i = 0; i < count; i++)
      ks_dense_row(y, i)[k] -= mean;
  }
  return y;
}

/* YᵀHKHY, between the points from `begin` and the training rows. */
static KsDense *pair_labels(const KsProblem *problem, gsize begin, gsize count, double sigma,
                            double variance) {
  g_autoptr(KsDense) left = centre_labels(problem->labels, begin, count, variance);
  g_autoptr(KsDense) right = centre_labels(problem->labels, 0, problem->train->rows, variance);
  int c = (int)left->columns;
  KsDense *out = ks_dense_new(c, c);
  for (gsize i = 0; i < count; i++)
    for (gsize j = 0; j < right->rows; j++)
      cblas_dger(CblasRowMajor, c, c, compare_rows(problem, begin + i, j, sigma),
                 ks_dense_row(left, i), 1, ks_dense_row(right, j), 1, out->values, c);
  return out;
}

/* With (v, λ) an eigenpair of YᵀHKHY, an axis is k(x)·HYv/√λ. */
static KsObjective solve_densely(const KsProblem *problem, double sigma, double variance) {
  gsize m = problem->train->rows, n = problem->test->rows;
  g_autoptr(KsDense) vectors = pair_labels(problem, 0, m, sigma, variance);
  g_autoptr(KsDense) cross = pair_labels(problem, m, n, sigma, variance);
  int c = (int)vectors->rows;
  g_autofree double *values = g_new(double, c);
  g_assert_cmpint(LAPACKE_dsyev(LAPACK_ROW_MAJOR, 'V', 'U', c, vectors->values, c, values), ==, 0);
  KsObjective f = {0};
  for (int k = c - 1; k >= MAX(c - 2, 0) && values[k] > 1e-9 * values[c - 1]; k--) {
    f.training += values[k] / pow((double)m - 1, 2);
    for (int i = 0; i < c; i++)
      f.held_out += pow(cblas_ddot(c, ks_dense_row(cross, i), 1, vectors->values + k, c), 2) /
                    values[k] / pow((double)n - 1, 2);
  }
  return f;
}

static void check_objective(const KsProblem *problem, double variance) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsSamples) samples = ks_samples_get(context, problem);
  double median;
  g_assert_true(ks_median_distance(context, problem->train, problem->seed, &median));
  static const double bandwidths[] = {NAN, 0.7};
  for (gsize k = 0; k < G_N_ELEMENTS(bandwidths); k++)
    for (gsize size = 3; size < samples->count; size += 2) {
      KsObjective found, sum = {0};
      gsize draws = 0;
      for (; draws < KS_OBJECTIVE_DRAWS && samples->draws[size][draws]; draws++) {
        KsObjective f =
            solve_densely(samples->draws[size][draws], bandwidths[k] * median, variance);
        sum = (KsObjective){sum.training + f.training, sum.held_out + f.held_out};
      }
      g_assert_true(ks_samples_measure(context, samples, size, bandwidths[k], &found));
      g_assert_cmpfloat_with_epsilon(found.training * (double)draws / sum.training, 1, 1e-3);
      g_assert_cmpfloat_with_epsilon(found.held_out * (double)draws / sum.held_out, 1, 1e-3);
    }
}

static void test_objective_classes(void) {
  for (gsize classes = 2; classes <= 4; classes += 2) {
    g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){120, 40, 6, classes, 2, 1});
    check_objective(problem, 1);
  }
}

static void test_objective_numbers(void) {
  g_autoptr(KsProblem) blobs = ks_test_blobs((KsBlobs){100, 0, 5, 2, 2, 1});
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_NUMBER, 100, 0);
  for (gsize i = 0; i < 100; i++)
    labels->numbers[i] = i % 2 ? 1003 : 997;
  g_autoptr(KsProblem) problem = ks_problem_new(blobs->train, NULL, labels, 0);
  check_objective(problem, 9);
}

static void test_own_split(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){80, 0, 4, 2, 2, 1});
  for (gsize i = 0; i < 20; i++)
    problem->labels->classes[i] = KS_UNLABELLED;
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsSamples) samples = ks_samples_get(context, problem);
  g_assert_true(samples->own_split);
  const KsProblem *largest = samples->draws[samples->count - 1][0];
  g_assert_cmpuint(largest->train->rows, ==, 45);
  g_assert_cmpuint(largest->test->rows, ==, 15);
  int second_class = 0;
  for (gsize i = 45; i < 60; i++)
    second_class += largest->labels->classes[i];
  g_assert_true(second_class == 7 || second_class == 8);
  for (gsize i = 0; i < 60; i++) {
    g_assert_true(ks_labels_has(largest->labels, i));
    for (gsize j = 0; j < i; j++)
      g_assert_cmpfloat(
          ks_row_squared_distance(ks_problem_row(largest, i), ks_problem_row(largest, j)), >, 0);
  }
}

static void assert_refused(const KsProblem *problem, const char *message) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_assert_null(ks_samples_get(context, problem));
  g_assert_error(context->error, KS_ERROR, KS_ERROR_DATA);
  g_assert_nonnull(g_strrstr(context->error->message, message));
}

static void test_unfit_labels(void) {
  g_autoptr(KsProblem) uniform = ks_test_blobs((KsBlobs){40, 0, 4, 1, 2, 1});
  g_autoptr(KsProblem) unlabelled = ks_problem_new(uniform->train, NULL, NULL, 0);
  g_autoptr(KsProblem) few = ks_test_blobs((KsBlobs){12, 0, 4, 2, 2, 1});
  assert_refused(uniform, "two different labels");
  assert_refused(unlabelled, "needs labels");
  assert_refused(few, "needs 15 training rows");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/bound/table", test_table);
  g_test_add_func("/bound/low-dimensions", test_low_dimensions);
  g_test_add_func("/bound/spca-agrees", test_spca_agrees);
  g_test_add_func("/bound/quantile", test_quantile);
  g_test_add_func("/bound/seed-and-cancel", test_seed_and_cancel);
  g_test_add_func("/objective/classes", test_objective_classes);
  g_test_add_func("/objective/numbers", test_objective_numbers);
  g_test_add_func("/objective/own-split", test_own_split);
  g_test_add_func("/objective/unfit-labels", test_unfit_labels);
  return g_test_run();
}
