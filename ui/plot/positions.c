#include "ui/plot/positions.h"

#include "ui/plot/bulk.h"

#include <math.h>
#include <stdlib.h>

/* Alignment needs only the broad shape. */
#define ALIGNMENT_POINTS 4096
/* Far points sit this much outside the rest, as a share of the longer side. */
#define EDGE_MARGIN 0.05
#define FARTHEST 1e6
/* Few points ever lie along the plane, so the ball need not hold quite all. */
#define BALL_SHARE 0.99

static void clear_positions(gpointer data) {
  g_free(((KsPositions *)data)->points);
  g_free(((KsPositions *)data)->far);
  g_free(((KsPositions *)data)->depths);
  ks_shared_unref(((KsPositions *)data)->facets);
}

static KsPositions *new_layout(gsize count) {
  KsPositions *positions = ks_shared_new(sizeof *positions, clear_positions);
  positions->count = count;
  positions->points = g_new(KsPoint, count);
  return positions;
}

static double read_axis(const KsDense *coordinates, gsize point, gsize axis) {
  return axis < coordinates->columns ? ks_dense_row(coordinates, point)[axis] : 0;
}

/* The covariance of the reference's axes with the embedding's. */
static KsOrientation correlate(const KsDense *coordinates, const gsize axes[2],
                               const KsPositions *reference) {
  gsize stride = coordinates->rows / ALIGNMENT_POINTS + 1, sampled = 0;
  double mean_x = 0, mean_y = 0;
  for (gsize i = 0; i < coordinates->rows; i += stride, sampled++) {
    mean_x += reference->points[i].x;
    mean_y += reference->points[i].y;
  }
  KsOrientation sums = {0};
  for (gsize i = 0; i < coordinates->rows; i += stride) {
    double x = reference->points[i].x - mean_x / (double)sampled;
    double y = reference->points[i].y - mean_y / (double)sampled;
    double u = read_axis(coordinates, i, axes[0]), v = read_axis(coordinates, i, axes[1]);
    sums = (KsOrientation){sums.xx + x * u, sums.xy + x * v, sums.yx + y * u, sums.yy + y * v};
  }
  return sums;
}

/* The orthogonal Procrustes problem, which has a closed form in the plane. */
static KsOrientation find_turn(KsOrientation sums, KsAlign align) {
  if (align == KS_ALIGN_FLIP)
    return (KsOrientation){sums.xx < 0 ? -1 : 1, 0, 0, sums.yy < 0 ? -1 : 1};
  double rotated = hypot(sums.xx + sums.yy, sums.yx - sums.xy);
  double mirrored = hypot(sums.xx - sums.yy, sums.yx + sums.xy);
  double sign = mirrored > rotated ? -1 : 1;
  double angle = atan2(sums.yx - sign * sums.xy, sums.xx + sign * sums.yy);
  return (KsOrientation){cos(angle), -sign * sin(angle), sin(angle), sign * cos(angle)};
}

/* Two axes of some coordinates, turned. An axis that they lack is any other, times zero. */
typedef struct {
  const double *u, *v;
  gsize stride;
  KsOrientation turn;
} Turned;

static Turned get_turned(const KsDense *coordinates, const gsize axes[2], KsOrientation turn) {
  gboolean has_u = axes[0] < coordinates->columns, has_v = axes[1] < coordinates->columns;
  return (Turned){coordinates->values + (has_u ? axes[0] : 0),
                  coordinates->values + (has_v ? axes[1] : 0),
                  coordinates->columns,
                  {turn.xx * has_u, turn.xy * has_v, turn.yx * has_u, turn.yy * has_v}};
}

static inline void turn_point(const Turned *from, gsize point, double turned[2]) {
  double u = from->u[point * from->stride], v = from->v[point * from->stride];
  turned[0] = from->turn.xx * u + from->turn.xy * v;
  turned[1] = from->turn.yx * u + from->turn.yy * v;
}

