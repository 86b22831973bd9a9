#include "engine/routines/fair/best-plane.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/routines/algebra/eigen.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/optimiser.h"
#include "engine/routines/fair/label-walk-simd.h"

#include <cblas.h>
#include <math.h>

#define PENALTY 0.01
/* Whitening adds this share of the mean variance, so that a faint axis stays faint. */
#define RIDGE 1e-3
/* Fewer rows for each axis would let the plane part the classes by chance. */
#define ROWS_AN_AXIS 8
#define TETHER 0.1
/* The penalty alone would flatten the plot to a line if only one direction parted the classes. */
#define AREA_REWARD 0.005
#define LEAST_VARIANCE 1e-6
#define FOLLOWING_STEPS 15
/* Searches run in rounds of this many steps, and the worse half of them ends with each round. */
#define ROUND_STEPS 20
#define MOST_SEARCHES 16
#define FEWEST_SEARCHES 4
/* The searches, times the classes, that take about a tenth of a second. */
#define SEARCH_BUDGET 400

typedef struct {
  KsDense *whiten, *axes, *means; /* The last two are whitened. */
  guint32 *classes;
  const KsDense *arrangement; /* NULL for a free search. */
} Plane;

typedef struct {
  KsOptimiser *optimiser;
  gboolean settled;
} Search;

