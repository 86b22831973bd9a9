#include "engine/core/random.h"
#include "engine/scores/rank-correlation.h"
#include "engine/scores/scores.h"
#include "engine/scores/tree.h"
#include "tests/support/problems.h"

#include <math.h>

static guint32 find_nearest_slowly(const KsDense *points, gsize count, gsize query) {
  guint32 nearest = KS_NO_ROW;
  double least = INFINITY;
  for (guint32 row = 0; row < count; row++) {
    double distance = 0;
    for (gsize axis = 0; axis < points->columns; axis++)
      distance += pow(ks_dense_row(points, row)[axis] - ks_dense_row(points, query)[axis], 2);
    if (row != query && distance < least) {
      least = distance;
      nearest = row;
    }
  }
  return nearest;
}

static guint32 find_nearest_other(const KsTree *tree, const KsDense *points, guint32 query) {
  KsNearSite nearest[2];
  gsize found = ks_tree_find_nearest(tree, ks_dense_row(points, query), 2, nearest);
  gsize other = nearest[0].site == query;
  return other < found ? nearest[other].site : KS_NO_ROW;
}

static KsTree *index_first_rows(const KsDense *points, gsize count, gboolean coarse) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsRandom random = ks_random_new(0, "order", 0);
  g_autofree guint32 *rows = ks_random_permutation(&random, count);
  return (coarse ? ks_tree_new_coarse : ks_tree_new)(context, points, rows, count);
}

/* Coarse grids are full of ties and coincident points. */
static void test_tree_agrees_with_brute_force(void) {
  static const struct {
    gsize count, dims;
    guint32 grid;
  } cases[] = {{1, 2, 9},   {2, 2, 1},    {16, 1, 5},      {700, 1, 300},
               {700, 2, 4}, {700, 2, 30}, {999, 2, 99999}, {500, 7, 3}};
  for (gsize c = 0; c < G_N_ELEMENTS(cases); c++) {
    KsRandom random = ks_random_new(c, "grid", 0);
    g_autoptr(KsDense) points = ks_dense_new(cases[c].count + 50, cases[c].dims);
    for (gsize i = 0; i < points->rows * points->columns; i++)
      points->values[i] = ks_random_below(&random, cases[c].grid);
    for (int coarse = 0; coarse < 2; coarse++) {
      g_autoptr(KsTree) tree = index_first_rows(points, cases[c].count, coarse);
      for (guint32 query = 0; query < points->rows; query++)
        g_assert_cmpuint(find_nearest_other(tree, points, query), ==,
                         find_nearest_slowly(points, cases[c].count, query));
    }
  }
}

/* A search that visited every tie would take minutes here. */
static void test_tree_on_two_heaps(void) {
  g_autoptr(KsDense) points = ks_dense_new(400000, 2);
  for (gsize row = 1; row < points->rows; row += 2)
    ks_dense_row(points, row)[1] = 1;
  for (int coarse = 0; coarse < 2; coarse++) {
    g_autoptr(KsTree) tree = index_first_rows(points, points->rows, coarse);
    for (guint32 row = 0; row < points->rows; row++)
      g_assert_cmpuint(find_nearest_other(tree, points, row), ==, row < 2 ? row + 2 : row % 2);
  }
}

static void test_previews_are_estimated(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs(
      (KsBlobs){.rows = 16000, .held_out = 4000, .features = 2, .classes = 4, .separation = 2});
  g_autoptr(KsDense) plot = ks_dense_new(20000, 2);
  for (gsize i = 0; i < 2 * plot->rows; i++)
    plot->values[i] = ks_problem_row(problem, i / 2).values[i % 2];
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsEmbedding embedding = {.problem = problem, .coordinates = plot, .finished = TRUE};
  KsErrors exact, finished, preview;
  g_assert_true(ks_score_errors(context, problem, plot, &exact));
  g_assert_true(ks_estimate_plane_errors(context, &embedding, NULL, &finished));
  embedding.preview = TRUE;
  g_assert_true(ks_estimate_plane_errors(context, &embedding, NULL, &preview));
  g_assert_true(!exact.estimated && !finished.estimated && preview.estimated);
  g_assert_cmpfloat(finished.training, ==, exact.training);
  g_assert_cmpfloat(exact.training, >, 0.1);
  /* Three standard errors. */
  g_assert_cmpfloat_with_epsilon(preview.training, exact.training, 0.033);
  g_assert_cmpfloat_with_epsilon(preview.held_out, exact.held_out, 0.033);
}

