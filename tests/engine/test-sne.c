#include "engine/core/simd.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/layouts/attraction.h"
#include "engine/routines/layouts/divergence.h"
#include "engine/scores/scores.h"
#include "tests/support/gradients.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <math.h>

static KsMatrix *get_joint(KsContext *context, gsize rows, double perplexity) {
  g_autoptr(KsMatrix) data = ks_matrix_new(rows, 3);
  for (gsize k = 0; k < rows * 3; k++)
    data->values[k] = (float)sin((double)(k * k));
  return ks_joint_probabilities_get(context, data,
                                    (KsWalk){KS_METRIC_EUCLIDEAN, perplexity, 0, FALSE, NULL});
}

/* From scikit-learn 1.9.1, with the functions of sklearn.manifold._t_sne:
 *   X = sin(arange(120.)**2).reshape(40, 3); Z = 3 * cos(arange(80.)**2)
 *   G = kneighbors_graph(X, 12, mode="distance"); G.data **= 2
 *   _kl_divergence(Z, squareform(_joint_probabilities_nn(G, 4, 0).toarray()), 1, 40, 2) */
static void test_agrees_with_scikit_learn(void) {
  static const double slopes[] = {-0.00674629, 0.0025153, 0.00742394,
                                  -0.01340791, 0.009488,  0.00680435};
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsMatrix) joint = get_joint(context, 40, 4);
  g_autoptr(KsDense) layout = ks_dense_new(40, 2);
  g_autoptr(KsDense) gradient = ks_dense_new(40, 2);
  for (gsize k = 0; k < 80; k++)
    layout->values[k] = 3 * cos((double)(k * k));
  double value;
  g_assert_true(ks_divergence_evaluate(context, layout, &value, gradient,
                                       &(KsDivergence){joint, KS_OUTPUT_CAUCHY, 1, 0, 0}));
  for (gsize k = 0; k < joint->starts[joint->rows]; k++)
    value += joint->values[k] * log((double)joint->values[k]);
  g_assert_cmpfloat_with_epsilon(value, 2.8794367, 1e-4);
  for (gsize k = 0; k < G_N_ELEMENTS(slopes); k++)
    g_assert_cmpfloat_with_epsilon(gradient->values[k], slopes[k], 1e-6);
}

/* −Σ p ln q, straight from the papers' definitions. */
static double dense_cross_entropy(const KsDense *p, const KsDense *layout, KsOutputKernel kernel) {
  double value = 0, total = 0, rows = (double)p->rows;
  for (gsize i = 0; i < p->rows; i++) {
    double sum = 0;
    for (gsize j = 0; j < p->rows; j++) {
      double square = 0;
      for (gsize axis = 0; axis < layout->columns; axis++)
        square += pow(ks_dense_row(layout, i)[axis] - ks_dense_row(layout, j)[axis], 2);
      double similar = kernel == KS_OUTPUT_CAUCHY ? 1 / (1 + square) : exp(-square);
      sum += i == j ? 0 : similar;
      value -= ks_dense_row(p, i)[j] * log(similar);
    }
    total += kernel == KS_OUTPUT_CAUCHY ? sum : log(sum) / rows;
  }
  return value + (kernel == KS_OUTPUT_CAUCHY ? log(total) : total);
}

static void test_dense_form_at_each_level(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsMatrix) joint = get_joint(context, 301, 7);
  g_autoptr(KsDense) dense = ks_test_to_dense(joint);
  KsSimdLevel best = ks_simd_get_level();
  for (guint trial = 0; trial < 8; trial++) {
    KsDivergence divergence = {joint, (KsOutputKernel)(trial % 2), 1, 0, 0};
    g_autoptr(KsDense) layout = ks_test_normal(301, 1 + trial / 2, trial % 2 ? 1 : 20, trial);
    g_autoptr(KsDense) gradient = ks_dense_new(layout->rows, layout->columns);
    double value, expected = dense_cross_entropy(dense, layout, divergence.kernel);
    for (KsSimdLevel level = KS_SIMD_PORTABLE; level <= best; level++) {
      g_assert_true(ks_simd_set_level(level));
      g_assert_true(ks_divergence_evaluate(context, layout, &value, gradient, &divergence));
      g_assert_cmpfloat_with_epsilon(value, expected, 1e-5);
    }
  }
}