static void clear_plane(Plane *plane) {
  ks_shared_unref(plane->whiten);
  ks_shared_unref(plane->axes);
  ks_shared_unref(plane->means);
  g_free(plane->classes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plane, clear_plane)

static gboolean prepare(KsContext *context, KsClassed rows, Plane *plane) {
  gsize count = rows.axes->rows, classes = rows.members->columns;
  g_autoptr(KsDense) scatter = ks_narrow_inner(rows.axes, rows.axes);
  g_autoptr(KsEigen) eigen = ks_eigen_dense(context, scatter);
  if (!eigen)
    return FALSE;
  const double *values = eigen->values->values;
  double ridge = RIDGE * cblas_dasum((int)scatter->rows, values, 1) / (double)scatter->rows;
  plane->whiten =
      ks_narrow_columns(eigen->vectors, 0, MIN(scatter->rows, MAX(count / ROWS_AN_AXIS, 2)));
  for (gsize k = 0; k < plane->whiten->columns; k++)
    ks_narrow_scale_column(plane->whiten, k,
                           ridge > 0 ? sqrt((double)count / (values[k] + ridge)) : 0);
  plane->axes = ks_narrow_product(rows.axes, plane->whiten);
  plane->means = ks_narrow_inner(rows.members, plane->axes);
  for (gsize k = 0; k < classes; k++)
    cblas_dscal((int)plane->means->columns, 1 / ks_narrow_column_square(rows.members, k),
                ks_dense_row(plane->means, k), 1);
  plane->classes = g_new(guint32, count);
  for (gsize i = 0; i < count; i++)
    plane->classes[i] = (guint32)cblas_idamax((int)classes, ks_dense_row(rows.members, i), 1);
  return TRUE;
}

/* Returns a row's loss, and adds to its slope and to those of the means. */
static double add_row(const double *place, guint32 own, const KsDense *means, float *weights,
                      double *slope, KsDense *mean_slopes) {
  gsize classes = means->rows;
  const double *mean = means->values;
  float least = G_MAXFLOAT;
  for (gsize k = 0; k < classes; k++) {
    double across = place[0] - mean[2 * k], up = place[1] - mean[2 * k + 1];
    weights[k] = (float)(across * across + up * up);
    least = MIN(least, weights[k]);
  }
  for (gsize k = 0; k < classes; k++)
    weights[k] -= least;
  double loss = weights[own], total = 0;
  KS_SIMD(ks_weigh_steps)(weights, ks_simd_pad(classes), 1, weights);
  for (gsize k = 0; k < classes; k++)
    total += weights[k];
  for (gsize k = 0; k < classes; k++) {
    double pull = 2 * ((k == own) - weights[k] / total);
    for (gsize axis = 0; axis < 2; axis++) {
      double force = pull * (place[axis] - mean[2 * k + axis]);
      slope[axis] += force;
      mean_slopes->values[2 * k + axis] -= force;
    }
  }
  return loss + log(fmax(total, G_MINDOUBLE));
}

/* The means' distance from the arrangement, at whatever size suits them. */
static double add_tether(const KsDense *arrangement, const KsDense *means, KsDense *slopes) {
  int size = (int)(2 * means->rows);
  const double *wanted = arrangement->values;
  double square = cblas_ddot(size, wanted, 1, wanted, 1);
  double scale = square > 0 ? cblas_ddot(size, means->values, 1, wanted, 1) / square : 0;
  double weight = TETHER / (double)means->rows, value = 0;
  for (int k = 0; k < size; k++) {
    double offset = means->values[k] - scale * wanted[k];
    value += weight * offset * offset;
    slopes->values[k] += 2 * weight * offset;
  }
  return value;
}

/* −ln det of the places' covariance. Each slope is for one row's share of the loss. */
static double add_area(const KsDense *places, KsDense *slopes) {
  g_autoptr(KsDense) scatter = ks_narrow_inner(places, places);
  ks_narrow_scale(scatter, 1 / (double)places->rows);
  double across = scatter->values[0] + LEAST_VARIANCE, up = scatter->values[3] + LEAST_VARIANCE;
  double both = scatter->values[1], determinant = across * up - both * both;
  double inverse[] = {up, -both, -both, across};
  ks_narrow_add_product(slopes, -2 * AREA_REWARD / determinant, places, &(KsDense){2, 2, inverse});
  return -AREA_REWARD * log(determinant);
}

static gboolean evaluate(KsContext *context, const KsDense *map, double *value, KsDense *gradient,
                         gpointer data) {
  const Plane *plane = data;
  g_autoptr(KsDense) places = ks_narrow_product(plane->axes, map);
  g_autoptr(KsDense) means = ks_narrow_product(plane->means, map);
  g_autoptr(KsDense) slopes = ks_dense_new(places->rows, 2);
  g_autoptr(KsDense) mean_slopes = ks_dense_new(means->rows, 2);
  g_autofree float *weights = g_new0(float, ks_simd_pad(means->rows));
  double share = 1 / (double)places->rows, penalty = PENALTY;
  *value = add_area(places, slopes);
  for (gsize i = 0; i < places->rows; i++)
    *value += share * add_row(ks_dense_row(places, i), plane->classes[i], means, weights,
                              ks_dense_row(slopes, i), mean_slopes);
  ks_narrow_scale(mean_slopes, share);
  if (plane->arrangement)
    *value += add_tether(plane->arrangement, means, mean_slopes);
  g_autoptr(KsDense) by_rows = ks_narrow_inner(plane->axes, slopes);
  g_autoptr(KsDense) by_means = ks_narrow_inner(plane->means, mean_slopes);
  for (gsize k = 0; k < 2 * map->rows; k++) {
    *value += penalty * map->values[k] * map->values[k];
    gradient->values[k] =
        share * by_rows->values[k] + by_means->values[k] + 2 * penalty * map->values[k];
  }
  return TRUE;
}

static void step_searches(gsize begin, gsize end, gpointer data) {
  Search *searches = data;
  for (Search *search = searches + begin; search < searches + end; search++)
    search->settled = search->settled || ks_optimiser_step(NULL, search->optimiser) != KS_STEP_MORE;
}

static int compare_searches(gconstpointer a, gconstpointer b) {
  double first = ks_optimiser_get_value(((const Search *)a)->optimiser);
  double second = ks_optimiser_get_value(((const Search *)b)->optimiser);
  return (first > second) - (first < second);
}

static void clear_search(gpointer data) {
  ks_shared_unref(((Search *)data)->optimiser);
}

static Search start_search(Plane *plane, KsRandom random) {
  g_autoptr(KsDense) map = ks_dense_new(plane->axes->columns, 2);
  for (gsize k = 0; k < 2 * map->rows; k++)
    map->values[k] = ks_random_normal(&random) / sqrt((double)map->rows);
  return (Search){ks_optimiser_new(map, evaluate, plane), FALSE};
}

/* Turned so that the longer way lies across. */
static KsDense *turn_upright(KsContext *context, const KsDense *places) {
  g_autoptr(KsDense) scatter = ks_narrow_inner(places, places);
  g_autoptr(KsEigen) eigen = ks_eigen_dense(context, scatter);
  KsDense *turned = eigen ? ks_narrow_product(places, eigen->vectors) : NULL;
  for (gsize axis = 0; turned && axis < 2; axis++)
    ks_narrow_scale_column(turned, axis, ks_column_sign(turned, axis));
  return turned;
}

KsDense *ks_best_plane_arrange(KsContext *context, KsClassed rows, guint64 seed) {
  g_auto(Plane) plane = {0};
  if (!prepare(context, rows, &plane))
    return NULL;
  g_autoptr(GArray) searches = g_array_new(FALSE, FALSE, sizeof(Search));
  g_array_set_clear_func(searches, clear_search);
  gsize count = CLAMP(SEARCH_BUDGET / plane.means->rows, FEWEST_SEARCHES, MOST_SEARCHES);
  for (gsize k = 0; k < count; k++) {
    Search search = start_search(&plane, ks_random_new(seed, "best plane", k));
    g_array_append_val(searches, search);
  }
  for (; searches->len > 0; g_array_set_size(searches, searches->len / 2)) {
    for (int step = 0; step < ROUND_STEPS; step++)
      if (!ks_parallel_for(context, searches->len, 1, step_searches, searches->data))
        return NULL;
    g_array_sort(searches, compare_searches);
    if (searches->len == 1)
      break;
  }
  const KsDense *map = ks_optimiser_get_point(g_array_index(searches, Search, 0).optimiser);
  g_autoptr(KsDense) places = ks_narrow_product(plane.means, map);
  return turn_upright(context, places);
}

KsDense *ks_best_plane_follow(KsContext *context, KsClassed rows, const KsDense *arrangement) {
  g_auto(Plane) plane = {.arrangement = arrangement};
  if (!prepare(context, rows, &plane))
    return NULL;
  /* The axes are white, so this is the least-squares map to each row's class's place. */
  g_autoptr(KsDense) wanted = ks_narrow_product(rows.members, arrangement);
  g_autoptr(KsDense) start = ks_narrow_inner(plane.axes, wanted);
  ks_narrow_scale(start, 1 / (double)wanted->rows);
  g_autoptr(KsOptimiser) optimiser = ks_optimiser_new(start, evaluate, &plane);
  for (int step = 0; step < FOLLOWING_STEPS; step++) {
    if (!ks_context_check(context))
      return NULL;
    if (ks_optimiser_step(context, optimiser) != KS_STEP_MORE)
      break;
  }
  return ks_narrow_product(plane.whiten, ks_optimiser_get_point(optimiser));
}
