/* What PCA, SPCA and KSPCA promise beyond the dense forms of test-pca-family.c. */
#include "engine/routines/algebra/narrow.h"
#include "engine/scores/neighbour-error.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <math.h>

static const KsBlobs blobs = {
    .rows = 300, .held_out = 40, .features = 9, .classes = 4, .separation = 1, .seed = 5};

static const char *const specs[] = {"pca",
                                    "spca:form=primal,dims=5",
                                    "spca:form=dual,dims=5",
                                    "spca:supervision=0.02",
                                    "kspca",
                                    "kspca:supervision=0.02",
                                    "kspca:kernel=linear",
                                    "kspca:kernel=polynomial",
                                    "kspca:kernel=laplacian",
                                    "kspca:kernel=cosine"};

/* Signs count. */
static void check_same(const KsProblem *first, const char *first_spec, const KsProblem *second,
                       const char *second_spec) {
  g_autoptr(KsEmbedding) a = ks_test_fit_published(first, first_spec);
  g_autoptr(KsEmbedding) b = ks_test_fit_published(second, second_spec);
  g_assert_cmpfloat(ks_test_difference(a->coordinates, b->coordinates), <, 1e-4);
}

static void test_equivalences(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs(blobs);
  check_same(problem, "kspca:kernel=linear,dims=5", problem, "spca:dims=5");
  check_same(problem, "kspca:kernel=linear,supervision=0.02", problem, "spca:supervision=0.02");
  check_same(problem, "spca:supervision=0,dims=5", problem, "pca:dims=5");
  check_same(problem, "kspca:kernel=linear,supervision=0", problem, "pca");
  check_same(problem, "spca:form=primal,dims=5", problem, "spca:form=dual,dims=5");
}

static void test_two_classes(void) {
  KsBlobs shape = blobs;
  shape.classes = 2;
  g_autoptr(KsProblem) problem = ks_test_blobs(shape);
  /* A second grouping, which the labels know nothing of. */
  for (gsize i = 0; i < shape.rows; i++)
    problem->train->values[i * shape.features] += i / 2 % 2 ? 4 : -4;
  static const char *const methods[] = {"spca", "kspca:bandwidth=1"};
  for (gsize method = 0; method < G_N_ELEMENTS(methods); method++) {
    g_autoptr(KsEmbedding) embedding = ks_test_fit_published(problem, methods[method]);
    g_assert_cmpstr(embedding->axis_names[0], ==, "Supervised 1");
    g_assert_cmpstr(embedding->axis_names[1], ==, "Principal (unsupervised)");
    for (gsize axis = 0; axis < 2; axis++) {
      double agreement = 0;
      for (gsize i = 0; i < shape.rows; i++)
        agreement += (ks_dense_row(embedding->coordinates, i)[axis] > 0) == ((i >> axis) % 2 == 1);
      agreement /= (double)shape.rows;
      g_assert_cmpfloat(MAX(agreement, 1 - agreement), >, 0.85);
    }
  }
}

static void check_sparse(KsBlobs shape) {
  g_autoptr(KsProblem) dense = ks_test_blobs(shape);
  for (gsize i = 0; i < shape.rows * shape.features; i++)
    dense->train->values[i] = fmaxf(dense->train->values[i] - 0.5F, 0);
  g_autoptr(KsMatrix) train = ks_test_sparse_copy(dense->train);
  g_autoptr(KsMatrix) test = ks_test_sparse_copy(dense->test);
  g_autoptr(KsProblem) sparse = ks_problem_new(train, test, dense->labels, shape.seed);
  for (gsize i = 0; i < G_N_ELEMENTS(specs); i++)
    check_same(sparse, specs[i], dense, specs[i]);
}

static void test_sparse(void) {
  KsBlobs wide = blobs;
  wide.rows = 41;
  wide.features = 120;
  check_sparse(blobs);
  check_sparse(wide);
}

static void test_signs(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs(blobs);
  g_autoptr(KsProblem) mirrored = ks_test_blobs(blobs);
  for (gsize i = 0; i < blobs.rows * blobs.features; i++)
    mirrored->train->values[i] *= -1;
  for (gsize i = 0; i < blobs.held_out * blobs.features; i++)
    mirrored->test->values[i] *= -1;
  for (gsize i = 0; i < G_N_ELEMENTS(specs); i++) {
    check_same(mirrored, specs[i], problem, specs[i]);
    g_autoptr(KsEmbedding) a = ks_test_fit_published(problem, specs[i]);
    g_autoptr(KsEmbedding) b = ks_test_fit_published(problem, specs[i]);
    g_assert_cmpmem(a->coordinates->values, ks_dense_size(a->coordinates), b->coordinates->values,
                    ks_dense_size(b->coordinates));
    for (gsize axis = 0; axis < a->coordinates->columns; axis++) {
      double cubes = 0;
      for (gsize row = 0; row < blobs.rows; row++)
        cubes += pow(ks_dense_row(a->coordinates, row)[axis], 3);
      g_assert_cmpfloat(cubes, >, 0);
    }
  }
}