static void test_gradients(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsMatrix) joint = get_joint(context, 21, 3);
  for (guint trial = 0; trial < 16; trial++) {
    KsDivergence divergence = {joint, (KsOutputKernel)(trial % 2), 1, 0, 0};
    if (trial & 2)
      divergence = (KsDivergence){joint, divergence.kernel, 4, 0.1, 0.5};
    g_autoptr(KsDense) layout = ks_test_normal(21, 1 + trial / 4, 1, trial);
    ks_test_assert_gradient(ks_divergence_evaluate, &divergence, layout);
  }
}

static void test_stray_point_is_drawn_back(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsMatrix) joint = get_joint(context, 21, 3);
  g_autoptr(KsDense) layout = ks_test_normal(21, 2, 1, 0);
  g_autoptr(KsDense) gradient = ks_dense_new(21, 2);
  layout->values[0] = 100;
  double value;
  g_assert_true(ks_divergence_evaluate(context, layout, &value, gradient,
                                       &(KsDivergence){joint, KS_OUTPUT_GAUSSIAN, 1, 0, 0}));
  g_assert_true(isfinite(value) && ks_dense_is_finite(gradient));
  g_assert_cmpfloat(gradient->values[0], >, 0);
}

typedef struct {
  const char *path, *data, *spec;
  double holdout, error, trust;
} Target;

static void test_target(gconstpointer data) {
  const Target *target = data;
  g_autofree char *source = g_strdup(target->data);
  g_autoptr(KsPrepared) prepared =
      ks_test_prepare(&(KsDataOptions){.source = source, .holdout = target->holdout});
  if (!prepared)
    return;
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsEmbedding) embedding = ks_test_fit(prepared->problem, target->spec);
  KsScores scores;
  g_assert_true(ks_score_embedding(context, embedding, &scores));
  double error = target->holdout > 0 ? scores.errors.held_out : scores.errors.training;
  g_test_message("error %.4f, trust %.4f", error, scores.trustworthiness);
  g_assert_cmpfloat(error, <=, target->error);
  g_assert_cmpfloat(scores.trustworthiness, >=, target->trust);
}

/* Without the tether these clusters fly apart, and without the brace this cloud vanishes. */
static void test_size_is_held(void) {
  g_autoptr(KsProblem) apart = ks_test_blobs((KsBlobs){200, 0, 10, 4, 50, 1});
  g_autoptr(KsProblem) cloud = ks_test_blobs((KsBlobs){200, 0, 30, 2, 0, 1});
  g_autoptr(KsEmbedding) wide = ks_test_fit(apart, "tsne:perplexity=3");
  g_autoptr(KsEmbedding) tight = ks_test_fit(cloud, "tsne:exaggeration=32");
  for (gsize axis = 0; axis < 2; axis++) {
    g_assert_cmpfloat(sqrt(ks_narrow_column_square(wide->coordinates, axis) / 200), <, 100);
    g_assert_cmpfloat(sqrt(ks_narrow_column_square(tight->coordinates, axis) / 200), >, 0.005);
  }
}

static double preview_change(const KsEmbedding *previous, const char *text) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsSpec spec = ks_test_spec(text);
  g_autoptr(KsFit) fit = ks_fit_start(context, previous->problem, &spec, previous);
  while (!fit->finished)
    g_assert_true(ks_fit_step(fit));
  g_assert_cmpuint(fit->steps, <=, 30);
  return ks_test_difference(fit->coordinates, previous->coordinates);
}

static void test_previews_follow_sliders(void) {
  static const char *const cases[][2] = {
      {"tsne", "tsne:perplexity=8"}, {"tsne", "tsne:exaggeration=2"}, {"sne", "sne:perplexity=8"}};
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){300, 0, 20, 4, 1, 3});
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(KsEmbedding) previous = ks_test_fit(problem, cases[i][0]);
    g_assert_cmpfloat(preview_change(previous, cases[i][0]), <, 0.05);
    g_assert_cmpfloat(preview_change(previous, cases[i][1]), >, 0.15);
  }
}

