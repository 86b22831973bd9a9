/* Proposition 1, against the two objectives written out densely in double precision. */
#include "engine/core/parallel.h"
#include "engine/theory/proposition.h"

#include <lapacke.h>
#include <math.h>

#define N ((gsize)KS_PROPOSITION_ROWS)
#define FEATURES KS_PROPOSITION_FEATURES
#define SEED 1

static double dot(const double *a, const double *b, gsize count) {
  double sum = 0;
  for (gsize k = 0; k < count; k++)
    sum += a[k] * b[k];
  return sum;
}

/* HKH for the Gaussian kernel on the rows' coordinates along two axes. */
static double *build_centred(const KsDense *rows, const double *axes, double sigma) {
  double *kernel = g_new(double, N *N), z[N][2], means[N] = {0}, mean = 0;
  for (gsize i = 0; i < N; i++)
    for (gsize axis = 0; axis < 2; axis++)
      z[i][axis] = dot(ks_dense_row(rows, i), axes + axis * FEATURES, FEATURES);
  for (gsize i = 0; i < N; i++) {
    for (gsize j = 0; j < N; j++) {
      double square = pow(z[i][0] - z[j][0], 2) + pow(z[i][1] - z[j][1], 2);
      kernel[i * N + j] = exp(-square / (sigma * sigma));
      means[i] += kernel[i * N + j] / N;
    }
    mean += means[i] / N;
  }
  for (gsize k = 0; k < N * N; k++)
    kernel[k] += mean - means[k / N] - means[k % N];
  return kernel;
}

static void measure_densely(double sigma, double epsilon, gsize index, double *hsic,
                            double *conditional) {
  static const double first_two[2 * FEATURES] = {[0] = 1, [FEATURES + 1] = 1};
  g_autoptr(KsDense) rows = ks_proposition_draw_rows(SEED);
  g_autoptr(KsDense) axes = ks_proposition_draw_projection(SEED, index);
  g_autofree double *target = build_centred(rows, first_two, 0.5);
  g_autofree double *system = build_centred(rows, axes->values, sigma);
  *hsic = dot(target, system, N * N);
  for (gsize i = 0; i < N; i++)
    system[i * N + i] += N * epsilon;
  g_assert_cmpint(LAPACKE_dposv(LAPACK_COL_MAJOR, 'L', N, N, system, N, target, N), ==, 0);
  *conditional = 0;
  for (gsize i = 0; i < N; i++)
    *conditional += target[i * N + i];
}

static KsProposition *measure(double sigma, double epsilon, guint64 seed) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsProposition *found = ks_proposition_get(context, sigma, epsilon, seed);
  g_assert_no_error(context->error);
  g_test_message("σ %g, ε %g, seed %d: correlation %.4f, slope ratio %.4g", sigma, epsilon,
                 (int)seed, found->correlation, found->slope / found->predicted_slope);
  return found;
}

static void test_draws(void) {
  g_autoptr(KsDense) rows = ks_proposition_draw_rows(SEED);
  for (gsize i = 0; i < N; i++)
    g_assert_cmpfloat_with_epsilon(dot(ks_dense_row(rows, i), ks_dense_row(rows, i), FEATURES), 1,
                                   1e-12);
  g_autoptr(KsDense) axes = ks_proposition_draw_projection(SEED, 7);
  for (gsize k = 0; k < 4; k++)
    g_assert_cmpfloat_with_epsilon(
        dot(ks_dense_row(axes, k / 2), ks_dense_row(axes, k % 2), FEATURES), k / 2 == k % 2, 1e-12);
}

/* At the corners of the sliders' ranges, where single precision is tried hardest. */
static void test_dense(void) {
  static const double corners[][2] = {{0.01, 1e-4}, {0.01, 1}, {2, 1e-4}, {2, 1}};
  for (gsize corner = 0; corner < G_N_ELEMENTS(corners); corner++) {
    double sigma = corners[corner][0], epsilon = corners[corner][1];
    g_autoptr(KsProposition) found = measure(sigma, epsilon, SEED);
    double count = KS_PROPOSITION_PROJECTIONS, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (gsize i = 0; i < KS_PROPOSITION_PROJECTIONS; i++) {
      double hsic, conditional;
      measure_densely(sigma, epsilon, i, &hsic, &conditional);
      g_assert_cmpfloat_with_epsilon(found->hsic[i] / hsic, 1, 1e-4);
      g_assert_cmpfloat_with_epsilon(found->conditional[i] / conditional, 1, 1e-4);
      hsic -= found->hsic[0];
      conditional -= found->conditional[0];
      x += hsic;
      y += conditional;
      xx += hsic * hsic;
      xy += hsic * conditional;
      yy += conditional * conditional;
    }
    double covariance = count * xy - x * y, variance = count * xx - x * x;
    g_assert_cmpfloat_with_epsilon(found->slope * variance / covariance, 1, 0.005);
    g_assert_cmpfloat_with_epsilon(found->correlation,
                                   covariance / sqrt(variance * (count * yy - y * y)), 0.001);
  }
}

static void test_limit(void) {
  for (guint64 seed = 0; seed < 3; seed++) {
    g_autoptr(KsProposition) far = measure(1, 1e-4, seed);
    g_assert_cmpfloat_with_epsilon(far->correlation, -0.98, 0.02);
    g_assert_cmpfloat(far->slope / far->predicted_slope, <, 0.01);
    g_autoptr(KsProposition) near = measure(0.01, 1, seed);
    g_assert_cmpfloat(near->correlation, <, -0.995);
    g_assert_cmpfloat_with_epsilon(near->slope * -300 * 300, 1, 0.03);
    g_assert_cmpfloat_with_epsilon(near->predicted_slope * -300 * 300, 1, 1e-12);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  ks_parallel_init();
  g_test_add_func("/proposition/draws", test_draws);
  g_test_add_func("/proposition/dense", test_dense);
  g_test_add_func("/proposition/limit", test_limit);
  return g_test_run();
}
