/* Cross-validation within the training rows. */
#include "engine/scores/cross-validation.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"

#include <math.h>

static KsFolds *divide(const KsProblem *problem) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsFolds *folds = ks_folds_new(context, problem);
  g_assert_no_error(context->error);
  return folds;
}

static KsErrors validate(const KsFolds *folds, const char *text) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsSpec spec = ks_test_spec(text);
  KsErrors errors;
  g_assert_true(ks_cross_validate(context, folds, &spec, &errors));
  return errors;
}

/* Each row holds its own number, and one in ten is of the rarer class. */
static KsProblem *number_rows(gsize count) {
  g_autoptr(KsMatrix) rows = ks_matrix_new(count, 1);
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, count, 2);
  for (gsize i = 0; i < count; i++) {
    rows->values[i] = (float)i;
    labels->classes[i] = i % 10 == 0;
  }
  return ks_problem_new(rows, NULL, labels, 0);
}

static void test_folds_are_stratified(gconstpointer size) {
  gsize count = GPOINTER_TO_SIZE(size), used = MIN(count, KS_FOLD_SAMPLE_ROWS);
  g_autoptr(KsProblem) problem = number_rows(count);
  g_autoptr(KsFolds) folds = divide(problem);
  g_assert_cmpuint(folds->rows, ==, used);
  g_autofree int *trained = g_new0(int, count), *validated = g_new0(int, count);
  for (int k = 0; k < KS_FOLDS; k++) {
    const KsProblem *fold = folds->problems[k];
    gsize rare = 0;
    for (gsize point = 0; point < used; point++) {
      gsize row = (gsize)ks_problem_row(fold, point).values[0];
      g_assert_cmpint(fold->labels->classes[point], ==, row % 10 == 0);
      (point < fold->train->rows ? trained : validated)[row]++;
      rare += point >= fold->train->rows && row % 10 == 0;
    }
    g_assert_cmpuint(fold->test->rows, ==, used / KS_FOLDS);
    g_assert_cmpuint(rare, ==, used / KS_FOLDS / 10);
  }
  for (gsize row = 0; row < count; row++)
    g_assert_true(validated[row] <= 1 && trained[row] == (KS_FOLDS - 1) * validated[row]);
}

static double find_loss(const KsEmbedding *embedding, gsize point) {
  const KsLabels *labels = embedding->problem->labels;
  const double *at = ks_dense_row(embedding->coordinates, point);
  gsize rows = embedding->problem->train->rows, voters = labels->classes ? 1 : 10;
  g_autofree double *distances = g_new(double, rows);
  for (gsize other = 0; other < rows; other++) {
    const double *to = ks_dense_row(embedding->coordinates, other);
    distances[other] = other == point ? INFINITY : hypot(at[0] - to[0], at[1] - to[1]);
  }
  double mean = 0;
  for (gsize vote = 0; vote < voters; vote++) {
    gsize nearest = 0;
    for (gsize other = 1; other < rows; other++)
      nearest = distances[other] < distances[nearest] ? other : nearest;
    if (labels->classes)
      return labels->classes[point] != labels->classes[nearest];
    mean += labels->numbers[nearest] / (double)voters;
    distances[nearest] = INFINITY;
  }
  return pow(labels->numbers[point] - mean, 2);
}

static void test_matches_brute_force(gconstpointer name) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare(&(KsDataOptions){.source = (char *)name});
  g_autoptr(KsFolds) folds = divide(prepared->problem);
  double training = 0, validation = 0, rows = (double)folds->rows;
  for (int k = 0; k < KS_FOLDS; k++) {
    g_autoptr(KsEmbedding) embedding = ks_test_fit(folds->problems[k], "pca");
    for (gsize point = 0; point < folds->rows; point++)
      *(point < folds->problems[k]->train->rows ? &training : &validation) +=
          find_loss(embedding, point);
  }
  double power = prepared->problem->labels->classes ? 1 : 0.5;
  KsErrors errors = validate(folds, "pca");
  g_assert_cmpfloat_with_epsilon(errors.held_out, pow(validation / rows, power), 1e-9);
  g_assert_cmpfloat_with_epsilon(errors.training, pow(training / rows / (KS_FOLDS - 1), power),
                                 1e-9);
}

static void test_held_out_rows_play_no_part(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){120, 40, 6, 3, 1.5, 1});
  g_autoptr(KsMatrix) other_rows = ks_matrix_new(7, 6);
  g_autoptr(KsLabels) other_labels = ks_labels_select(problem->labels, NULL, 127);
  for (gsize i = 0; i < 7; i++) {
    other_rows->values[6 * i] = NAN;
    other_labels->classes[120 + i] = (other_labels->classes[120 + i] + 1) % 3;
  }
  g_autoptr(KsProblem) other =
      ks_problem_new(problem->train, other_rows, other_labels, problem->seed);
  g_autoptr(KsFolds) first = divide(problem), second = divide(other);
  KsErrors a = validate(first, "kspca"), b = validate(second, "kspca");
  g_assert_cmpfloat(a.held_out, >, 0);
  g_assert_cmpfloat(a.held_out, ==, b.held_out);
  g_assert_cmpfloat(a.training, ==, b.training);
}

static void test_too_few_labels(void) {
  g_autoptr(KsProblem) few = number_rows(4);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_assert_null(ks_folds_new(context, few));
  g_assert_nonnull(strstr(context->error->message, "at least 5 labelled rows"));
}

static gssize choose(const char *method, const char *name, const KsErrors *errors, gsize count) {
  KsSpec spec = ks_test_spec(method);
  return ks_cross_validation_choose(spec.method, ks_spec_find(&spec, name), errors, count);
}

static void test_ties_go_to_the_smoother(void) {
  const KsErrors errors[] = {{.held_out = NAN}, {.held_out = 0.3}, {.held_out = 0.1},
                             {.held_out = 0.1}, {.held_out = 0.2}, {.held_out = NAN}};
  g_assert_cmpint(choose("kspca", "bandwidth", errors, 6), ==, 3);
  g_assert_cmpint(choose("sparse-spca", "sparsity", errors, 6), ==, 3);
  g_assert_cmpint(choose("ukdr", "sparsity", errors, 6), ==, 2);
  g_assert_cmpint(choose("kpca", "degree", errors, 6), ==, 2);
  g_assert_cmpint(choose("spca", "supervision", errors, 6), ==, 2);
  g_assert_cmpint(choose("kspca", "bandwidth", errors, 1), ==, -1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/cross-validation/stratified", GSIZE_TO_POINTER(200),
                       test_folds_are_stratified);
  g_test_add_data_func("/cross-validation/stratified-sample", GSIZE_TO_POINTER(7000),
                       test_folds_are_stratified);
  g_test_add_data_func("/cross-validation/classes", "wine", test_matches_brute_force);
  g_test_add_data_func("/cross-validation/numbers", "diabetes", test_matches_brute_force);
  g_test_add_func("/cross-validation/held-out-rows-play-no-part", test_held_out_rows_play_no_part);
  g_test_add_func("/cross-validation/too-few-labels", test_too_few_labels);
  g_test_add_func("/cross-validation/ties", test_ties_go_to_the_smoother);
  return g_test_run();
}
