#include "engine/routines/fair/walk-steps.h"

#include "engine/core/cache.h"
#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/core/simd.h"
#include "engine/core/sort.h"
#include "engine/routines/neighbours/distances.h"
#include "engine/routines/neighbours/walk.h"

#include <math.h>

#define PERPLEXITY 20
/* Up to this many rows, every step is exact. More get a sample, as large as this many steps in all
 * allow. */
#define EXACT_ROWS 2048
#define FAR_STEPS_IN_ALL 2e7
#define MOST_FAR_STEPS 1024
#define FEWEST_FAR_STEPS 64
/* Above this many rows, the near steps too go to a sample, and are fewer. */
#define SEARCHED_ROWS 150000
#define SAMPLED_NEAR_ROWS 4096
#define SAMPLED_NEAR_STEPS 24
#define GRAIN 64

typedef struct {
  KsWalkSteps *steps;
  const KsNeighbours *neighbours;
  const KsPoints *from, *to;
} Measuring;

static gsize count_far_steps(gsize rows) {
  return rows <= EXACT_ROWS
             ? rows
             : CLAMP((gsize)(FAR_STEPS_IN_ALL / (double)rows), FEWEST_FAR_STEPS, MOST_FAR_STEPS);
}

static gsize count_near_steps(gsize rows) {
  return rows > SEARCHED_ROWS ? SAMPLED_NEAR_STEPS : KS_MOST_NEAR_STEPS;
}

double ks_walk_steps_estimate_bytes(const KsShape *shape) {
  gsize row_bytes = count_far_steps(shape->rows) * sizeof(float) +
                    count_near_steps(shape->rows) * 3 * sizeof(KsNearStep);
  return (double)(shape->rows + shape->held_out) * ((double)row_bytes + shape->row_bytes);
}

static void clear_targets(gpointer data) {
  KsWalkTargets *targets = data;
  ks_shared_unref(targets->problem);
  ks_shared_unref(targets->folds);
  ks_shared_unref(targets->near_rows);
  ks_shared_unref(targets->far_rows);
  g_free(targets->near);
  g_free(targets->far);
}

static gsize count_classes(const KsFairFolds *folds, const KsLabels *labels) {
  gsize count = 1;
  for (gsize k = 1; labels->classes && k < folds->labelled; k++)
    count += labels->classes[folds->order[k]] != labels->classes[folds->order[k - 1]];
  return count;
}

static KsWalkTargets *choose_targets(KsContext *context, const KsProblem *problem, int power) {
  const KsLabels *labels = problem->train_labels;
  g_autoptr(KsWalkTargets) targets = ks_shared_new(sizeof *targets, clear_targets);
  targets->problem = ks_shared_ref(problem);
  targets->power = power;
  targets->folds = ks_fair_folds_get(context, problem);
  if (!targets->folds ||
      !ks_median_distance(context, problem->train, problem->seed, &targets->median))
    return NULL;
  gsize rows = problem->train->rows, near, far;
  targets->near = rows > SEARCHED_ROWS
                      ? ks_fair_folds_sample(targets->folds, labels, SAMPLED_NEAR_ROWS, &near)
                      : ks_labels_list_rows(labels, 0, rows, &near);
  targets->near_rows = near == rows ? ks_shared_ref(problem->train)
                                    : ks_matrix_select_rows(problem->train, targets->near, near);
  targets->far = ks_fair_folds_sample(targets->folds, labels, count_far_steps(rows), &far);
  targets->far_rows = ks_matrix_select_rows(problem->train, targets->far, far);
  targets->near_count = MIN(count_near_steps(rows), near - 1);
  double class_size = (double)near / (double)count_classes(targets->folds, labels);
  targets->perplexity =
      MAX(MIN(MIN(PERPLEXITY, class_size / 2), (double)targets->near_count / 3), 2);
  return g_steal_pointer(&targets);
}

float ks_walk_steps_measure(const KsWalkSteps *steps, gsize row, guint32 target,
                            float squared_distance) {
  const KsWalkTargets *targets = steps->targets;
  if (steps->folds && steps->folds[row] == targets->folds->folds[target])
    return KS_BARRED_STEP;
  float square = (float)(squared_distance / (targets->median * targets->median));
  return MIN(targets->power == 2 ? square : sqrtf(square), KS_BARRED_STEP / 2);
}

