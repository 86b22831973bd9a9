#include "engine/core/plane.h"

#include <math.h>

const KsPlane ks_first_plane = {.axes = {0, 1}};

const KsPlane *ks_plane_within(const KsPlane *plane, gsize dims) {
  gsize needed = plane->count ? plane->count : MAX(plane->axes[0], plane->axes[1]) + 1;
  return needed <= dims ? plane : &ks_first_plane;
}

KsPlane ks_plane_mix(const KsPlane *plane, gsize dims) {
  dims = MIN(dims, KS_PLANE_AXES);
  plane = ks_plane_within(plane, dims);
  if (!plane->count && plane->axes[0] == plane->axes[1])
    plane = &ks_first_plane;
  KsPlane mixed = {.axes = {0, 1}, .count = dims};
  for (int side = KS_ACROSS; side <= KS_UP; side++)
    for (gsize k = 0; k < dims; k++)
      mixed.basis[side][k] = plane->count ? plane->basis[side][k] : k == plane->axes[side];
  return mixed;
}

static gboolean have_same_basis(const KsPlane *a, const KsPlane *b, int sides) {
  gboolean same = a->count == b->count;
  for (int side = 0; side < sides; side++)
    for (gsize k = 0; same && k < a->count; k++)
      same = a->basis[side][k] == b->basis[side][k];
  return same;
}

gboolean ks_planes_coincide(const KsPlane *a, const KsPlane *b) {
  return have_same_basis(a, b, 2) && MIN(a->axes[0], a->axes[1]) == MIN(b->axes[0], b->axes[1]) &&
         MAX(a->axes[0], a->axes[1]) == MAX(b->axes[0], b->axes[1]);
}

gboolean ks_planes_equal(const KsPlane *a, const KsPlane *b) {
  return have_same_basis(a, b, 3) && a->axes[0] == b->axes[0] && a->axes[1] == b->axes[1];
}

void ks_plane_place(const KsPlane *plane, const double *row, gsize dims, double place[3]) {
  double across = 0, up = 0, toward = 0;
  for (gsize k = 0; k < MIN(plane->count, dims); k++) {
    across += plane->basis[KS_ACROSS][k] * row[k];
    up += plane->basis[KS_UP][k] * row[k];
    toward += plane->basis[KS_TOWARD][k] * row[k];
  }
  place[KS_ACROSS] = plane->count || plane->axes[0] >= dims ? across : row[plane->axes[0]];
  place[KS_UP] = plane->count || plane->axes[1] >= dims ? up : row[plane->axes[1]];
  place[KS_TOWARD] = toward;
}

KsDense *ks_plane_project(const KsPlane *plane, const KsDense *coordinates, gboolean with_depth) {
  KsDense *places = ks_dense_new(coordinates->rows, with_depth ? 3 : 2);
  for (gsize row = 0; row < coordinates->rows; row++) {
    double place[3], *out = ks_dense_row(places, row);
    ks_plane_place(plane, ks_dense_row(coordinates, row), coordinates->columns, place);
    out[KS_ACROSS] = place[KS_ACROSS];
    out[KS_UP] = place[KS_UP];
    if (with_depth)
      out[KS_TOWARD] = place[KS_TOWARD];
  }
  return places;
}

double ks_direction_dot(const double *a, const double *b) {
  double sum = 0;
  for (gsize k = 0; k < KS_PLANE_AXES; k++)
    sum += a[k] * b[k];
  return sum;
}

double ks_direction_orthonormalise(double *direction, const KsPlane *plane, gsize count) {
  for (gsize side = 0; side < count; side++) {
    double along = ks_direction_dot(direction, plane->basis[side]);
    for (gsize k = 0; k < KS_PLANE_AXES; k++)
      direction[k] -= along * plane->basis[side][k];
  }
  double length = sqrt(ks_direction_dot(direction, direction));
  for (gsize k = 0; length > 0 && k < KS_PLANE_AXES; k++)
    direction[k] /= length;
  return length;
}