/* K = I and the classes are of one size, so every eigenvalue is tied. */
static void test_narrow_kernel(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs(blobs);
  g_assert_cmpfloat(ks_test_published_errors(problem, "kspca:bandwidth=0.001").training, ==, 0);
  check_same(problem, "kspca:bandwidth=0.001", problem, "kspca:bandwidth=0.03");
}

static void test_empty_axes(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs(blobs);
  for (gsize i = 0; i < blobs.rows * blobs.features; i++)
    problem->train->values[i] = problem->train->values[i - i % blobs.features];
  static const char *const methods[] = {"pca", "spca:form=primal", "spca:form=dual"};
  for (gsize i = 0; i < G_N_ELEMENTS(methods); i++) {
    g_autoptr(KsEmbedding) embedding = ks_test_fit_published(problem, methods[i]);
    g_assert_cmpfloat(ks_narrow_column_square(embedding->coordinates, 0), >, 1);
    g_assert_cmpfloat(ks_narrow_column_square(embedding->coordinates, 1), ==, 0);
    g_assert_cmpstr(embedding->axis_names[1], ==, "Empty");
    g_assert_cmpuint(g_strv_length(embedding->notes), ==, 1);
  }
}

static void test_preview(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs(blobs);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  static const char *const moves[][2] = {{"spca:supervision=0.01", "spca:supervision=0.03"},
                                         {"kspca:supervision=0.01", "kspca:supervision=0.03"},
                                         {"kspca:dims=4", "kspca:dims=4,bandwidth=0.6"}};
  for (gsize i = 0; i < G_N_ELEMENTS(moves); i++) {
    g_autoptr(KsEmbedding) before = ks_test_fit_published(problem, moves[i][0]);
    g_autoptr(KsEmbedding) cold = ks_test_fit_published(problem, moves[i][1]);
    g_autoptr(KsFit) fit = ks_fit_start(context, problem, &cold->spec, before);
    g_assert_no_error(context->error);
    g_autoptr(KsEmbedding) warm = ks_fit_take_embedding(fit);
    g_assert_true(warm->preview);
    g_assert_cmpfloat(ks_test_difference(warm->coordinates, cold->coordinates), <, 0.05);
  }
}

static KsProblem *hold_out_every_fourth(const KsProblem *whole) {
  gsize rows = whole->train->rows, kept = rows - rows / 4;
  g_autofree guint32 *order = g_new(guint32, rows);
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, rows, 10);
  for (guint32 i = 0; i < rows; i++) {
    gsize point = i % 4 == 3 ? kept + i / 4 : i - i / 4;
    order[point] = i;
    labels->classes[point] = whole->labels->classes[i];
  }
  g_autoptr(KsMatrix) train = ks_matrix_select_rows(whole->train, order, kept);
  g_autoptr(KsMatrix) test = ks_matrix_select_rows(whole->train, order + kept, rows - kept);
  return ks_problem_new(train, test, labels, 0);
}

/* The expected errors in these two tests are NumPy's and scikit-learn's. */
static void test_usps(void) {
  static const struct {
    const char *spec;
    double training, held_out;
  } cases[] = {{"spca", 0.536, 0.539},
               {"kspca:bandwidth=1", 0.521, 0.549},
               {"kspca:bandwidth=0.5", 0.491, 0.485},
               {"kspca:bandwidth=0.3", 0.315, 0.533},
               {"kspca:bandwidth=0.2", 0.055, 0.792},
               {"kspca:bandwidth=0.1", 0.001, 0.840}};
  g_autoptr(KsPrepared) prepared = ks_test_prepare_named("usps-2007", 0);
  if (!prepared)
    return;
  g_assert_cmpfloat_with_epsilon(ks_test_published_errors(prepared->problem, "pca").training, 0.553,
                                 0.001);
  g_autoptr(KsProblem) problem = hold_out_every_fourth(prepared->problem);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    KsErrors errors = ks_test_published_errors(problem, cases[i].spec);
    g_assert_cmpfloat_with_epsilon(errors.training, cases[i].training, 0.005);
    g_assert_cmpfloat_with_epsilon(errors.held_out, cases[i].held_out, 0.005);
  }
}

static void test_newsgroups(void) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare_named("newsgroups-5", 0);
  if (prepared)
    g_assert_cmpfloat_with_epsilon(ks_test_published_errors(prepared->problem, "pca").training,
                                   0.264, 0.003);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pca-family/equivalences", test_equivalences);
  g_test_add_func("/pca-family/two-classes", test_two_classes);
  g_test_add_func("/pca-family/sparse", test_sparse);
  g_test_add_func("/pca-family/signs", test_signs);
  g_test_add_func("/pca-family/narrow-kernel", test_narrow_kernel);
  g_test_add_func("/pca-family/empty-axes", test_empty_axes);
  g_test_add_func("/pca-family/preview", test_preview);
  g_test_add_func("/pca-family/error/usps-2007", test_usps);
  g_test_add_func("/pca-family/error/newsgroups-5", test_newsgroups);
  return g_test_run();
}
