/* PCA, SPCA and KSPCA against the paper's dense eigenproblems, written out with no engine routine
 * but matrix products. */
#include "engine/core/simd.h"
#include "engine/core/sort.h"
#include "engine/routines/algebra/narrow.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <lapacke.h>
#include <math.h>

#define TOLERANCE 1e-3

/* More rows than a block holds, so that mirrored and ragged blocks both occur. */
static const KsBlobs blobs = {
    .rows = 290, .held_out = 21, .features = 7, .classes = 4, .separation = 1, .seed = 3};

typedef enum { FOUR_CLASSES, TWO_CLASSES, SOME_UNLABELLED, NUMBERS, WIDE } Variant;

static KsProblem *make_problem(Variant variant) {
  KsBlobs shape = blobs;
  shape.classes = variant == TWO_CLASSES ? 2 : shape.classes;
  shape.rows = variant == WIDE ? 30 : shape.rows;
  shape.features = variant == WIDE ? 90 : shape.features;
  g_autoptr(KsProblem) base = ks_test_blobs(shape);
  g_autoptr(KsLabels) labels = ks_labels_new(
      variant == NUMBERS ? KS_LABELS_NUMBER : KS_LABELS_CLASS, base->labels->count, shape.classes);
  for (gsize i = 0; i < labels->count; i++) {
    const float *x = ks_problem_row(base, i).values;
    if (variant == NUMBERS)
      labels->numbers[i] = i % 9 ? 100 + 10 * x[0] + 5 * x[1] * x[2] : NAN;
    else
      labels->classes[i] =
          variant == SOME_UNLABELLED && i % 3 == 0 ? KS_UNLABELLED : base->labels->classes[i];
  }
  return ks_problem_new(base->train, base->test, labels, 0);
}

static double distance(const KsDense *x, gsize a, gsize b) {
  double sum = 0;
  for (gsize k = 0; k < x->columns; k++)
    sum += pow(ks_dense_row(x, a)[k] - ks_dense_row(x, b)[k], 2);
  return sqrt(sum);
}

/* Among the first `rows`, leaving out zeros and NaNs. */
static double median_distance(const KsDense *x, gsize rows) {
  g_autofree double *distances = g_new(double, rows *rows);
  gsize count = 0;
  for (gsize i = 0; i < rows; i++)
    for (gsize j = 0; j < i; j++)
      if (distance(x, i, j) > 0)
        distances[count++] = distance(x, i, j);
  ks_sort_doubles(distances, count);
  return (distances[count / 2] + distances[(count - 1) / 2]) / 2;
}

static double dot(const KsDense *x, gsize a, gsize b) {
  double sum = 0;
  for (gsize k = 0; k < x->columns; k++)
    sum += ks_dense_row(x, a)[k] * ks_dense_row(x, b)[k];
  return sum;
}

/* Subtracts the mean of the first `rows`. */
static void centre_on(KsDense *x, gsize rows) {
  g_autoptr(KsDense) mean = ks_narrow_means(&(KsDense){rows, x->columns, x->values});
  ks_narrow_subtract(x, mean);
}

static KsDense *read_points(const KsProblem *problem) {
  KsDense *x = ks_dense_new(ks_problem_count_points(problem), problem->train->columns);
  for (gsize i = 0; i < x->rows * x->columns; i++)
    x->values[i] = ks_problem_row(problem, i / x->columns).values[i % x->columns];
  return x;
}

static KsDense *write_label_kernel(const KsLabels *labels, const KsSpec *spec) {
  gsize n = labels->count;
  KsDense y = {n, 1, labels->numbers}, *kernel = ks_dense_new(n, n);
  double width = y.values ? median_distance(&y, n) : 1, count = 0, sum = 0, squares = 0;
  for (gsize i = 0; y.values && i < n; i++)
    if (ks_labels_has(labels, i)) {
      count++;
      sum += y.values[i];
      squares += y.values[i] * y.values[i];
    }
  gboolean gaussian = ks_spec_is(spec, "label-kernel", y.values ? "auto|gaussian" : "gaussian");
  gboolean linear = ks_spec_is(spec, "label-kernel", "linear");
  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < n; j++) {
      if (!ks_labels_has(labels, i) || !ks_labels_has(labels, j))
        continue;
      double apart = y.values ? distance(&y, i, j) : labels->classes[i] != labels->classes[j];
      ks_dense_row(kernel, i)[j] = gaussian ? exp(-pow(apart / width, 2))
                                   : linear && y.values
                                       ? dot(&y, i, j) / (squares / count - pow(sum / count, 2))
                                       : apart == 0;
    }
  return kernel;
}

