#include "engine/scores/best-plane.h"
#include "engine/scores/plane-motion.h"
#include "tests/support/gradients.h"
#include "tests/support/problems.h"

#include <math.h>

static void assert_orthonormal(const KsPlane *plane) {
  int sides = plane->has_depth ? 3 : 2;
  for (int a = 0; a < sides; a++)
    for (int b = 0; b < sides; b++)
      g_assert_cmpfloat_with_epsilon(ks_direction_dot(plane->basis[a], plane->basis[b]), a == b,
                                     1e-9);
}

static double show_axis(const KsPlane *plane, gsize axis) {
  return hypot(plane->basis[0][axis], plane->basis[1][axis]);
}

static void test_geodesic(void) {
  KsPlane from = ks_plane_mix(&ks_first_plane, 4), to = from;
  to.basis[1][1] = cos(1.2);
  to.basis[1][3] = sin(1.2);
  to = ks_plane_steer(&to, (const double[KS_PLANE_AXES]){1}, 0.6, 0.8);
  KsPlane third = ks_plane_glide(&from, &to, 1.0 / 3);
  /* The spin within the far plane is not followed. */
  g_assert_cmpfloat_with_epsilon(third.basis[0][0], 1, 1e-9);
  g_assert_cmpfloat_with_epsilon(third.basis[1][1], cos(0.4), 1e-9);
  g_assert_cmpfloat_with_epsilon(third.basis[1][3], sin(0.4), 1e-9);
}

static void test_tour(void) {
  const int frames = 2000;
  for (gsize dims = 3; dims <= 9; dims += 3) {
    KsPlane start = ks_plane_mix(&ks_first_plane, dims), last = start;
    double step = ks_tour_get_length(&start) / frames, shown[KS_PLANE_AXES] = {0};
    for (int frame = 1; frame <= frames; frame++) {
      KsPlane plane = ks_tour_get_plane(&start, (double)frame / frames);
      assert_orthonormal(&plane);
      for (int side = 0; side < 2; side++)
        g_assert_cmpfloat(ks_direction_dot(plane.basis[side], last.basis[side]), >=,
                          cos(step) - 1e-9);
      for (gsize axis = 0; axis < dims; axis++)
        shown[axis] = fmax(shown[axis], show_axis(&plane, axis));
      last = plane;
    }
    for (gsize axis = 0; axis < dims; axis++)
      g_assert_cmpfloat(shown[axis], >, 0.999);
    g_assert_cmpfloat_with_epsilon(show_axis(&last, 0) + show_axis(&last, 1), 2, 1e-9);
  }
}

static void test_turn_and_steer(void) {
  KsPlane flat = ks_plane_mix(&ks_first_plane, 5), deep = ks_plane_deepen(&flat);
  KsPlane turned = ks_plane_turn(&deep, 0.3, 0);
  assert_orthonormal(&turned);
  g_assert_cmpfloat_with_epsilon(turned.basis[KS_ACROSS][2], sin(0.3), 1e-12);
  g_assert_cmpfloat_with_epsilon(ks_plane_turn(&deep, 0, 0.3).basis[KS_UP][2], sin(0.3), 1e-12);
  for (gsize axis = 0; axis < flat.count; axis++) {
    double direction[KS_PLANE_AXES] = {0};
    direction[axis] = 1;
    KsPlane steered = ks_plane_steer(&turned, direction, -0.3, 0.5);
    assert_orthonormal(&steered);
    g_assert_cmpfloat_with_epsilon(steered.basis[KS_ACROSS][axis], -0.3, 1e-9);
    g_assert_cmpfloat_with_epsilon(steered.basis[KS_UP][axis], 0.5, 1e-9);
  }
}

/* Three classes differ on axes 3 and 4 in training, and on the wide axis 1 when held out. */
static void test_best_plane(void) {
  const gsize training = 900, points = 1800;
  g_autoptr(KsMatrix) train = ks_matrix_new(training, 1);
  g_autoptr(KsMatrix) test = ks_matrix_new(points - training, 1);
  g_autoptr(KsLabels) labels = ks_labels_new(KS_LABELS_CLASS, points, 3);
  g_autoptr(KsDense) coordinates = ks_test_normal(points, 5, 1, 1);
  g_autofree guint8 *chosen = g_new0(guint8, points);
  for (gsize point = 0; point < points; point++) {
    double *row = ks_dense_row(coordinates, point);
    labels->classes[point] = (gint32)(point % 3);
    chosen[point] = row[4] > 0;
    row[0] *= 5;
    row[point < training ? 2 + point % 3 % 2 : 0] += point % 3 ? 6 : 0;
  }
  g_autoptr(KsProblem) problem = ks_problem_new(train, test, labels, 0);
  KsEmbedding embedding = {.problem = problem, .coordinates = coordinates};
  KsPlane plane;
  g_assert_true(ks_plane_find_best(&embedding, NULL, &plane));
  assert_orthonormal(&plane);
  g_assert_cmpfloat(fmin(show_axis(&plane, 2), show_axis(&plane, 3)), >, 0.99);
  g_assert_true(ks_plane_find_best(&embedding, chosen, &plane));
  g_assert_cmpfloat(fabs(plane.basis[KS_ACROSS][4]), >, 0.99);
  g_assert_cmpfloat(fabs(plane.basis[KS_UP][0]), >, 0.9);
  for (gsize point = 0; point < points; point++)
    chosen[point] = point >= training;
  g_assert_false(ks_plane_find_best(&embedding, chosen, &plane));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/planes/geodesic", test_geodesic);
  g_test_add_func("/planes/tour", test_tour);
  g_test_add_func("/planes/turn-and-steer", test_turn_and_steer);
  g_test_add_func("/planes/best", test_best_plane);
  return g_test_run();
}