KsPositions *ks_positions_new(const KsDense *coordinates, const gsize axes[2],
                              const KsPositions *reference, KsAlign align) {
  KsOrientation turn = KS_ORIENTATION_UPRIGHT;
  if (align != KS_ALIGN_NONE && reference && reference->count == coordinates->rows)
    turn = find_turn(correlate(coordinates, axes, reference), align);
  return ks_positions_new_oriented(coordinates, axes, turn);
}

static KsBox find_fence(const Turned *from, gsize count) {
  double sample[KS_BULK_SAMPLE][2];
  gsize sampled = MIN(count, KS_BULK_SAMPLE);
  for (gsize i = 0; i < sampled; i++)
    turn_point(from, i * count / sampled, sample[i]);
  return ks_bulk_find_fence(sample[0], sampled);
}

/* The box to show, and the points that lie beyond the fence. */
static KsBox find_extent(const Turned *from, KsPositions *positions) {
  KsBox fence = find_fence(from, positions->count),
        box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  g_autoptr(GArray) far = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 i = 0; i < positions->count; i++) {
    double turned[2];
    turn_point(from, i, turned);
    if (!ks_box_holds(&fence, turned)) {
      g_array_append_val(far, i);
      continue;
    }
    for (int k = 0; k < 2; k++) {
      box.low[k] = MIN(box.low[k], turned[k]);
      box.high[k] = MAX(box.high[k], turned[k]);
    }
  }
  positions->far = g_array_steal(far, &positions->far_count);
  double margin = positions->far_count ? EDGE_MARGIN * ks_box_get_longer_side(&box) : 0;
  return (KsBox){{box.low[0] - margin, box.low[1] - margin},
                 {box.high[0] + margin, box.high[1] + margin}};
}

static void draw_in(KsPositions *positions, gsize point, double x, double y) {
  double excess = fmax(fabs(x) / positions->half_width, fabs(y) / positions->half_height);
  positions->points[point] = (KsPoint){(float)(x / excess), (float)(y / excess)};
}

KsPositions *ks_positions_new_oriented(const KsDense *coordinates, const gsize axes[2],
                                       KsOrientation turn) {
  const Turned from = get_turned(coordinates, axes, turn);
  KsPositions *positions = new_layout(coordinates->rows);
  KsBox box = find_extent(&from, positions);
  double unit = ks_box_get_longer_side(&box) / 2;
  positions->unit = unit > 0 ? unit : 1;
  positions->half_width = (box.high[0] - box.low[0]) / 2 / positions->unit;
  positions->half_height = (box.high[1] - box.low[1]) / 2 / positions->unit;
  positions->orientation = turn;
  for (int k = 0; k < 2; k++) {
    positions->plane.axes[k] = axes[k];
    positions->centre[k] = (box.low[k] + box.high[k]) / 2;
  }
  gboolean swapped = fabs(turn.xy) > fabs(turn.xx);
  positions->axes[0] = axes[swapped ? 1 : 0];
  positions->axes[1] = axes[swapped ? 0 : 1];
  for (gsize i = 0, next_far = 0; i < coordinates->rows; i++) {
    double turned[2];
    turn_point(&from, i, turned);
    double x = (turned[0] - positions->centre[0]) / positions->unit;
    double y = (turned[1] - positions->centre[1]) / positions->unit;
    if (next_far < positions->far_count && positions->far[next_far] == i)
      draw_in(positions, positions->far[next_far++], x, y);
    else
      positions->points[i] = (KsPoint){(float)x, (float)y};
  }
  return positions;
}