/* Enough rows for the grid, and at this perplexity for a thinned preview. */
static void test_approximations_match_exact_divergence(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){3100, 0, 4, 4, 2, 3});
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, "tsne:perplexity=5");
  g_assert_true(g_strv_contains((const char *const *)embedding->notes, KS_REPEL_NOTE));

  /* A third, flat axis leaves every distance as it is, and makes the sum exact. */
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsMatrix) joint = ks_joint_probabilities_get(
      context, problem->train, (KsWalk){KS_METRIC_EUCLIDEAN, 5, 0, FALSE, NULL});
  double values[2];
  for (gsize extra = 0; extra < 2; extra++) {
    g_autoptr(KsDense) layout = ks_dense_new(3100, 2 + extra);
    g_autoptr(KsDense) gradient = ks_dense_copy(layout);
    ks_narrow_set_columns(layout, 0, embedding->coordinates);
    g_assert_true(ks_divergence_evaluate(context, layout, &values[extra], gradient,
                                         &(KsDivergence){joint, KS_OUTPUT_CAUCHY, 1, 0, 0}));
  }
  g_assert_cmpfloat_with_epsilon(values[0], values[1], 1e-3);

  KsSpec spec = ks_test_spec("tsne:perplexity=100");
  g_autoptr(KsFit) preview = ks_fit_start(context, problem, &spec, embedding);
  g_assert_cmpuint(preview->notes->len, ==, 2);
}

static void test_thin_joint(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){300, 0, 20, 4, 1, 3});
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, "tsne");
  double pulls[2][2] = {{0}};
  for (gsize trial = 0; trial < 4; trial++) {
    g_autoptr(KsMatrix) joint = ks_joint_probabilities_get(
        context, problem->train,
        (KsWalk){KS_METRIC_EUCLIDEAN, trial / 2 ? 60 : KS_THIN_PERPLEXITY, 0, trial % 2, NULL});
    g_autoptr(KsDense) gradient = ks_dense_new(300, 2);
    KsAttraction attraction = {KS_OUTPUT_CAUCHY, joint, TRUE, 0};
    g_assert_true(
        ks_attraction_finish(ks_attraction_begin(context, attraction, embedding->coordinates),
                             &pulls[trial / 2][trial % 2], gradient));
  }
  g_assert_cmpfloat_with_epsilon(pulls[0][1], pulls[0][0], 1e-5);
  g_assert_cmpfloat_with_epsilon(pulls[1][1], pulls[1][0], (pulls[1][0] - pulls[0][0]) / 2);
}

static void test_exact_sums_have_a_row_limit(void) {
  static const char *const specs[] = {"tsne", "tsne:dims=1", "tsne:dims=3", "sne"};
  for (gsize i = 0; i < G_N_ELEMENTS(specs); i++) {
    KsSpec spec = ks_test_spec(specs[i]);
    g_assert_cmpuint(spec.method->row_limit(&spec), ==, i < 2 ? 0 : 20000);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  static const Target targets[] = {
      {"/tsne/error/digits", "digits", "tsne", 0, 0.02, 0.99},
      {"/tsne/error/usps-2007", "usps-2007", "tsne", 0, 0.09, 0.97},
      {"/tsne/error/newsgroups-5", "newsgroups-5", "tsne:metric=cosine", 0, 0.08, 0.82},
      {"/tsne/held-out-error/usps-2007", "usps-2007", "tsne", 0.25, 0.10, 0.97},
      {"/sne/error/usps-2007", "usps-2007", "sne", 0, 0.45, 0.85},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(targets); i++)
    g_test_add_data_func(targets[i].path, &targets[i], test_target);
  g_test_add_func("/tsne/large", test_approximations_match_exact_divergence);
  g_test_add_func("/tsne/thin-joint", test_thin_joint);
  g_test_add_func("/tsne/row-limit", test_exact_sums_have_a_row_limit);
  g_test_add_func("/tsne/size", test_size_is_held);
  g_test_add_func("/divergence/scikit-learn", test_agrees_with_scikit_learn);
  g_test_add_func("/divergence/dense-form", test_dense_form_at_each_level);
  g_test_add_func("/divergence/gradients", test_gradients);
  g_test_add_func("/sne/stray-point", test_stray_point_is_drawn_back);
  g_test_add_func("/sne/previews", test_previews_follow_sliders);
  return g_test_run();
}
