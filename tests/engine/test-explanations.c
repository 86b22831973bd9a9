/* Loadings, eigenvalues, records of the objective and sampled kernels. */
#include "engine/methods/registry.h"
#include "engine/routines/algebra/eigen.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/spectral/kernel-sample.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <math.h>

#define ROWS 60

static KsProblem *new_problem(void) {
  return ks_test_blobs((KsBlobs){ROWS, 0, 5, 3, 1, 1});
}

static KsDense *sample(const KsProblem *problem, const char *text, KsChosen chosen) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsSpec spec = ks_test_spec(text);
  KsDense *kernel = ks_fit_sample_kernel(context, problem, &spec, chosen);
  g_assert_no_error(context->error);
  return kernel;
}

static KsDense *sample_all(const KsProblem *problem, const char *text) {
  guint32 rows[ROWS];
  for (guint32 i = 0; i < ROWS; i++)
    rows[i] = i;
  return sample(problem, text, (KsChosen){rows, ROWS});
}

static double get_last_value(const KsEmbedding *embedding) {
  return ks_dense_row(embedding->objective, embedding->steps - 1)[KS_OBJECTIVE_VALUE];
}

static double measure_cauchy(const KsDense *layout, gsize i, gsize j) {
  const double *a = ks_dense_row(layout, i), *b = ks_dense_row(layout, j);
  return 1 / (1 + pow(a[0] - b[0], 2) + pow(a[1] - b[1], 2));
}

static void test_every_method(void) {
  g_autoptr(KsProblem) problem = new_problem();
  for (gsize m = 0; ks_methods()[m]; m++) {
    const KsMethod *method = ks_methods()[m];
    g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, method->name);
    g_assert_true(embedding->eigenvalues || embedding->objective);
    g_assert_cmpint(!embedding->eigenvalues, ==, !method->eigenvalue_name);
    g_assert_cmpint(!embedding->objective, ==, !method->curve_name);
    g_assert_cmpint(!method->kernel, ==, !method->kernel_summary);
    g_assert_cmpuint(embedding->objective ? embedding->objective->rows : 0, ==, embedding->steps);
    g_assert_true(!embedding->objective || ks_dense_is_finite(embedding->objective));
    if (!method->kernel)
      continue;
    const guint32 rows[] = {40, 1, 7, 4, 22, 13};
    /* The walk's steps have a direction. */
    const char *symmetric =
        g_str_equal(method->name, "kspca") ? "kspca:variant=paper" : method->name;
    g_autoptr(KsDense) whole = sample_all(problem, symmetric);
    g_autoptr(KsDense) part = sample(problem, symmetric, (KsChosen){rows, G_N_ELEMENTS(rows)});
    for (gsize i = 0; i < part->rows; i++)
      for (gsize j = 0; j < part->rows; j++)
        g_assert_cmpfloat_with_epsilon(ks_dense_row(part, i)[j],
                                       ks_dense_row(whole, rows[j])[rows[i]], 1e-4);
  }
}

static void test_loadings_give_the_coordinates(void) {
  static const char *const specs[] = {
      "pca",
      "spca",
      "sparse-spca",
      "lda",
      "kpca:kernel=linear",
      "ukdr:map=linear",
      "kdr:map=linear",
  };
  g_autoptr(KsProblem) problem = new_problem();
  g_autoptr(KsDense) data = ks_test_to_dense(problem->train);
  ks_narrow_centre(data);
  for (gsize m = 0; m < G_N_ELEMENTS(specs); m++) {
    g_autoptr(KsEmbedding) embedding = ks_test_fit_published(problem, specs[m]);
    g_autoptr(KsDense) projected = ks_narrow_product(data, embedding->loadings);
    g_assert_cmpfloat(ks_test_difference(projected, embedding->coordinates), <, 1e-5);
  }
  g_autoptr(KsEmbedding) curved = ks_test_fit(problem, "kspca");
  g_assert_null(curved->loadings);
}

/* scikit-learn's PCA.explained_variance_, and the eigenvalues of Fisher's own example. */
static void test_iris(void) {
  g_autoptr(KsPrepared) iris =
      ks_test_prepare(&(KsDataOptions){.source = (char *)"iris", .scale = KS_SCALE_NONE});
  g_autoptr(KsEmbedding) pca = ks_test_fit(iris->problem, "pca");
  g_assert_cmpfloat_with_epsilon(pca->eigenvalues->values[0], 4.22824, 1e-4);
  g_assert_cmpfloat_with_epsilon(pca->eigenvalues->values[1], 0.24267, 1e-4);
  g_autoptr(KsEmbedding) lda = ks_test_fit(iris->problem, "lda:shrinkage=0,dims=3");
  g_assert_cmpfloat_with_epsilon(lda->eigenvalues->values[0], 32.1919, 1e-3);
  g_assert_cmpfloat_with_epsilon(lda->eigenvalues->values[1], 0.28539, 1e-4);
  g_assert_cmpfloat(lda->eigenvalues->values[2], ==, 0);
}