/* H among the labelled rows, or among all if `labels` is NULL. */
static KsDense *write_centring(gsize n, const KsLabels *labels) {
  KsDense *centring = ks_dense_new(n, n);
  double count = 0;
  for (gsize i = 0; i < n; i++)
    count += !labels || ks_labels_has(labels, i);
  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < n; j++)
      if (!labels || (ks_labels_has(labels, i) && ks_labels_has(labels, j)))
        ks_dense_row(centring, i)[j] = (i == j) - 1 / count;
  return centring;
}

/* s·HLH + (1 − s)·H. */
static KsDense *write_supervision(const KsProblem *problem, const KsSpec *spec) {
  KsDense *blend = write_centring(problem->train->rows, NULL);
  if (!spec->method->supervised)
    return blend;
  /* The axes that labels cannot fill are defined as the limit of s towards 1. */
  double share = MIN(ks_spec_get(spec, "supervision"), 1 - 1e-5);
  g_autoptr(KsDense) kernel = write_label_kernel(problem->train_labels, spec);
  g_autoptr(KsDense) centring = write_centring(kernel->rows, problem->train_labels);
  g_autoptr(KsDense) half = ks_narrow_product(centring, kernel);
  for (gsize i = 0; i < blend->rows * blend->columns; i++)
    blend->values[i] *= 1 - share;
  ks_narrow_add_product(blend, share, half, centring);
  return blend;
}

/* The kernel between every point and the `rows` training rows. */
static KsDense *write_kernel(KsDense *x, gsize rows, const KsSpec *spec) {
  double sigma = ks_spec_is_given(spec, "sigma")
                     ? ks_spec_get(spec, "sigma")
                     : ks_spec_get(spec, "bandwidth") * median_distance(x, rows);
  double square = 0, degree = ks_spec_get(spec, "degree");
  if (ks_spec_is(spec, "kernel", "polynomial"))
    centre_on(x, rows);
  for (gsize i = 0; i < rows; i++)
    square += dot(x, i, i) / (double)rows;
  KsDense *kernel = ks_dense_new(x->rows, rows);
  int choice = (int)ks_spec_get(spec, "kernel");
  for (gsize i = 0; i < x->rows; i++)
    for (gsize j = 0; j < rows; j++) {
      double apart = distance(x, i, j) / sigma, inner = dot(x, i, j);
      const double kernels[] = {exp(-apart * apart), inner, pow(1 + inner / square, degree),
                                exp(-apart), inner / sqrt(dot(x, i, i) * dot(x, j, j))};
      ks_dense_row(kernel, i)[j] = kernels[choice];
    }
  return kernel;
}

/* Overwrites a symmetric matrix with its eigenvectors, and returns the eigenvalues, rising. */
static double *decompose(KsDense *matrix) {
  double *values = g_new(double, matrix->rows);
  g_assert_cmpint(LAPACKE_dsyevd(LAPACK_ROW_MAJOR, 'V', 'U', matrix->rows, matrix->values,
                                 matrix->rows, values),
                  ==, 0);
  return values;
}

/* With B = K^−½ U on K's range, BᵀKB = I becomes UᵀU = I, and k(x)ᵀK^−½ are the features. */
static KsDense *whiten(const KsDense *kernel) {
  gsize n = kernel->columns;
  g_autoptr(KsDense) vectors = ks_dense_copy_rows(kernel, 0, n);
  g_autofree double *values = decompose(vectors);
  for (gsize k = 0; k < n; k++)
    ks_narrow_scale_column(vectors, k, values[k] > 1e-14 * values[n - 1] ? 1 / sqrt(values[k]) : 0);
  return ks_narrow_product(kernel, vectors);
}

static KsDense *solve_dense(const KsProblem *problem, const KsSpec *spec) {
  gsize n = problem->train->rows, dims = (gsize)ks_spec_get(spec, "dims");
  g_autoptr(KsDense) x = read_points(problem);
  g_autoptr(KsDense) kernel = ks_spec_find(spec, "kernel") ? write_kernel(x, n, spec) : NULL;
  g_autoptr(KsDense) features = kernel ? whiten(kernel) : ks_shared_ref(x);
  centre_on(features, n);
  KsDense train = {n, features->columns, features->values};
  g_autoptr(KsDense) supervision = write_supervision(problem, spec);
  g_autoptr(KsDense) half = ks_narrow_product(supervision, &train);
  g_autoptr(KsDense) vectors = ks_narrow_inner(&train, half);
  g_free(decompose(vectors));
  g_autoptr(KsDense) leading = ks_dense_new(vectors->rows, dims);
  for (gsize i = 0; i < leading->rows; i++)
    for (gsize k = 0; k < dims; k++)
      ks_dense_row(leading, i)[k] = ks_dense_row(vectors, i)[vectors->columns - 1 - k];
  return ks_narrow_product(features, leading);
}