/* Five training points and two held-out ones on a line. */
static KsErrors score_line(const KsLabels *labels) {
  double positions[] = {0, 1, 1.1, 5, 7, 1.15, 6.5};
  g_autoptr(KsMatrix) train = ks_matrix_new(5, 1);
  g_autoptr(KsMatrix) test = ks_matrix_new(2, 1);
  for (gsize point = 0; point < 7; point++)
    *(point < 5 ? &train->values[point] : &test->values[point - 5]) = (float)positions[point];
  g_autoptr(KsProblem) problem = ks_problem_new(train, test, labels, 0);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsErrors errors;
  g_assert_true(ks_score_errors(context, problem, &(KsDense){7, 1, positions}, &errors));
  return errors;
}

static void test_class_errors(void) {
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, 7, 2);
  memcpy(labels->classes, (gint32[]){0, 0, KS_UNLABELLED, 0, 1, 0, 1}, 7 * sizeof(gint32));
  KsErrors errors = score_line(labels);
  g_assert_cmpfloat(errors.training, ==, 0.5);
  g_assert_cmpfloat(errors.held_out, ==, 0);
}

/* With fewer than ten others, each is predicted by the mean of them all. */
static void test_numeric_errors(void) {
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_NUMBER, 7, 0);
  memcpy(labels->numbers, (double[]){1, 4, NAN, 10, 14, 6, NAN}, 7 * sizeof(double));
  KsErrors errors = score_line(labels);
  g_assert_cmpfloat_with_epsilon(errors.training,
                                 sqrt((25.0 * 25 + 13 * 13 + 11 * 11 + 27 * 27) / 9 / 4), 1e-12);
  g_assert_cmpfloat(errors.held_out, ==, 1.25);
}

static void test_nothing_to_score(void) {
  KsErrors errors = score_line(NULL);
  g_assert_true(isnan(errors.training) && isnan(errors.held_out));
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_NUMBER, 7, 0);
  memcpy(labels->numbers, (double[]){NAN, NAN, NAN, NAN, NAN, 1, 2}, 7 * sizeof(double));
  errors = score_line(labels);
  g_assert_true(isnan(errors.training) && isnan(errors.held_out));
}

static void test_rank_correlation(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  const float a[] = {0, 2, 2, 1, 5, 2, -0.0F}, b[] = {1, 1, 3, 0, 9, 4, 4}, constant[7] = {0};
  double correlation;
  g_assert_true(ks_rank_correlation(context, a, b, 7, &correlation));
  /* From scipy.stats.spearmanr(). */
  g_assert_cmpfloat_with_epsilon(correlation, 0.4573295603800236, 1e-12);
  g_assert_true(ks_rank_correlation(context, a, constant, 7, &correlation));
  g_assert_true(isnan(correlation));
}

/* Five columns of scattered values, plotted by the first two times `scale`. */
static gboolean score_scatter(KsContext *context, gsize rows, gboolean sparse, double scale,
                              KsScores *scores) {
  g_autoptr(KsMatrix) data =
      sparse ? ks_matrix_new_sparse(rows, 50, rows * 5) : ks_matrix_new(rows, 5);
  g_autoptr(KsDense) plot = ks_dense_new(rows, 2);
  for (gsize i = 0; i < rows; i++)
    for (guint32 j = 0; j < 5; j++) {
      data->values[i * 5 + j] = (float)sin((double)(i * i) * sqrt(j + 2.5) + j);
      if (j < 2)
        ks_dense_row(plot, i)[j] = scale * data->values[i * 5 + j];
      if (sparse) {
        data->indices[i * 5 + j] = 9 * j;
        data->starts[i + 1] = (i + 1) * 5;
      }
    }
  g_autoptr(KsProblem) problem = ks_problem_new(data, NULL, NULL, 0);
  return ks_score_embedding(context, &(KsEmbedding){.problem = problem, .coordinates = plot},
                            scores);
}

