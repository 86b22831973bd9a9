#include "engine/scores/best-plane.h"

#include "engine/core/strata.h"

#include <lapacke.h>
#include <math.h>

#define SLICES 8
#define SAMPLED_ROWS 10000 /* For the spread. The groups' means come from every row. */
/* Without it, a faint direction of noise would take over a picture that keeps one scale. */
#define RIDGE 0.01
/* Where the groups settle only one direction, the other is that of most variance. */
#define TIE_BREAK 1e-7

typedef double Square[KS_PLANE_AXES][KS_PLANE_AXES];

/* Each training row's group, or KS_UNLABELLED. */
static gint32 *find_groups(const KsLabels *labels, const guint8 *chosen, gsize rows) {
  gint32 *groups = g_new0(gint32, rows);
  for (gsize row = 0; row < rows; row++)
    groups[row] = chosen            ? chosen[row] != 0
                  : labels->classes ? labels->classes[row]
                                    : KS_UNLABELLED;
  if (chosen || labels->kind != KS_LABELS_NUMBER)
    return groups;
  gsize count;
  g_autofree guint32 *order = ks_labels_list_rows(labels, 0, rows, &count);
  ks_labels_sort_rows(labels, order, count);
  for (gsize i = 0; i < count; i++)
    groups[order[i]] = i > 0 && labels->numbers[order[i]] == labels->numbers[order[i - 1]]
                           ? groups[order[i - 1]]
                           : (gint32)(i * SLICES / count);
  return groups;
}

static void add_outer(Square sum, const double *a, const double *b, gsize dims, double weight) {
  for (gsize i = 0; i < dims; i++)
    for (gsize k = 0; k < dims; k++)
      sum[i][k] += weight * (a[i] - b[i]) * (a[k] - b[k]);
}

/* A row a group, and a last for all. The last column holds the sizes. */
static KsDense *find_means(const KsDense *coordinates, const gint32 *groups, gsize rows,
                           gsize count, gsize dims) {
  KsDense *means = ks_dense_new(count + 1, dims + 1);
  for (gsize row = 0; row < rows; row++)
    for (gsize k = 0; groups[row] != KS_UNLABELLED && k <= dims; k++) {
      double value = k < dims ? ks_dense_row(coordinates, row)[k] : 1;
      ks_dense_row(means, groups[row])[k] += value;
      ks_dense_row(means, count)[k] += value;
    }
  for (gsize group = 0; group <= count; group++)
    for (gsize k = 0; k < dims; k++)
      ks_dense_row(means, group)[k] /= fmax(ks_dense_row(means, group)[dims], 1);
  return means;
}

static gboolean solve(Square between, Square within, gsize dims, KsPlane *plane) {
  double trace = 0, values[KS_PLANE_AXES];
  for (gsize k = 0; k < dims; k++)
    trace += within[k][k] + between[k][k];
  for (gsize i = 0; trace > 0 && i < dims; i++)
    for (gsize k = 0; k < dims; k++)
      between[i][k] += TIE_BREAK * ks_direction_dot(within[i], within[k]) / trace;
  for (gsize k = 0; k < dims; k++)
    within[k][k] += RIDGE * trace / (double)dims;
  if (LAPACKE_dsygv(LAPACK_COL_MAJOR, 1, 'V', 'U', (int)dims, between[0], KS_PLANE_AXES, within[0],
                    KS_PLANE_AXES, values) != 0)
    return FALSE;
  *plane = (KsPlane){.axes = {0, 1}, .count = dims};
  for (gsize side = 0; side < 2; side++) {
    for (gsize k = 0; k < dims; k++)
      plane->basis[side][k] = between[dims - 1 - side][k];
    ks_direction_orthonormalise(plane->basis[side], plane, side);
  }
  return TRUE;
}

gboolean ks_plane_find_best(const KsEmbedding *embedding, const guint8 *chosen, KsPlane *plane) {
  const KsLabels *labels = embedding->problem->train_labels;
  gsize rows = embedding->problem->train->rows, count = MAX(labels->class_count, SLICES);
  gsize dims = MIN(embedding->coordinates->columns, KS_PLANE_AXES), filled = 0;
  g_autofree gint32 *groups = find_groups(labels, chosen, rows);
  g_autoptr(KsDense) means = find_means(embedding->coordinates, groups, rows, count, dims);
  const double *centre = ks_dense_row(means, count);
  Square between = {{0}}, within = {{0}};
  for (gsize group = 0; group < count; group++) {
    const double *mean = ks_dense_row(means, group);
    add_outer(between, mean, centre, dims, mean[dims]);
    filled += mean[dims] > 0;
  }
  gsize stride = (gsize)centre[dims] / SAMPLED_ROWS + 1;
  for (gsize row = 0, seen = 0; row < rows; row++)
    if (groups[row] != KS_UNLABELLED && seen++ % stride == 0)
      add_outer(within, ks_dense_row(embedding->coordinates, row), ks_dense_row(means, groups[row]),
                dims, (double)stride);
  return dims >= 2 && filled >= 2 && solve(between, within, dims, plane);
}
