#include "engine/routines/fair/walk-axes.h"

#include "engine/core/parallel.h"
#include "engine/routines/algebra/eigen.h"
#include "engine/routines/algebra/narrow.h"

#include <cblas.h>
#include <math.h>

#define SAMPLED_ROWS 2000
#define CHUNK_VALUES 16384
/* An axis with less than this share of the first one's eigenvalue is rounding error. */
#define RESOLUTION 1e-6

static void clear_walker(gpointer data) {
  KsWalker *walker = data;
  ks_shared_unref(walker->steps);
  ks_shared_unref(walker->basis);
  ks_shared_unref(walker->walk);
  ks_shared_unref(walker->labels);
  g_free(walker->sample);
}

KsWalker *ks_walker_new(const KsWalkSteps *steps, const KsDense *basis) {
  const KsLabels *labels = steps->targets->problem->train_labels;
  KsWalker *walker = ks_shared_new(sizeof *walker, clear_walker);
  gsize count;
  walker->steps = ks_shared_ref(steps);
  walker->basis = ks_shared_ref(basis);
  walker->walk = ks_label_walk_new(steps->targets, basis);
  walker->sample = ks_fair_folds_sample(steps->targets->folds, labels, SAMPLED_ROWS, &count);
  walker->labels = ks_dense_select_rows(basis, walker->sample, count);
  walker->has_classes = labels->kind == KS_LABELS_CLASS;
  return walker;
}

gboolean ks_walker_has_plane(const KsWalker *walker) {
  return walker->has_classes && walker->labels->columns > 2;
}

/* Chances crowd near 0 and 1, which would press a class into a dot with spokes. A root spreads them
 * out: a high one where the plane has room for every axis, and the square root where classes must
 * share it. Only the differences are kept, so c classes give c − 1 axes. */
static void take_roots(gsize begin, gsize end, gpointer data) {
  KsDense *chances = data;
  double power = chances->columns < 4 ? 0.1 : chances->columns == 4 ? 0.3 : 0.5;
  for (gsize i = begin; i < end; i++) {
    double *row = ks_dense_row(chances, i), sum = 0;
    for (gsize k = 0; k < chances->columns; k++) {
      row[k] = power == 0.5 ? sqrtf((float)row[k]) : pow(row[k], power);
      sum += row[k];
    }
    for (gsize k = 0; k < chances->columns; k++)
      row[k] -= sum / (double)chances->columns;
  }
}

static gsize count_chunk_rows(const KsDense *features) {
  return 1 + CHUNK_VALUES / features->columns;
}

static KsDense *get_features(KsContext *context, const KsWalker *walker, const KsWalkSteps *steps,
                             double bandwidth, KsChosen chosen) {
  g_autoptr(KsDense) features = ks_label_walk_take(context, walker->walk, steps, bandwidth, chosen);
  if (features && walker->has_classes &&
      !ks_parallel_for(context, features->rows, count_chunk_rows(features), take_roots, features))
    return NULL;
  return g_steal_pointer(&features);
}

static KsDense *get_sample_features(KsContext *context, const KsWalker *walker, double bandwidth) {
  return get_features(context, walker, walker->steps, bandwidth,
                      (KsChosen){walker->sample, walker->labels->rows});
}

KsDense *ks_walker_arrange(KsContext *context, const KsWalker *walker, double bandwidth) {
  g_autoptr(KsDense) features = get_sample_features(context, walker, bandwidth);
  if (!features)
    return NULL;
  ks_narrow_centre(features);
  return ks_best_plane_arrange(context, (KsClassed){features, walker->labels},
                               walker->steps->targets->problem->seed);
}

/* V|Λ|^−½ for the eigenpairs of the symmetrised YᵀHS. Without a row's own label it need not be
 * definite, so the largest |λ| come first. */
static KsDense *find_leading(KsContext *context, const KsWalker *walker, const KsDense *features,
                             gsize dims) {
  g_autoptr(KsDense) dependence = ks_narrow_inner(walker->labels, features);
  gsize size = dependence->rows, low = size - 1, high = 0, found = 0;
  for (gsize i = 0; i < size; i++)
    for (gsize j = i + 1; j < size; j++)
      ks_dense_row(dependence, i)[j] =
          (ks_dense_row(dependence, i)[j] + ks_dense_row(dependence, j)[i]) / 2;
  g_autoptr(KsEigen) eigen = ks_eigen_dense(context, dependence);
  if (!eigen)
    return NULL;
  const double *values = eigen->values->values;
  double least = RESOLUTION * MAX(values[0], -values[low]);
  g_autoptr(KsDense) map = ks_dense_new(size, MIN(dims, size - (walker->has_classes ? 1 : 0)));
  for (; found < map->columns; found++) {
    gsize next = values[high] >= -values[low] ? high++ : low--;
    if (fabs(values[next]) <= least)
      break;
    cblas_daxpy((int)size, 1 / sqrt(fabs(values[next])), eigen->vectors->values + next, (int)size,
                map->values + found, (int)map->columns);
  }
  return ks_narrow_columns(map, 0, MAX(found, 1));
}

static void clear_axes(gpointer data) {
  KsWalkAxes *axes = data;
  ks_shared_unref(axes->centre);
  ks_shared_unref(axes->map);
}

KsWalkAxes *ks_walk_axes_find(KsContext *context, const KsWalker *walker, double bandwidth,
                              const KsDense *arrangement, gsize dims, KsDense **places) {
  g_autoptr(KsDense) features = get_sample_features(context, walker, bandwidth);
  if (!features)
    return NULL;
  g_autoptr(KsWalkAxes) axes = ks_shared_new(sizeof *axes, clear_axes);
  axes->bandwidth = bandwidth;
  axes->centre = ks_narrow_means(features);
  ks_narrow_subtract(features, axes->centre);
  axes->map = arrangement ? ks_best_plane_follow(context, (KsClassed){features, walker->labels},
                                                 arrangement)
                          : find_leading(context, walker, features, dims);
  if (!axes->map)
    return NULL;
  g_autoptr(KsDense) found = ks_narrow_product(features, axes->map);
  int size = (int)(found->rows * found->columns);
  double deviation = cblas_dnrm2(size, found->values, 1) / sqrt(size);
  for (gsize axis = 0; deviation > 0 && axis < found->columns; axis++)
    ks_narrow_scale_column(axes->map, axis,
                           (arrangement ? 1 : ks_column_sign(found, axis)) / deviation);
  if (places)
    *places = ks_narrow_product(features, axes->map);
  return g_steal_pointer(&axes);
}

typedef struct {
  const KsWalkAxes *axes;
  KsDense *features, *places;
} Projection;

static void project_rows(gsize begin, gsize end, gpointer data) {
  const Projection *job = data;
  KsDense features = {end - begin, job->features->columns, ks_dense_row(job->features, begin)};
  KsDense places = {end - begin, job->places->columns, ks_dense_row(job->places, begin)};
  ks_narrow_subtract(&features, job->axes->centre);
  ks_narrow_add_product(&places, 1, &features, job->axes->map);
}

KsDense *ks_walk_axes_project(KsContext *context, const KsWalker *walker, const KsWalkAxes *axes,
                              const KsWalkSteps *steps) {
  g_autoptr(KsDense) features =
      get_features(context, walker, steps, axes->bandwidth, (KsChosen){0});
  if (!features)
    return NULL;
  g_autoptr(KsDense) places = ks_dense_new(features->rows, axes->map->columns);
  return ks_parallel_for(context, features->rows, count_chunk_rows(features), project_rows,
                         &(Projection){axes, features, places})
             ? g_steal_pointer(&places)
             : NULL;
}