static int compare_numbers(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The radius of a ball that holds the bulk of the points in their first `dims` axes. */
static double find_ball(const KsDense *coordinates, gsize dims, double *centre) {
  double distances[KS_BULK_SAMPLE] = {0};
  gsize count = MIN(coordinates->rows, KS_BULK_SAMPLE);
  for (gsize i = 0; i < count; i++)
    for (gsize k = 0; k < dims; k++)
      centre[k] += ks_dense_row(coordinates, i * coordinates->rows / count)[k] / (double)count;
  for (gsize i = 0; i < count; i++)
    for (gsize k = 0; k < dims; k++)
      distances[i] +=
          pow(ks_dense_row(coordinates, i * coordinates->rows / count)[k] - centre[k], 2);
  qsort(distances, count, sizeof *distances, compare_numbers);
  double radius = sqrt(distances[(gsize)(BALL_SHARE * (double)count)]);
  return radius > 0 ? radius : 1;
}

KsPositions *ks_positions_new_on_plane(const KsDense *coordinates, const KsPlane *plane,
                                       KsOrientation turn) {
  if (!plane->count)
    return ks_positions_new_oriented(coordinates, plane->axes, turn);
  KsPositions *positions = new_layout(coordinates->rows);
  double centre[KS_PLANE_AXES] = {0}, middle[3], place[3];
  positions->unit = find_ball(coordinates, plane->count, centre);
  ks_plane_place(plane, centre, plane->count, middle);
  positions->half_width = positions->half_height = 1;
  positions->orientation = KS_ORIENTATION_UPRIGHT;
  positions->plane = *plane;
  positions->axes[1] = 1;
  positions->centre[0] = middle[0];
  positions->centre[1] = middle[1];
  positions->depths = plane->has_depth ? g_new(float, coordinates->rows) : NULL;
  g_autoptr(GArray) far = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 i = 0; i < coordinates->rows; i++) {
    ks_plane_place(plane, ks_dense_row(coordinates, i), coordinates->columns, place);
    for (int side = 0; side < 3; side++)
      place[side] = (place[side] - middle[side]) / positions->unit;
    positions->points[i] = (KsPoint){(float)place[0], (float)place[1]};
    if (positions->depths)
      positions->depths[i] = (float)CLAMP(place[KS_TOWARD], -1, 1);
    if (fabs(place[0]) > 1 || fabs(place[1]) > 1) {
      draw_in(positions, i, place[0], place[1]);
      g_array_append_val(far, i);
    }
  }
  positions->far = g_array_steal(far, &positions->far_count);
  return positions;
}

KsPositions *ks_positions_copy(const KsPositions *positions) {
  KsPositions *copy = ks_shared_new(sizeof *copy, clear_positions);
  *copy = *positions;
  copy->points = g_memdup2(positions->points, positions->count * sizeof *copy->points);
  copy->far = g_memdup2(positions->far, positions->far_count * sizeof *copy->far);
  copy->depths = g_memdup2(positions->depths, positions->count * sizeof *copy->depths);
  copy->facets = ks_shared_ref(positions->facets);
  return copy;
}

KsPoint *ks_positions_place(const KsPositions *positions, const KsDense *coordinates) {
  g_autoptr(KsDense) flat = ks_plane_project(&positions->plane, coordinates, FALSE);
  const Turned from = get_turned(flat, ks_first_plane.axes, positions->orientation);
  KsPoint *points = g_new(KsPoint, coordinates->rows + 1);
  for (gsize i = 0; i < coordinates->rows; i++) {
    double turned[2];
    turn_point(&from, i, turned);
    points[i] = (KsPoint){
        (float)CLAMP((turned[0] - positions->centre[0]) / positions->unit, -FARTHEST, FARTHEST),
        (float)CLAMP((turned[1] - positions->centre[1]) / positions->unit, -FARTHEST, FARTHEST)};
  }
  return points;
}

KsPositions *ks_positions_blend(const KsPositions *from, const KsPositions *to, double position) {
  g_assert(from->count == to->count);
  KsPositions *positions = ks_positions_copy(to);
  positions->half_width = from->half_width + position * (to->half_width - from->half_width);
  positions->half_height = from->half_height + position * (to->half_height - from->half_height);
  for (gsize i = 0; i < to->count; i++) {
    KsPoint a = from->points[i], b = to->points[i];
    positions->points[i] =
        (KsPoint){a.x + (float)position * (b.x - a.x), a.y + (float)position * (b.y - a.y)};
  }
  return positions;
}
