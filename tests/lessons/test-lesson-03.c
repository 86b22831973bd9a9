#include "engine/scores/baselines.h"
#include "tests/lessons/claims.h"
#include "tests/lessons/pictures.h"
#include "tests/support/named-data.h"
#include "ui/plot/kernel-map.h"

#define LESSON "03-overfitting"

static void test_too_good(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 1);
  ks_assert_about(claims, "Every row was used", claims->prepared->problem->test->rows, 0, 0);
  ks_assert_about(claims, "about 4%", ks_claims_score(claims, 1).errors.training, 0.04, 0.01);
  ks_assert_about(claims, "no errors", ks_claims_score(claims, 2).errors.training, 0, 0);
  ks_assert_about(claims, "a spot", ks_picture_measure_within(ks_claims_fit(claims, 2)), 0, 0.01);
  ks_claims_try(claims, 1);
  ks_assert_about(claims, "come back", ks_claims_score(claims, 2).errors.training, 0.04, 0.01);
}

static void test_shuffled(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 2);
  g_assert_true(claims->prepared->split->options.shuffle_labels);
  ks_assert_about(claims, "66% of guessing", ks_score_guessing(claims->prepared->problem).training,
                  0.66, 0.01);
  ks_assert_about(claims, "close to the 66%", ks_claims_score(claims, 1).errors.training, 0.66,
                  0.04);
  ks_assert_about(claims, "no errors", ks_claims_score(claims, 2).errors.training, 0, 0);
}

static void test_held_out(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 3);
  for (int shuffled = 1; shuffled >= 0; shuffled--) {
    ks_claims_try(claims, shuffled);
    const KsEmbedding *narrow = ks_claims_fit(claims, 2);
    gsize rows = narrow->problem->train->rows, points = narrow->coordinates->rows;
    KsErrors errors = ks_claims_score(claims, 2).errors;
    ks_assert_about(claims, "A fifth", 1 - (double)rows / (double)points, 0.2, 0.01);
    ks_assert_about(claims, "about 65%", errors.held_out, 0.65, 0.04);
    g_assert_true(errors.overfit);
    ks_assert_about(claims, "pile up",
                    ks_picture_measure_variance(narrow, rows, points) /
                        ks_picture_measure_variance(narrow, 0, rows),
                    0, 0.01);
    /* Training rows have mean 0, so that is the middle. */
    double squares = 0;
    for (gsize i = 2 * rows; i < 2 * points; i++)
      squares += narrow->coordinates->values[i] * narrow->coordinates->values[i];
    ks_assert_about(
        claims, "between the spots",
        squares / (double)(points - rows) / ks_picture_measure_variance(narrow, 0, rows), 0, 0.01);
  }
}

static void test_ten_digits(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 3);
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, &claims->step->view->options);
  g_clear_pointer(&options.classes, g_strfreev);
  g_autoptr(KsPrepared) all = ks_test_prepare(&options);
  KS_SHARED_SET(claims->prepared, all);
  KsErrors errors = ks_claims_score(claims, 2).errors;
  ks_assert_about(claims, "all ten digits", errors.training, 0, 0.02);
  ks_assert_about(claims, "all ten digits", errors.held_out, 0.9, 0.03);
}

typedef struct {
  double itself, same_digit, other_digit;
} Likeness;

/* The mean entries of the kernel matrix that Explain draws. */
static Likeness measure_likeness(KsClaims *claims) {
  g_autoptr(KsKernelMap) map = ks_kernel_map_new(claims->context, claims->prepared, claims->panels);
  g_assert_no_error(claims->context->error);
  const gint32 *classes = claims->prepared->problem->labels->classes;
  double sums[3] = {0}, counts[3] = {0};
  for (gsize i = 0; i < map->values->rows; i++) {
    for (gsize j = 0; j < map->values->rows; j++) {
      int kind = (i != j) + (classes[map->points[i]] != classes[map->points[j]]);
      sums[kind] += ks_dense_row(map->values, i)[j];
      counts[kind]++;
    }
  }
  return (Likeness){sums[0] / counts[0], sums[1] / counts[1], sums[2] / counts[2]};
}

static void test_kernel(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 4);
  g_assert_cmpint(claims->step->tool, ==, KS_LESSON_TOOL_KERNEL);
  Likeness narrow = measure_likeness(claims);
  ks_assert_about(claims, "like itself", narrow.itself, 1, 1e-4);
  ks_assert_about(claims, "almost nothing else", narrow.same_digit + narrow.other_digit, 0, 0.001);
  ks_claims_try(claims, 0.5);
  Likeness wide = measure_likeness(claims);
  g_assert_cmpfloat(wide.same_digit, >, 0.1);
  g_assert_cmpfloat(wide.same_digit, >, 2 * wide.other_digit);
}

static void test_choosing(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 5);
  KsErrors narrow = ks_claims_score(claims, 2).errors;
  ks_claims_try(claims, 0.2);
  KsErrors middle = ks_claims_score(claims, 2).errors;
  ks_assert_about(claims, "about 36%", middle.held_out, 0.36, 0.03);
  g_assert_cmpfloat(middle.held_out, <, narrow.held_out);
  ks_claims_try(claims, 0.5);
  KsErrors best = ks_claims_score(claims, 2).errors;
  ks_assert_about(claims, "about 2%", best.held_out, 0.02, 0.012);
  ks_claims_try(claims, 0.341);
  ks_assert_about(claims, "from there", ks_claims_score(claims, 2).errors.held_out, 0.02, 0.012);
  g_assert_true(narrow.overfit && !best.overfit);
  ks_claims_try(claims, 5);
  KsErrors wide = ks_claims_score(claims, 2).errors;
  ks_assert_about(claims, "SPCA’s 7%", wide.held_out, 0.07, 0.015);
  ks_assert_about(claims, "SPCA’s 7%", ks_claims_score(claims, 1).errors.held_out, 0.07, 0.015);
  g_assert_cmpfloat(narrow.training, <=, fmin(middle.training, fmin(best.training, wide.training)));
}

static void test_fair(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 6);
  g_assert_cmpfloat(ks_claims_measure_error(claims, 1), ==, 0);
  ks_assert_about(claims, "close to the 66%", ks_claims_measure_error(claims, 2), 0.66, 0.06);
  ks_claims_try(claims, 0);
  ks_assert_about(claims, "about 2%", ks_claims_score(claims, 2).errors.held_out, 0.02, 0.012);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/" LESSON "/too-good", test_too_good);
  g_test_add_func("/" LESSON "/shuffled", test_shuffled);
  g_test_add_func("/" LESSON "/held-out", test_held_out);
  g_test_add_func("/" LESSON "/ten-digits", test_ten_digits);
  g_test_add_func("/" LESSON "/kernel", test_kernel);
  g_test_add_func("/" LESSON "/choosing", test_choosing);
  g_test_add_func("/" LESSON "/fair", test_fair);
  return g_test_run();
}
