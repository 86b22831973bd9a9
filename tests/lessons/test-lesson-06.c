/* What the lesson "One family" says of the swiss roll. */
#include "engine/routines/algebra/narrow.h"
#include "tests/lessons/claims.h"
#include "tests/lessons/pictures.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <math.h>

#define LESSON "06-family"
#define HEIGHT_COLUMN 1
/* In positions along the sheet, which is 89 long. Its shortest turn takes 49. */
#define NEAR 10
#define ANOTHER_TURN 40

/* How closely an axis follows the position along the sheet. */
static double follow_length(const KsEmbedding *picture, gsize axis) {
  const KsLabels *labels = picture->problem->labels;
  return ks_picture_correlate(picture->coordinates, axis,
                              &(KsDense){labels->count, 1, labels->numbers}, 0);
}

static double follow_width(const KsEmbedding *picture, gsize axis) {
  g_autoptr(KsDense) data = ks_test_to_dense(picture->problem->train);
  return ks_picture_correlate(picture->coordinates, axis, data, HEIGHT_COLUMN);
}

/* Near 1 if the sheet lies flat, however it is turned. */
static double follow_sheet(const KsEmbedding *picture) {
  return hypot(follow_length(picture, 0), follow_length(picture, 1));
}

static double measure_aspect(const KsEmbedding *picture) {
  return sqrt(ks_narrow_column_square(picture->coordinates, 0) /
              ks_narrow_column_square(picture->coordinates, 1));
}

static void assert_arch(const KsEmbedding *picture) {
  g_autoptr(KsDense) squares = ks_narrow_columns(picture->coordinates, 0, 1);
  for (gsize i = 0; i < squares->rows; i++)
    squares->values[i] *= squares->values[i];
  g_assert_cmpfloat(ks_picture_correlate(squares, 0, picture->coordinates, 1), >, 0.97);
  g_assert_cmpfloat(follow_length(picture, 0), >, 0.98);
  g_assert_cmpfloat(follow_width(picture, 1), <, 0.15);
}

/* The whole kernel of a panel, with the rows in their own order. */
static KsDense *get_kernel(KsClaims *claims, gsize panel) {
  const KsProblem *problem = claims->prepared->problem;
  g_autofree guint32 *rows = g_new(guint32, problem->train->rows);
  for (guint32 i = 0; i < problem->train->rows; i++)
    rows[i] = i;
  return ks_fit_sample_kernel(claims->context, problem, &claims->panels[panel - 1],
                              (KsChosen){rows, problem->train->rows});
}

/* The greatest entry for rows between `from` and `to` apart along the sheet. */
static double find_peak(const KsClaims *claims, const KsDense *kernel, double from, double to) {
  const double *position = claims->prepared->problem->labels->numbers;
  double peak = 0;
  for (gsize i = 0; i < kernel->rows; i++)
    for (gsize j = 0; j < i; j++) {
      double apart = fabs(position[i] - position[j]);
      if (apart >= from && apart < to)
        peak = fmax(peak, ks_dense_row(kernel, i)[j]);
    }
  return peak;
}

static void test_gaussian(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 1);
  g_autoptr(KsDense) kernel = get_kernel(claims, 1);
  double stripe = find_peak(claims, kernel, ANOTHER_TURN, INFINITY);
  g_assert_cmpfloat(stripe, >, 0.5);
  g_assert_cmpfloat(stripe, >, 2 * find_peak(claims, kernel, 25, 35));
  const KsParameter *bandwidth = ks_spec_find(&claims->panels[0], "bandwidth");
  for (int stop = 0; stop <= 8; stop++) {
    ks_claims_try(claims, ks_parameter_value_at(bandwidth, bandwidth->slider, stop / 8.0));
    g_assert_cmpfloat(follow_sheet(ks_claims_fit(claims, 1)), <, 0.8);
  }
}

static void test_isomap(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 2);
  ks_assert_about(claims, "10 nearest", ks_spec_get(&claims->panels[0], "neighbors"), 10, 0);
  g_autoptr(KsDense) kernel = get_kernel(claims, 1);
  g_assert_cmpfloat(find_peak(claims, kernel, ANOTHER_TURN + NEAR, INFINITY), <,
                    0.1 * find_peak(claims, kernel, 0, NEAR));
  const KsEmbedding *strip = ks_claims_fit(claims, 1);
  g_assert_cmpfloat(follow_length(strip, 0), >, 0.99);
  g_assert_cmpfloat(follow_width(strip, 1), >, 0.98);
  ks_assert_about(claims, "about four times", measure_aspect(strip), 4, 0.4);
  double flat_error = ks_claims_measure_error(claims, 1);
  ks_claims_try(claims, 60);
  g_assert_true(ks_claims_says(claims, "a rolled-up sheet scores as well or better"));
  g_assert_cmpfloat(ks_claims_measure_error(claims, 1), <=, flat_error);
  g_assert_cmpfloat(follow_sheet(ks_claims_fit(claims, 1)), <, 0.8);
}

static void test_laplacian(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 3);
  g_autoptr(KsDense) kernel = get_kernel(claims, 1);
  g_assert_cmpfloat(find_peak(claims, kernel, 0, NEAR), >, 0);
  g_assert_cmpfloat(find_peak(claims, kernel, NEAR, INFINITY), ==, 0);
  assert_arch(ks_claims_fit(claims, 1));
}

static void test_lle(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 4);
  g_autoptr(KsDense) kernel = get_kernel(claims, 1);
  g_assert_cmpfloat(find_peak(claims, kernel, 0, NEAR), >, 0);
  g_assert_cmpfloat(find_peak(claims, kernel, NEAR, INFINITY), ==, 0);
  g_assert_cmpfloat(follow_width(ks_claims_fit(claims, 1), 1), >, 0.85);
  ks_claims_try(claims, 0.1);
  assert_arch(ks_claims_fit(claims, 1));
}

static void test_one_recipe(void) {
  g_autoptr(KsClaims) claims = ks_claims_open(LESSON, 5);
  for (gsize panel = 1; panel <= 4; panel++) {
    const KsEmbedding *picture = ks_claims_fit(claims, panel);
    g_autoptr(KsDense) kernel = get_kernel(claims, panel);
    g_autoptr(KsDense) image = ks_narrow_product(kernel, picture->coordinates);
    /* Not exactly 1 for Laplacian eigenmaps, which divide each row by the root of its degree. */
    for (gsize axis = 0; axis < 2; axis++)
      g_assert_cmpfloat(ks_picture_correlate(image, axis, picture->coordinates, axis), >, 0.99);
    g_assert_cmpint(follow_length(picture, 0) > 0.98, ==, panel > 1);
    g_assert_cmpint(fabs(measure_aspect(picture) - 89.0 / 21) < 0.5, ==, panel == 2);
  }
  g_autoptr(KsEmbedding) unsupervised =
      ks_test_fit(claims->prepared->problem, "kspca:supervision=0");
  g_assert_cmpfloat(ks_picture_measure_disparity(ks_claims_fit(claims, 1), unsupervised), <, 1e-6);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/family/gaussian", test_gaussian);
  g_test_add_func("/family/isomap", test_isomap);
  g_test_add_func("/family/laplacian", test_laplacian);
  g_test_add_func("/family/lle", test_lle);
  g_test_add_func("/family/one-recipe", test_one_recipe);
  return g_test_run();
}