static void check_dense(Variant variant, const char *text) {
  g_autoptr(KsProblem) problem = make_problem(variant);
  g_autoptr(KsEmbedding) embedding = ks_test_fit_published(problem, text);
  g_autoptr(KsDense) expected = solve_dense(problem, &embedding->spec);
  g_autoptr(KsDense) agreement = ks_narrow_inner(expected, embedding->coordinates);
  for (gsize k = 0; k < expected->columns; k++)
    ks_narrow_scale_column(expected, k, copysign(1, ks_dense_row(agreement, k)[k]));
  gsize rows = problem->train->rows;
  g_autoptr(KsDense) placed = ks_dense_copy_rows(embedding->coordinates, rows, blobs.held_out);
  g_autoptr(KsDense) expected_placed = ks_dense_copy_rows(expected, rows, blobs.held_out);
  double difference = MAX(ks_test_difference(embedding->coordinates, expected),
                          ks_test_difference(placed, expected_placed));
  g_test_message("%s on variant %d differs by %.1e", text, variant, difference);
  g_assert_cmpfloat(difference, <, TOLERANCE);
}

static void test_pca(void) {
  check_dense(FOUR_CLASSES, "pca:dims=7");
  check_dense(WIDE, "pca:dims=5");
}

static void test_spca(void) {
  for (Variant variant = FOUR_CLASSES; variant <= WIDE; variant++) {
    check_dense(variant, "spca:form=primal");
    check_dense(variant, "spca:form=dual");
    check_dense(variant, "spca:form=primal,supervision=0.02,dims=4");
    check_dense(variant, "spca:form=dual,supervision=0.02,dims=4");
  }
  check_dense(FOUR_CLASSES, "spca:dims=6");
}

static void test_kernels(void) {
  static const char *const specs[] = {"kspca:dims=5",
                                      "kspca:bandwidth=0.25",
                                      "kspca:bandwidth=3",
                                      "kspca:bandwidth=300",
                                      "kspca:sigma=2.5",
                                      "kspca:kernel=linear",
                                      "kspca:kernel=cosine",
                                      "kspca:kernel=laplacian",
                                      "kspca:kernel=laplacian,bandwidth=20",
                                      "kspca:kernel=polynomial",
                                      "kspca:kernel=polynomial,degree=3"};
  for (gsize i = 0; i < G_N_ELEMENTS(specs); i++)
    check_dense(FOUR_CLASSES, specs[i]);
}

static void test_supervision(void) {
  for (Variant variant = FOUR_CLASSES; variant <= WIDE; variant++) {
    check_dense(variant, "kspca:bandwidth=0.8");
    check_dense(variant, "kspca:bandwidth=0.8,supervision=0.02,dims=3");
  }
  check_dense(FOUR_CLASSES, "kspca:supervision=0");
  check_dense(TWO_CLASSES, "kspca:supervision=0.5");
  check_dense(TWO_CLASSES, "kspca:supervision=0.9999");
}

static void test_label_kernels(void) {
  check_dense(NUMBERS, "spca:label-kernel=linear");
  check_dense(NUMBERS, "kspca:label-kernel=linear,supervision=0.01");
  check_dense(NUMBERS, "spca:label-kernel=delta");
  check_dense(FOUR_CLASSES, "spca:label-kernel=gaussian,supervision=0.02");
  check_dense(FOUR_CLASSES, "kspca:label-kernel=linear,supervision=0.02");
}

static void test_simd_levels(void) {
  KsSimdLevel best = ks_simd_get_level();
  g_autoptr(KsProblem) problem = make_problem(TWO_CLASSES);
  static const char *const specs[] = {"kspca", "kspca:bandwidth=3", "kspca:kernel=polynomial"};
  for (gsize i = 0; i < G_N_ELEMENTS(specs); i++) {
    g_assert_true(ks_simd_set_level(KS_SIMD_PORTABLE));
    g_autoptr(KsEmbedding) portable = ks_test_fit_published(problem, specs[i]);
    check_dense(TWO_CLASSES, specs[i]);
    for (KsSimdLevel level = KS_SIMD_AVX2; level <= KS_SIMD_AVX512; level++)
      if (ks_simd_set_level(level)) {
        g_autoptr(KsEmbedding) wide = ks_test_fit_published(problem, specs[i]);
        g_assert_cmpfloat(ks_test_difference(wide->coordinates, portable->coordinates), <, 1e-4);
      }
  }
  ks_simd_set_level(best);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/dense-form/pca", test_pca);
  g_test_add_func("/dense-form/spca", test_spca);
  g_test_add_func("/dense-form/kernels", test_kernels);
  g_test_add_func("/dense-form/supervision", test_supervision);
  g_test_add_func("/dense-form/label-kernels", test_label_kernels);
  g_test_add_func("/dense-form/simd-levels", test_simd_levels);
  return g_test_run();
}
