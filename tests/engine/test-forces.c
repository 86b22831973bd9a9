#include "engine/core/simd.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/layouts/forces-mesh.h"
#include "engine/routines/layouts/forces.h"
#include "tests/support/gradients.h"
#include "tests/support/spectral.h"

#include <math.h>

#define ROWS 2500

/* Five clusters of different sizes, about `scale` apart. */
static KsDense *make_layout(gsize dims, double scale) {
  KsDense *layout = ks_test_normal(ROWS, dims, scale, 1);
  g_autoptr(KsDense) centres = ks_test_normal(5, dims, scale, 2);
  for (gsize i = 0; i < ROWS; i++)
    for (gsize axis = 0; axis < dims; axis++) {
      ks_dense_row(layout, i)[axis] *= 0.1 * (double)(1 + i % 5);
      ks_dense_row(layout, i)[axis] += ks_dense_row(centres, i % 5)[axis];
    }
  return layout;
}

static double *make_weights(gboolean varied) {
  double *weights = g_new(double, ROWS);
  for (gsize i = 0; i < ROWS; i++)
    weights[i] = 0.5 + (varied ? 0.6 * sin((double)i) : 0);
  return weights;
}

static void assert_near_exact(const KsDense *layout, gboolean varied) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autofree double *weights = make_weights(varied);
  g_autoptr(KsDense) expected = ks_dense_new(ROWS, layout->columns);
  g_autoptr(KsDense) gradient = ks_dense_new(ROWS, layout->columns);
  g_autoptr(KsDense) expected_sums = ks_dense_new(ROWS, 1);
  g_autoptr(KsDense) sums = ks_dense_new(ROWS, 1);
  double exact = 0, value = 0;
  g_assert_true(ks_repel_exactly(context, (KsRepulsion){KS_OUTPUT_CAUCHY, weights, NULL}, layout,
                                 &exact, expected, expected_sums->values));
  g_assert_true(ks_repel_on_mesh(context, weights, layout, &value, gradient, sums->values));
  gsize size = ROWS * layout->columns;
  double error = ks_test_difference(&(KsDense){size, 1, gradient->values},
                                    &(KsDense){size, 1, expected->values});
  g_test_message("value %.1e, gradient %.1e, sums %.1e", value / exact - 1, error,
                 ks_test_difference(sums, expected_sums));
  g_assert_cmpfloat_with_epsilon(value, exact, 1e-3 * exact);
  g_assert_cmpfloat(error, <, 1e-2);
  g_assert_cmpfloat(ks_test_difference(sums, expected_sums), <, 1e-3);
}

static void test_mesh_against_exact(gconstpointer level) {
  static const double scales[] = {0.01, 1, 4, 30, 1000};
  KsSimdLevel before = ks_simd_get_level();
  if (!ks_simd_set_level(GPOINTER_TO_INT(level))) {
    g_test_skip("The processor lacks these instructions");
    return;
  }
  for (gsize trial = 0; trial < 4 * G_N_ELEMENTS(scales); trial++) {
    g_autoptr(KsDense) layout = make_layout(1 + trial / 2 % 2, scales[trial / 4]);
    assert_near_exact(layout, trial % 2 == 1);
  }
  ks_simd_set_level(before);
}

static void test_awkward_layouts(void) {
  g_autoptr(KsDense) layout = make_layout(2, 10);
  ks_narrow_scale_column(layout, 0, 1e-9);
  assert_near_exact(layout, TRUE);
  layout->values[0] = 1e5;
  assert_near_exact(layout, TRUE);

  g_autofree double *weights = make_weights(FALSE);
  g_autoptr(KsDense) gradient = ks_dense_new(ROWS, 2);
  double value = 0;
  ks_narrow_scale(layout, 0);
  g_assert_true(ks_repel_on_mesh(NULL, weights, layout, &value, gradient, NULL));
  g_assert_cmpfloat_with_epsilon(value / ROWS / (ROWS - 1), 1, 1e-3);
  layout->values[7] = NAN;
  g_assert_true(ks_repel_on_mesh(NULL, weights, layout, &value, gradient, NULL));
  g_assert_true(isnan(value));
}

/* Crowded clusters get finer cells, and the gaps between them are passed over. */
static void test_crowded_clusters(void) {
  for (int apart = 20; apart <= 160; apart *= 2) {
    g_autoptr(KsDense) layout = ks_test_normal(ROWS, 2, 1, 1);
    for (gsize i = 0; i < ROWS; i++)
      ks_dense_row(layout, i)[i % 2] += i % 3 ? apart : 0;
    assert_near_exact(layout, FALSE);
    assert_near_exact(layout, TRUE);
  }
}

/* The grid changes all along this path, and starts to leave out near pairs on the way. */
static void test_value_follows_gradient(void) {
  g_autofree double *weights = make_weights(TRUE);
  g_autoptr(KsDense) layout = make_layout(2, 1);
  const double growth = 1.02;
  double last_value = 0, last_slope = 0;
  for (int step = 0; step < 200; step++) {
    g_autoptr(KsDense) gradient = ks_dense_new(ROWS, 2);
    double value = 0, slope = 0;
    g_assert_true(ks_repel_on_mesh(NULL, weights, layout, &value, gradient, NULL));
    for (gsize k = 0; k < (gsize)2 * ROWS; k++)
      slope += gradient->values[k] * layout->values[k] * log(growth);
    if (step > 0)
      g_assert_cmpfloat_with_epsilon((value - last_value) / ((slope + last_slope) / 2), 1, 0.01);
    last_value = value;
    last_slope = slope;
    ks_narrow_scale(layout, growth);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (KsSimdLevel level = KS_SIMD_PORTABLE; level <= KS_SIMD_AVX512; level++) {
    g_autofree char *path = g_strconcat("/mesh/exact/", ks_simd_level_name(level), NULL);
    g_test_add_data_func(path, GINT_TO_POINTER(level), test_mesh_against_exact);
  }
  g_test_add_func("/mesh/awkward", test_awkward_layouts);
  g_test_add_func("/mesh/crowded", test_crowded_clusters);
  g_test_add_func("/mesh/smooth", test_value_follows_gradient);
  return g_test_run();
}
