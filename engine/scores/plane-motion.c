#include "engine/scores/plane-motion.h"

#include "engine/core/random.h"

#include <math.h>
#include <string.h>

#define NEGLIGIBLE 1e-7

KsPlane ks_plane_deepen(const KsPlane *plane) {
  KsPlane deep = *plane;
  gsize least = 0;
  for (gsize k = 1; k < plane->count; k++)
    if (hypot(plane->basis[0][k], plane->basis[1][k]) + NEGLIGIBLE <
        hypot(plane->basis[0][least], plane->basis[1][least]))
      least = k;
  memset(deep.basis[KS_TOWARD], 0, sizeof deep.basis[KS_TOWARD]);
  deep.basis[KS_TOWARD][least] = 1;
  ks_direction_orthonormalise(deep.basis[KS_TOWARD], plane, 2);
  deep.has_depth = TRUE;
  return deep;
}

/* Rodrigues' rotation of every point's three coordinates about `pivot`. */
static KsPlane rotate(const KsPlane *plane, const double pivot[3], double angle) {
  KsPlane turned = *plane;
  double length = hypot(hypot(pivot[0], pivot[1]), pivot[2]);
  for (gsize k = 0; length > NEGLIGIBLE && k < plane->count; k++) {
    double along = 0;
    for (int i = 0; i < 3; i++)
      along += pivot[i] / length * plane->basis[i][k];
    for (int i = 0; i < 3; i++) {
      int next = (i + 1) % 3, last = (i + 2) % 3;
      double cross = pivot[next] * plane->basis[last][k] - pivot[last] * plane->basis[next][k];
      turned.basis[i][k] = plane->basis[i][k] * cos(angle) +
                           (cross * sin(angle) + pivot[i] * along * (1 - cos(angle))) / length;
    }
  }
  return turned;
}

KsPlane ks_plane_turn(const KsPlane *plane, double right, double up) {
  return rotate(plane, (const double[]){-up, right, 0}, hypot(right, up));
}

KsPlane ks_plane_steer(const KsPlane *plane, const double *direction, double x, double y) {
  KsPlane space = *plane;
  memcpy(space.basis[KS_TOWARD], direction, sizeof space.basis[KS_TOWARD]);
  if (ks_direction_orthonormalise(space.basis[KS_TOWARD], plane, 2) < NEGLIGIBLE)
    space = ks_plane_deepen(plane);
  double reach = fmax(hypot(x, y), 1), from[3], pivot[3], cosine = 0;
  const double to[3] = {x / reach, y / reach, sqrt(fmax(1 - x * x - y * y, 0))};
  for (int i = 0; i < 3; i++) {
    from[i] = ks_direction_dot(space.basis[i], direction);
    cosine += from[i] * to[i];
  }
  for (int i = 0; i < 3; i++)
    pivot[i] = from[(i + 1) % 3] * to[(i + 2) % 3] - from[(i + 2) % 3] * to[(i + 1) % 3];
  space = rotate(&space, pivot, acos(CLAMP(cosine, -1, 1)));
  space = ks_plane_mix(&space, space.count);
  return plane->has_depth ? ks_plane_deepen(&space) : space;
}

static KsPlane spin(const KsPlane *plane, double angle) {
  return rotate(plane, (const double[]){0, 0, 1}, angle);
}

/* Both planes by their principal directions, which pair off at the principal angles. */
typedef struct {
  KsPlane from, to;
  double spin, angles[2];
} Geodesic;

static Geodesic find_geodesic(const KsPlane *from, const KsPlane *to) {
  double m[2][2];
  for (int i = 0; i < 4; i++)
    m[i / 2][i % 2] = ks_direction_dot(from->basis[i / 2], to->basis[i % 2]);
  /* The singular vectors of a 2 × 2 matrix, as two rotations. */
  double difference = atan2(m[1][0] - m[0][1], m[0][0] + m[1][1]);
  double sum = atan2(m[1][0] + m[0][1], m[0][0] - m[1][1]);
  Geodesic path = {spin(from, -(sum + difference) / 2),
                   spin(to, -(sum - difference) / 2),
                   (sum + difference) / 2,
                   {0, 0}};
  for (int side = 0; side < 2; side++) {
    double cosine = ks_direction_dot(path.from.basis[side], path.to.basis[side]);
    for (gsize k = 0; cosine < 0 && k < to->count; k++)
      path.to.basis[side][k] *= -1;
    double sine = ks_direction_orthonormalise(path.to.basis[side], &path.from, 2);
    path.angles[side] = sine < NEGLIGIBLE ? 0 : atan2(sine, fabs(cosine));
  }
  return path;
}

static KsPlane follow(const Geodesic *path, double share) {
  KsPlane plane = ks_plane_mix(&path->from, path->from.count);
  for (int side = 0; side < 2; side++)
    for (gsize k = 0; k < plane.count; k++)
      plane.basis[side][k] = cos(share * path->angles[side]) * path->from.basis[side][k] +
                             sin(share * path->angles[side]) * path->to.basis[side][k];
  return spin(&plane, path->spin);
}

KsPlane ks_plane_glide(const KsPlane *from, const KsPlane *to, double share) {
  Geodesic path = find_geodesic(from, to);
  return follow(&path, share);
}

static KsPlane get_stop(const KsPlane *start, gsize stop, gsize stops) {
  if (stop + 1 == stops)
    return *start;
  KsPlane plane = {.axes = {(stop + 1) % start->count, (stop + 2) % start->count}};
  plane = ks_plane_mix(&plane, start->count);
  KsRandom random = ks_random_new(0, "tour", stop);
  for (int side = 0; stop % 2 == 0 && side < 2; side++) {
    for (gsize k = 0; k < plane.count; k++)
      plane.basis[side][k] = ks_random_normal(&random);
    ks_direction_orthonormalise(plane.basis[side], &plane, side);
  }
  return plane;
}

/* Goes at most `angle` along the tour, and returns how far it went. */
static double travel(const KsPlane *start, double angle, KsPlane *plane) {
  gsize stops = (start->count + 1) / 2 * 2;
  double gone = 0;
  *plane = *start;
  for (gsize stop = 0; stop < stops && gone < angle; stop++) {
    KsPlane target = get_stop(start, stop, stops);
    Geodesic path = find_geodesic(plane, &target);
    double length = hypot(path.angles[0], path.angles[1]);
    *plane = follow(&path, gone + length <= angle ? 1 : (angle - gone) / length);
    gone += length;
  }
  return fmin(gone, angle);
}

double ks_tour_get_length(const KsPlane *start) {
  KsPlane end;
  return travel(start, INFINITY, &end);
}

KsPlane ks_tour_get_plane(const KsPlane *start, double position) {
  KsPlane plane;
  travel(start, position * ks_tour_get_length(start), &plane);
  return plane;
}