/* Lists the near steps, and returns the open ones, nearest first, in `open`. */
static gsize list_near_steps(const Measuring *job, gsize row, KsNeighbour *open) {
  const KsWalkTargets *targets = job->steps->targets;
  KsNearStep *near = job->steps->near + row * targets->near_count;
  const KsNeighbour *found = ks_neighbours_of(job->neighbours, row);
  gsize count = 0;
  for (gsize k = 0; k < targets->near_count; k++) {
    guint32 target = targets->near[found[k].row];
    near[k] = (KsNearStep){
        ks_walk_steps_measure(job->steps, row, target, found[k].squared_distance), target};
    if (near[k].length < KS_BARRED_STEP)
      open[count++] = (KsNeighbour){near[k].length, target};
  }
  return count;
}

static void sort_by_class(KsNearStep *near, gsize count, const gint32 *classes) {
  for (gsize k = 1; classes && k < count; k++) {
    KsNearStep step = near[k];
    gsize at = k;
    for (; at > 0 && classes[near[at - 1].target] > classes[step.target]; at--)
      near[at] = near[at - 1];
    near[at] = step;
  }
}

static void measure_row(const Measuring *job, gsize row) {
  KsWalkSteps *steps = job->steps;
  const KsWalkTargets *targets = steps->targets;
  KsNeighbour open[KS_MOST_NEAR_STEPS];
  double probabilities[KS_MOST_NEAR_STEPS];
  gsize count = list_near_steps(job, row, open);
  float reach = count ? open[count - 1].squared_distance : 0;
  float least = count ? open[0].squared_distance : KS_BARRED_STEP / 2;
  float *far = steps->far + row * steps->stride;
  for (gsize k = 0; k < steps->stride; k++) {
    far[k] = k < targets->far_rows->rows
                 ? MAX(ks_walk_steps_measure(steps, row, targets->far[k], far[k]), reach)
                 : KS_BARRED_STEP;
    least = MIN(least, far[k]);
  }
  for (gsize k = 0; k < steps->stride; k++)
    far[k] -= least;
  for (gsize k = 0; k < targets->near_count; k++)
    steps->near[row * targets->near_count + k].length -= least;
  sort_by_class(steps->near + row * targets->near_count, targets->near_count,
                targets->problem->train_labels->classes);
  steps->reaches[row] = count ? reach - least : KS_BARRED_STEP;
  /* Ties for the nearest can leave no width that gives the perplexity. */
  gsize typical = (gsize)targets->perplexity;
  if (count > typical && open[typical].squared_distance > least)
    steps->widths[row] = (float)(1 / ks_calibrate(open, count, targets->perplexity, probabilities));
}

static void measure_rows(gsize begin, gsize end, gpointer data) {
  const Measuring *job = data;
  KsWalkSteps *steps = job->steps;
  ks_distance_tile(job->from, (KsSpan){begin, end - begin}, job->to,
                   (KsSpan){0, steps->targets->far_rows->rows}, steps->far + begin * steps->stride,
                   steps->stride);
  for (gsize row = begin; row < end; row++)
    measure_row(job, row);
}

static void clear_steps(gpointer data) {
  KsWalkSteps *steps = data;
  ks_shared_unref(steps->targets);
  g_free(steps->near);
  g_free(steps->far);
  g_free(steps->reaches);
  g_free(steps->widths);
}