/* The references come from scikit-learn and SciPy:
 *   i, j = np.ogrid[:rows, :5]
 *   x = np.sin(i * i * np.sqrt(j + 2.5) + j).astype("f4").astype("f8"); z = x[:, :2]
 *   trustworthiness(x, z, n_neighbors=10), trustworthiness(z, x, n_neighbors=10)
 *   spearmanr(pdist(x), pdist(z)) */
static void test_against_references(void) {
  static const struct {
    gsize rows;
    double trustworthiness, continuity, shepard, tolerance;
  } cases[] = {
      {21, 0.8095238, 0.8502165, 0.6981052, 1e-5},
      {300, 0.7611857, 0.9021429, 0.6275575, 1e-5},
      {3200, 0.7427252, 0.9544032, 0.6052140, 3e-3},
  };
  g_autoptr(KsContext) context = ks_context_new(NULL);
  for (gsize c = 0; c < G_N_ELEMENTS(cases); c++)
    for (gboolean sparse = FALSE; sparse <= TRUE; sparse++) {
      KsScores scores;
      g_assert_true(score_scatter(context, cases[c].rows, sparse, sparse ? 1e-40 : 1, &scores));
      double tolerance = cases[c].tolerance;
      g_assert_cmpfloat_with_epsilon(scores.trustworthiness, cases[c].trustworthiness, tolerance);
      g_assert_cmpfloat_with_epsilon(scores.continuity, cases[c].continuity, tolerance);
      g_assert_cmpfloat_with_epsilon(scores.shepard, cases[c].shepard, tolerance);
      g_assert_cmpuint(scores.sampled, ==,
                       cases[c].rows > KS_SCORE_EXACT_ROWS ? KS_SCORE_SAMPLE_ROWS : 0);
    }
}

static void test_too_few_rows(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  const gsize sizes[] = {3, 10, 20};
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    KsScores scores;
    g_assert_true(score_scatter(context, sizes[i], FALSE, 1, &scores));
    g_assert_true(isnan(scores.trustworthiness) && isnan(scores.continuity));
    g_assert_true(isfinite(scores.shepard));
  }
}

static void cancel_on_progress(gpointer context, const char *activity, double fraction) {
  if (g_str_equal(activity, "Scoring") && fraction > 0)
    ks_context_cancel(context);
}

static void test_cancel(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  context->host.report = cancel_on_progress;
  context->host_data = context;
  KsScores scores;
  g_assert_false(score_scatter(context, 600, FALSE, 1, &scores));
  g_assert_error(context->error, KS_ERROR, KS_ERROR_CANCELLED);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/scores/tree/brute-force", test_tree_agrees_with_brute_force);
  g_test_add_func("/scores/tree/two-heaps", test_tree_on_two_heaps);
  g_test_add_func("/scores/errors/classes", test_class_errors);
  g_test_add_func("/scores/errors/previews", test_previews_are_estimated);
  g_test_add_func("/scores/errors/numbers", test_numeric_errors);
  g_test_add_func("/scores/errors/nothing-to-score", test_nothing_to_score);
  g_test_add_func("/scores/rank-correlation", test_rank_correlation);
  g_test_add_func("/scores/references", test_against_references);
  g_test_add_func("/scores/too-few-rows", test_too_few_rows);
  g_test_add_func("/scores/cancel", test_cancel);
  return g_test_run();
}
