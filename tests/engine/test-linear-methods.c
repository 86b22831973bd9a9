/* Kernel PCA, LDA and sparse SPCA, and what a kernel gains over straight axes. */
#include "engine/core/sort.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/spectral/projection.h"
#include "engine/scores/neighbour-error.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <math.h>
#include <string.h>

/* From scikit-learn 1.9.1, fitted to the 40 training rows of make_waves(): KernelPCA, with
 * gamma = 1/σ² for rbf, and LinearDiscriminantAnalysis(solver="eigen"). These are transform()'s
 * first two axes at rows 0 to 2 and 40 to 42, less the training mean, and signed so that the
 * training rows' cubes have a positive sum. */
static const struct {
  const char *spec;
  gsize features;
  double values[12];
} references[] = {
    {"kpca:sigma=4",
     6,
     {-0.401738, 0.445145, -0.451312, 0.0319227, 0.281012, 0.0810123, -0.150885, -0.406337,
      -0.208266, -0.185467, -0.202024, -0.0212455}},
    {"kpca:kernel=cosine",
     6,
     {-0.523064, -0.621533, -0.786136, -0.560431, 0.411381, 0.268673, -0.138929, 1.00098, -0.138524,
      -0.288075, -0.107032, -0.745259}},
    {"kpca:kernel=linear",
     6,
     {-1.83857, -2.41122, -2.61475, -1.91476, 1.08985, 0.968392, -1.19958, 4.39241, -0.52411,
      -0.281303, -0.359811, -2.6453}},
    {"lda:shrinkage=0",
     6,
     {-0.366795, 0.538012, -0.105096, -0.63942, 1.91291, 0.199499, 0.29409, 2.167, 0.741318,
      -1.11447, -2.35121, -0.678253}},
    {"lda:shrinkage=0.3",
     6,
     {-0.285845, -0.714084, 0.429896, 0.0440759, -0.82449, 0.857597, -2.11597, -0.157771, 0.822168,
      0.932655, 1.73235, -0.969722}},
    {"lda:shrinkage=0.2",
     90,
     {-6.05933, -3.0719, 0.255628, 6.25288, 6.50086, -2.71106, -2.13368, 4.44677, 4.90933, -2.4006,
      -4.55736, -4.89258}},
    {"lda:shrinkage=0.05",
     1100,
     {-58.9267, -28.1701, 60.7981, -34.5106, -0.506001, 24.629, 45.0478, -23.8014, -1.22339,
      17.8711, -40.3764, -20.1112}},
    {"lda:shrinkage=0.9",
     1100,
     {-13.4732, -8.34188, 14.8935, -8.34109, 0.214415, 8.88657, 10.7849, -5.62807, -0.62823,
      6.95664, -9.23477, -6.10726}},
};

/* 40 training rows and 10 held out, in four classes of unequal size. */
static KsProblem *make_waves(gsize features, gboolean sparse) {
  g_autoptr(KsMatrix) train = ks_matrix_new(40, features);
  g_autoptr(KsMatrix) test = ks_matrix_new(10, features);
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, 50, 4);
  for (gsize i = 0; i < 50; i++) {
    gsize group = i % 7 % 4;
    labels->classes[i] = (gint32)group;
    float *row = i < 40 ? train->values + i * features : test->values + (i - 40) * features;
    for (gsize k = 0; k < features; k++)
      row[k] = (float)(sin((double)((i + 1) * (i + 1) * (k + 1)) * 0.37 + (double)k) *
                           (double)(1 + k % 3) +
                       cos((double)((group + 1) * (k + 2))));
  }
  g_autoptr(KsMatrix) sparse_train = ks_test_sparse_copy(train);
  g_autoptr(KsMatrix) sparse_test = ks_test_sparse_copy(test);
  return ks_problem_new(sparse ? sparse_train : train, sparse ? sparse_test : test, labels, 0);
}

