#include "engine/scores/baselines.h"
#include "tests/lessons/claims.h"
#include "tests/lessons/pictures.h"
#include "ui/plot/kernel-map.h"

#define LESSON "03-overfitting"

static void test_too_good(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 1);
  ks_assert_about(claims, "Every row was used", claims->prepared->problem->test->rows, 0, 0);
  ks_assert_about(claims, "about 37%", ks_claims_score(claims, 1).errors.training, 0.37, 0.02);
  ks_assert_about(claims, "under 2%", ks_claims_score(claims, 2).errors.training, 0, 0.02);
  ks_assert_about(claims, "a spot", ks_picture_measure_within(ks_claims_fit(claims, 2)), 0, 0.01);
  ks_claims_try(claims, 0.5);
  ks_assert_about(claims, "comes back", ks_claims_score(claims, 2).errors.training, 0.37, 0.02);
}

static void test_shuffled(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 2);
  g_assert_true(claims->prepared->options.shuffle_labels);
  ks_assert_about(claims, "90% of guessing", ks_score_guessing(claims->prepared->problem).training,
                  0.9, 0.01);
  ks_assert_about(claims, "close to the 90%", ks_claims_score(claims, 1).errors.training, 0.9,
                  0.05);
  ks_assert_about(claims, "under 2%", ks_claims_score(claims, 2).errors.training, 0, 0.02);
}

static void test_held_out(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 3);
  for (int shuffled = 1; shuffled >= 0; shuffled--) {
    ks_claims_try(claims, shuffled);
    const KsSnapshot *narrow = ks_claims_fit(claims, 2);
    gsize rows = narrow->problem->train->rows, points = narrow->coordinates->rows;
    KsErrors errors = ks_claims_score(claims, 2).errors;
    ks_assert_about(claims, "A fifth", 1 - (double)rows / (double)points, 0.2, 0.01);
    ks_assert_about(claims, "about 90%", errors.held_out, 0.9, 0.02);
    g_assert_true(errors.overfit);
    ks_assert_about(claims, "in one place",
                    ks_picture_measure_variance(narrow, rows, points) /
                        ks_picture_measure_variance(narrow, 0, rows),
                    0, 0.001);
  }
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
  ks_assert_about(claims, "about 7%", middle.training, 0.07, 0.015);
  ks_assert_about(claims, "74%", middle.held_out, 0.74, 0.025);
  g_assert_cmpfloat(middle.training, >, narrow.training);
  g_assert_cmpfloat(middle.held_out, <, narrow.held_out);
  ks_claims_try(claims, 0.5);
  KsErrors wide = ks_claims_score(claims, 2).errors;
  ks_assert_about(claims, "a little under 40%", wide.training, 0.375, 0.025);
  ks_assert_about(claims, "a little under 40%", wide.held_out, 0.375, 0.025);
  g_assert_true(narrow.overfit && !wide.overfit);
  ks_assert_about(claims, "gain over SPCA is small",
                  ks_claims_score(claims, 1).errors.held_out - wide.held_out, 0.03, 0.03);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/" LESSON "/too-good", test_too_good);
  g_test_add_func("/" LESSON "/shuffled", test_shuffled);
  g_test_add_func("/" LESSON "/held-out", test_held_out);
  g_test_add_func("/" LESSON "/kernel", test_kernel);
  g_test_add_func("/" LESSON "/choosing", test_choosing);
  return g_test_run();
}
