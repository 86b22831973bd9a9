/* Far points, and points that coincide. */
#include "tests/support/gradients.h"
#include "ui/plot/heaps.h"

static const gsize axes[] = {0, 1};

static void test_far_point_is_drawn_in(void) {
  g_autoptr(KsDense) cloud = ks_test_normal(500, 2, 1, 0);
  g_autoptr(KsPositions) plain = ks_positions_new(cloud, axes, NULL, KS_ALIGN_NONE);
  g_assert_cmpuint(plain->far_count, ==, 0);
  ks_dense_row(cloud, 7)[0] = 1000;
  g_autoptr(KsPositions) positions = ks_positions_new(cloud, axes, NULL, KS_ALIGN_NONE);
  g_assert_true(positions->far_count == 1 && positions->far[0] == 7);
  g_assert_cmpfloat_with_epsilon(positions->unit / plain->unit, 1.1, 0.01);
  g_assert_cmpfloat_with_epsilon(positions->points[7].x, positions->half_width, 1e-6);
}

static void test_small_cluster_is_not_far(void) {
  g_autoptr(KsDense) cloud = ks_test_normal(500, 2, 1, 0);
  for (gsize row = 0; row < 15; row++)
    ks_dense_row(cloud, row)[0] += 1000;
  g_autoptr(KsPositions) positions = ks_positions_new(cloud, axes, NULL, KS_ALIGN_NONE);
  g_assert_cmpuint(positions->far_count, ==, 0);
}

static void test_heaps_are_counted(void) {
  g_autoptr(KsDense) cloud = ks_test_normal(100, 2, 1, 0);
  for (gsize i = 0; i < 2 * 42; i++)
    cloud->values[i] = i < 2 * 40 ? 0.5 : -1;
  g_autoptr(KsPositions) positions = ks_positions_new(cloud, axes, NULL, KS_ALIGN_NONE);
  KsPlot plot = {400, 400, positions, .viewport = KS_VIEWPORT_WHOLE};
  g_autoptr(GArray) heaps = ks_heaps_find(&plot);
  g_assert_cmpuint(heaps->len, ==, 2);
  g_assert_cmpuint(g_array_index(heaps, KsHeap, 0).count, ==, 40);
  g_assert_cmpuint(g_array_index(heaps, KsHeap, 1).count, ==, 2);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/bulk/far-point", test_far_point_is_drawn_in);
  g_test_add_func("/bulk/small-cluster", test_small_cluster_is_not_far);
  g_test_add_func("/bulk/heaps", test_heaps_are_counted);
  return g_test_run();
}