static void test_scikit_learn(void) {
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(references); i++) {
    g_autoptr(KsProblem) problem = make_waves(references[i / 2].features, i % 2 == 1);
    g_autoptr(KsEmbedding) embedding = ks_test_fit_published(problem, references[i / 2].spec);
    for (gsize part = 0; part < 2; part++) {
      g_autoptr(KsDense) expected = ks_dense_new(3, 2);
      memcpy(expected->values, references[i / 2].values + 6 * part, ks_dense_size(expected));
      g_autoptr(KsDense) actual = ks_dense_copy_rows(embedding->coordinates, 40 * part, 3);
      double difference = ks_test_difference(actual, expected);
      g_test_message("%s on %zu features differs by %.1e", references[i / 2].spec,
                     references[i / 2].features, difference);
      g_assert_cmpfloat(difference, <, 1e-3);
    }
  }
}

static KsProblem *make_blobs(gsize features, gsize classes) {
  return ks_test_blobs((KsBlobs){.rows = 60,
                                 .held_out = 30,
                                 .features = features,
                                 .classes = classes,
                                 .separation = 1.5,
                                 .seed = 2});
}

static void test_two_classes(void) {
  for (gsize features = 12; features <= 1200; features *= 10) {
    g_autoptr(KsProblem) problem = make_blobs(features, 2);
    g_autoptr(KsEmbedding) embedding = ks_test_fit_published(problem, "lda");
    g_assert_cmpstr(embedding->axis_names[0], ==, "Discriminant 1");
    g_assert_cmpstr(embedding->axis_names[1], ==, "Principal (unsupervised)");
    g_autoptr(KsDense) inner = ks_narrow_inner(embedding->coordinates, embedding->coordinates);
    g_assert_cmpfloat(inner->values[3] / 90, >, 0.5);
    g_assert_cmpfloat(pow(inner->values[1], 2), <, 0.05 * inner->values[0] * inner->values[3]);
    g_assert_cmpfloat(ks_test_published_errors(problem, "lda").held_out, <, 0.05);
  }
}

static void test_least_shrinkage(void) {
  g_autoptr(KsProblem) problem = make_blobs(120, 3);
  g_autoptr(KsEmbedding) embedding = ks_test_fit_published(problem, "lda:shrinkage=0");
  g_assert_cmpfloat(ks_spec_get(&embedding->used, "shrinkage"), ==, 1e-4);
  g_assert_nonnull(strstr(embedding->notes[0], "raised"));
}

/* Rows without a label count for no more than held-out ones. */
static void test_unlabelled(void) {
  g_autoptr(KsProblem) apart = make_blobs(8, 3);
  g_autoptr(KsMatrix) rows = ks_matrix_new(90, 8);
  g_autoptr(KsLabels) labels = ks_labels_select(apart->labels, NULL, 90);
  for (gsize i = 0; i < 90; i++) {
    memcpy(rows->values + 8 * i, ks_problem_row(apart, i).values, 8 * sizeof(float));
    labels->classes[i] = i < 60 ? labels->classes[i] : KS_UNLABELLED;
  }
  g_autoptr(KsProblem) together = ks_problem_new(rows, NULL, labels, 0);
  g_autoptr(KsEmbedding) first = ks_test_fit_published(apart, "lda");
  g_autoptr(KsEmbedding) second = ks_test_fit_published(together, "lda");
  g_autoptr(KsDense) expected = ks_dense_copy(first->coordinates);
  ks_narrow_centre(expected);
  for (gsize k = 0; k < 2; k++)
    ks_narrow_scale_column(expected, k, ks_column_sign(expected, k));
  g_assert_cmpfloat(ks_test_difference(second->coordinates, expected), <, 1e-6);
}

static void test_numeric_target(void) {
  g_autoptr(KsProblem) base = make_blobs(5, 2);
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_NUMBER, 60, 0);
  for (gsize i = 0; i < 60; i++)
    labels->numbers[i] = ks_problem_row(base, i).values[3];
  g_autoptr(KsProblem) problem = ks_problem_new(base->train, NULL, labels, 0);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsSpec sparse = ks_test_published_spec("sparse-spca:sparsity=1"),
         lda = ks_test_published_spec("lda");
  g_autoptr(KsFit) fit = ks_fit_start(context, problem, &sparse, NULL);
  const KsProjection *projection = fit->state;
  g_assert_cmpfloat_with_epsilon(fabs(ks_dense_row(projection->axes->weights, 3)[0]), 1, 1e-12);
  g_assert_null(ks_fit_run(context, problem, &lda));
  g_assert_error(context->error, KS_ERROR, KS_ERROR_DATA);
  g_assert_nonnull(strstr(context->error->message, "needs classes"));
}