static KsWalkSteps *measure_steps(KsContext *context, const KsWalkTargets *targets,
                                  const KsMatrix *rows, const guint8 *folds, gsize *bytes) {
  /* Dense rows share the centred copy that other stages use; sparse ones need `to` transposed. */
  const KsMatrix *like = ks_matrix_is_sparse(rows) ? targets->far_rows : targets->problem->train;
  g_autoptr(KsNeighbours) neighbours = ks_neighbours_get(context, rows, targets->near_rows,
                                                         KS_METRIC_EUCLIDEAN, targets->near_count);
  g_autoptr(KsPoints) from = neighbours ? ks_points_get(context, rows, like) : NULL;
  g_autoptr(KsPoints) to = from ? ks_points_get(context, targets->far_rows, like) : NULL;
  if (!to)
    return NULL;
  gsize count = rows->rows, stride = ks_simd_pad(targets->far_rows->rows);
  g_autoptr(KsWalkSteps) steps = ks_shared_new(sizeof *steps, clear_steps);
  *steps = (KsWalkSteps){
      .targets = ks_shared_ref(targets),
      .rows = count,
      .stride = stride,
      .folds = folds,
      .near = g_new(KsNearStep, (count * targets->near_count)),
      .far = g_new(float, (count * stride)),
      .reaches = g_new(float, count),
      .widths = g_new0(float, count),
  };
  *bytes = count * (targets->near_count * sizeof(KsNearStep) + (stride + 2) * sizeof(float));
  ks_memory_use_huge_pages(steps->near, count * targets->near_count * sizeof(KsNearStep));
  ks_memory_use_huge_pages(steps->far, count * stride * sizeof(float));
  return ks_parallel_for(context, count, GRAIN, measure_rows,
                         &(Measuring){steps, neighbours, from, to})
             ? g_steal_pointer(&steps)
             : NULL;
}

static double find_typical_width(const KsWalkSteps *steps) {
  g_autofree float *widths = g_new(float, steps->rows);
  gsize count = 0;
  for (gsize row = 0; row < steps->rows; row++)
    if (steps->widths[row] > 0)
      widths[count++] = steps->widths[row];
  ks_sort_floats(widths, count);
  /* Among discrete values, a quarter of the median distance keeps each one apart. */
  return 2 * count > steps->rows ? widths[count / 2] : pow(0.25, steps->targets->power);
}

KsWalkSteps *ks_walk_steps_new(KsContext *context, const KsProblem *problem, int power,
                               gsize *bytes) {
  g_autoptr(KsWalkTargets) targets = choose_targets(context, problem, power);
  KsWalkSteps *steps =
      targets ? measure_steps(context, targets, problem->train, targets->folds->folds, bytes)
              : NULL;
  if (steps)
    steps->typical_width = find_typical_width(steps);
  return steps;
}

static void clear_folds(gpointer data) {
  KsFairFolds *folds = data;
  g_free(folds->folds);
  g_free(folds->order);
}

KsWalkSteps *ks_walk_steps_restore(const KsProblem *problem, const KsWalkTargets *numbers,
                                   KsChosen labelled, KsChosen near, KsChosen far) {
  KsWalkSteps *steps = ks_shared_new(sizeof *steps, clear_steps);
  KsWalkTargets *targets = steps->targets = ks_shared_new(sizeof *targets, clear_targets);
  *targets = *numbers;
  targets->problem = ks_shared_ref(problem);
  /* New rows may step to any fold, so one holds them all. */
  targets->folds = ks_shared_new(sizeof *targets->folds, clear_folds);
  *targets->folds =
      (KsFairFolds){g_new0(guint8, problem->train->rows),
                    g_memdup2(labelled.rows, labelled.count * sizeof(guint32)), labelled.count};
  targets->near = g_memdup2(near.rows, near.count * sizeof(guint32));
  targets->near_rows = ks_matrix_select_rows(problem->train, near.rows, near.count);
  targets->far = g_memdup2(far.rows, far.count * sizeof(guint32));
  targets->far_rows = ks_matrix_select_rows(problem->train, far.rows, far.count);
  return steps;
}

typedef struct {
  const KsWalkSteps *training;
  const KsMatrix *rows;
} Extension;

static gpointer build_new_steps(KsContext *context, gconstpointer data, gsize *bytes) {
  const Extension *extension = data;
  KsWalkSteps *steps =
      measure_steps(context, extension->training->targets, extension->rows, NULL, bytes);
  if (steps)
    steps->typical_width = extension->training->typical_width;
  return steps;
}

KsWalkSteps *ks_walk_steps_extend(KsContext *context, const KsWalkSteps *training,
                                  const KsMatrix *rows) {
  static const KsStage stage = {"Measuring distances", build_new_steps};
  const KsWalkTargets *targets = training->targets;
  return ks_stage_get(context, &stage, &(Extension){training, rows}, "%u %u %d", rows->id,
                      targets->far_rows->id, targets->power);
}
