#include "tests/lessons/claims.h"
#include "tests/lessons/pictures.h"

#define LESSON "01-variance"

static double measure_kept_variance(KsClaims *claims, gsize panel) {
  const KsMatrix *train = claims->prepared->problem->train;
  double total = 0, rows = (double)train->rows;
  for (gsize k = 0; k < train->columns; k++) {
    double sum = 0, squares = 0;
    for (gsize i = 0; i < train->rows; i++) {
      double value = train->values[i * train->columns + k];
      sum += value;
      squares += value * value;
    }
    total += (squares - sum * sum / rows) / rows;
  }
  return ks_picture_measure_variance(ks_claims_fit(claims, panel), 0, train->rows) / total;
}

/* The error among the training rows of two classes alone. */
static double measure_pair_error(KsClaims *claims, const char *first, const char *second) {
  const KsEmbedding *embedding = ks_claims_fit(claims, 1);
  const KsProblem *problem = embedding->problem;
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 i = 0; i < problem->train->rows; i++) {
    const char *name = claims->prepared->split->class_names[problem->labels->classes[i]];
    if (g_str_equal(name, first) || g_str_equal(name, second))
      g_array_append_val(rows, i);
  }
  g_autoptr(KsMatrix) points = ks_matrix_new(rows->len, 2);
  g_autoptr(KsDense) coordinates = ks_dense_new(rows->len, 2);
  for (gsize i = 0; i < 2 * (gsize)rows->len; i++)
    points->values[i] =
        (float)(coordinates->values[i] = ks_dense_row(embedding->coordinates,
                                                      g_array_index(rows, guint32, i / 2))[i % 2]);
  g_autoptr(KsLabels) labels = ks_labels_select(problem->labels, (guint32 *)rows->data, rows->len);
  g_autoptr(KsProblem) pair = ks_problem_new(points, NULL, labels, 0);
  KsErrors errors;
  g_assert_true(ks_score_errors(claims->context, pair, coordinates, &errors));
  return errors.training;
}

static void test_pca(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 1);
  ks_assert_about(claims, "64 pixels", claims->prepared->problem->shape.features, 64, 0);
  ks_assert_about(claims, "about 38%", measure_kept_variance(claims, 1), 0.38, 0.01);
  ks_assert_about(claims, "about 22%", ks_claims_score(claims, 1).errors.training, 0.22, 0.02);
  g_assert_false(claims->panels[0].method->supervised);
  g_assert_cmpfloat(measure_pair_error(claims, "8", "1"), >, 0.1);
  g_assert_cmpfloat(measure_pair_error(claims, "8", "3"), >, 0.1);
}

static void test_spca(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 2);
  KsErrors pca = ks_claims_score(claims, 1).errors, spca = ks_claims_score(claims, 2).errors;
  g_assert_cmpfloat(measure_kept_variance(claims, 2), <, measure_kept_variance(claims, 1));
  g_assert_cmpfloat(measure_kept_variance(claims, 2), <, measure_kept_variance(claims, 1));
  ks_assert_about(claims, "about 8%", spca.training, 0.08, 0.015);
  ks_assert_about(claims, "much the same", spca.held_out, spca.training, 0.025);
  g_assert_cmpfloat(spca.training, <, pca.training / 2);
  g_assert_cmpfloat(spca.held_out, <, pca.held_out / 2);
}

static void test_supervision(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 3);
  ks_assert_about(claims, "exactly PCA",
                  ks_picture_measure_disparity(ks_claims_fit(claims, 1), ks_claims_fit(claims, 2)),
                  0, 1e-6);
  double none = ks_claims_score(claims, 2).errors.training;
  ks_claims_try(claims, 1);
  double full = ks_claims_score(claims, 2).errors.training;
  g_autoptr(KsEmbedding) last = ks_shared_ref(ks_claims_fit(claims, 2));
  ks_claims_try(claims, 0.01);
  double little = ks_claims_score(claims, 2).errors.training;
  ks_assert_about(claims, "by 0.01", (none - little) / (none - full), 1, 0.3);
  ks_claims_try(claims, 0.1);
  ks_assert_about(claims, "past 0.1", ks_picture_measure_disparity(last, ks_claims_fit(claims, 2)),
                  0, 0.005);
}

static void test_agreement(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 4);
  ks_assert_about(claims, "three kinds", claims->prepared->problem->labels->class_count, 3, 0);
  for (gsize panel = 1; panel <= 2; panel++) {
    KsErrors errors = ks_claims_score(claims, panel).errors;
    ks_assert_about(claims, "under 7%", fmax(errors.training, errors.held_out), 0, 0.07);
  }
  g_autoptr(KsEmbedding) full = ks_shared_ref(ks_claims_fit(claims, 2));
  ks_claims_try(claims, 0);
  ks_assert_about(claims, "changes little",
                  ks_picture_measure_disparity(full, ks_claims_fit(claims, 2)), 0, 0.02);
}

static void test_two_axes(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 5);
  for (gsize panel = 1; panel <= 2; panel++) {
    KsErrors errors = ks_claims_score(claims, panel).errors;
    ks_assert_about(claims, "about 40%", errors.training, 0.4, 0.035);
    ks_assert_about(claims, "about 40%", errors.held_out, 0.4, 0.035);
  }
  ks_spec_set(&claims->panels[1], "dims", 9);
  KsErrors errors = ks_claims_score(claims, 2).errors;
  ks_assert_about(claims, "under 5%", fmax(errors.training, errors.held_out), 0, 0.05);
}

static void test_axes_on_the_data(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 6);
  double of_pca = fabs(ks_dense_row(ks_claims_fit(claims, 1)->loadings, 1)[0]);
  ks_assert_about(claims, "almost along the flavanoids",
                  fabs(ks_dense_row(ks_claims_fit(claims, 2)->loadings, 1)[0]), 1, 0.04);
  ks_claims_try(claims, 0);
  ks_assert_about(claims, "turns onto PCA’s",
                  fabs(ks_dense_row(ks_claims_fit(claims, 2)->loadings, 1)[0]), of_pca, 1e-4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/" LESSON "/pca", test_pca);
  g_test_add_func("/" LESSON "/spca", test_spca);
  g_test_add_func("/" LESSON "/supervision", test_supervision);
  g_test_add_func("/" LESSON "/agreement", test_agreement);
  g_test_add_func("/" LESSON "/two-axes", test_two_axes);
  g_test_add_func("/" LESSON "/axes-on-the-data", test_axes_on_the_data);
  return g_test_run();
}