static void test_no_sparsity(void) {
  for (gsize classes = 2; classes <= 5; classes++) {
    g_autoptr(KsProblem) problem = make_blobs(12, classes);
    g_autoptr(KsEmbedding) sparse = ks_test_fit_published(problem, "sparse-spca:sparsity=0,dims=3");
    g_autoptr(KsEmbedding) dense = ks_test_fit_published(problem, "spca:dims=3");
    g_assert_cmpfloat(ks_test_difference(sparse->coordinates, dense->coordinates), <, 1e-4);
  }
}

/* Only the first five of 40 features know the class. */
static void test_loadings(void) {
  for (gsize classes = 2; classes <= 4; classes += 2) {
    g_autoptr(KsProblem) base =
        ks_test_blobs((KsBlobs){.rows = 200, .features = 40, .classes = classes, .seed = 1});
    g_autoptr(KsMatrix) rows = ks_matrix_new(200, 40);
    for (gsize i = 0; i < rows->rows * 40; i++)
      rows->values[i] = base->train->values[i] + (i % 40 < 5 ? 3 * (float)(i / 40 % classes) : 0);
    g_autoptr(KsProblem) problem = ks_problem_new(rows, NULL, base->labels, 0);
    g_autoptr(KsContext) context = ks_context_new(NULL);
    KsSpec spec = ks_test_published_spec("sparse-spca:sparsity=0.875");
    g_autoptr(KsFit) fit = ks_fit_start(context, problem, &spec, NULL);
    const KsDense *loadings = ((KsProjection *)fit->state)->axes->weights;
    gsize second = 0;
    for (gsize k = 0; k < 40; k++) {
      g_assert_cmpint(ks_dense_row(loadings, k)[0] != 0, ==, k < 5);
      second += ks_dense_row(loadings, k)[1] != 0;
    }
    g_assert_cmpuint(second, ==, 5);
    g_assert_cmpfloat_with_epsilon(ks_narrow_column_square(loadings, 1), 1, 1e-12);
    g_assert_cmpstr(fit->axis_names[0], ==, "Supervised 1 · 5 features");
  }
}

static double median_error(const char *name, double holdout, const char *spec) {
  g_autofree char *source = g_strdup(name);
  double errors[10];
  for (guint64 seed = 0; seed < 10; seed++) {
    g_autoptr(KsPrepared) prepared =
        ks_test_prepare(&(KsDataOptions){.source = source, .holdout = holdout, .seed = seed});
    errors[seed] = ks_test_published_errors(prepared->problem, spec).held_out;
  }
  ks_sort_doubles(errors, 10);
  double median = (errors[4] + errors[5]) / 2;
  g_test_message("%s on %s with %g held out: %.1f%%", spec, name, holdout, 100 * median);
  return median;
}

static void test_curved_classes(gconstpointer name) {
  static const double holdouts[] = {0.2, 0.25};
  for (gsize i = 0; i < G_N_ELEMENTS(holdouts); i++) {
    g_assert_cmpfloat(median_error(name, holdouts[i], "kspca"), <=, 0.05);
    g_assert_cmpfloat(median_error(name, holdouts[i], "spca"), >, 0.25);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/scikit-learn/kpca-and-lda", test_scikit_learn);
  g_test_add_func("/lda/two-classes", test_two_classes);
  g_test_add_func("/lda/least-shrinkage", test_least_shrinkage);
  g_test_add_func("/lda/unlabelled", test_unlabelled);
  g_test_add_func("/labels/numeric-target", test_numeric_target);
  g_test_add_func("/sparse-spca/no-sparsity", test_no_sparsity);
  g_test_add_func("/sparse-spca/loadings", test_loadings);
  g_test_add_data_func("/curved-classes/xor", "xor", test_curved_classes);
  g_test_add_data_func("/curved-classes/rings", "rings", test_curved_classes);
  return g_test_run();
}