static void test_kernels_have_the_eigenvalues(void) {
  static const struct {
    const char *spec;
    gboolean lowest; /* The kernel's are 1 − λ, after a first of 1. */
  } cases[] = {
      {"kpca", FALSE},
      {"kpca:kernel=laplacian", FALSE},
      {"kpca:kernel=linear", FALSE},
      {"kpca:kernel=cosine", FALSE},
      {"kpca:kernel=polynomial,degree=3", FALSE},
      {"isomap", FALSE},
      {"laplacian", TRUE},
      {"lle", TRUE},
  };
  g_autoptr(KsProblem) problem = new_problem();
  g_autoptr(KsContext) context = ks_context_new(NULL);
  for (gsize m = 0; m < G_N_ELEMENTS(cases); m++) {
    g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, cases[m].spec);
    g_autoptr(KsDense) kernel = sample_all(problem, cases[m].spec);
    if (g_str_has_prefix(cases[m].spec, "kpca"))
      ks_test_centre_both_ways(kernel);
    g_autoptr(KsEigen) eigen = ks_eigen_dense(context, kernel);
    for (gsize axis = 0; axis < 2; axis++) {
      const double *values = eigen->values->values;
      double expected = cases[m].lowest ? 1 - values[axis + 1] : values[axis] / (ROWS - 1);
      g_assert_cmpfloat_with_epsilon(embedding->eigenvalues->values[axis] / expected, 1, 1e-3);
    }
  }
}

/* KSPCA's are those of YᵀHKHY/(n − 1), for one-hot Y. */
static void test_supervised_eigenvalues(void) {
  g_autoptr(KsProblem) problem = new_problem();
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsDense) kernel = sample_all(problem, "kspca:variant=paper");
  ks_test_centre_both_ways(kernel);
  g_autoptr(KsDense) sums = ks_dense_new(3, 3);
  for (gsize i = 0; i < ROWS; i++)
    for (gsize j = 0; j < ROWS; j++)
      ks_dense_row(sums, i % 3)[j % 3] += ks_dense_row(kernel, i)[j] / (ROWS - 1);
  g_autoptr(KsEigen) eigen = ks_eigen_dense(context, sums);
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, "kspca:dims=3,variant=paper");
  for (gsize axis = 0; axis < 3; axis++)
    g_assert_cmpfloat_with_epsilon(embedding->eigenvalues->values[axis],
                                   eigen->values->values[axis], 1e-5);
}

static void test_ukdr_records_hsic(void) {
  g_autoptr(KsProblem) problem = new_problem();
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, "ukdr:objective=hsic");
  g_autoptr(KsDense) kernel = sample_all(problem, "ukdr:objective=hsic");
  ks_test_centre_both_ways(kernel);
  double hsic = 0;
  for (gsize i = 0; i < ROWS; i++)
    for (gsize j = 0; j < ROWS; j++)
      hsic += ks_dense_row(kernel, i)[j] * measure_cauchy(embedding->coordinates, i, j);
  g_assert_cmpfloat_with_epsilon(get_last_value(embedding) * pow(ROWS - 1, 2) / hsic, 1, 1e-3);
}

static void test_tsne_records_divergence(void) {
  g_autoptr(KsProblem) problem = new_problem();
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, "tsne");
  g_autoptr(KsDense) joint = sample_all(problem, "tsne");
  double total = -ROWS, divergence = 0;
  for (gsize i = 0; i < ROWS; i++)
    for (gsize j = 0; j < ROWS; j++) {
      double p = ks_dense_row(joint, i)[j], cauchy = measure_cauchy(embedding->coordinates, i, j);
      total += cauchy;
      divergence += p > 0 ? p * log(p / cauchy) : 0;
    }
  /* The tether adds a little. */
  g_assert_cmpfloat_with_epsilon(get_last_value(embedding), divergence + log(total), 0.02);
  g_assert_cmpfloat(embedding->objective->values[KS_OBJECTIVE_STAGE], !=,
                    ks_dense_row(embedding->objective, embedding->steps - 1)[KS_OBJECTIVE_STAGE]);
}

static void test_sample_is_stratified(void) {
  g_autoptr(KsProblem) problem = new_problem();
  g_autoptr(KsContext) context = ks_context_new(NULL);
  gsize count;
  g_autofree guint32 *rows = ks_sample_sorted_rows(context, problem, 12, &count);
  g_assert_cmpuint(count, ==, 12);
  for (gsize i = 0; i < count; i++)
    g_assert_cmpuint(rows[i] % 3, ==, i / 4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/explanations/every-method", test_every_method);
  g_test_add_func("/explanations/loadings", test_loadings_give_the_coordinates);
  g_test_add_func("/explanations/iris", test_iris);
  g_test_add_func("/explanations/kernel-eigenvalues", test_kernels_have_the_eigenvalues);
  g_test_add_func("/explanations/supervised-eigenvalues", test_supervised_eigenvalues);
  g_test_add_func("/explanations/ukdr", test_ukdr_records_hsic);
  g_test_add_func("/explanations/tsne", test_tsne_records_divergence);
  g_test_add_func("/explanations/sample", test_sample_is_stratified);
  return g_test_run();
}
