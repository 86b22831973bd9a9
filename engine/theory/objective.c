#include "engine/theory/objective.h"

#include "engine/core/cache.h"
#include "engine/core/random.h"
#include "engine/core/strata.h"
#include "engine/methods/registry.h"
#include "engine/routines/neighbours/distances.h"

#include <math.h>
#include <string.h>

#define FEWEST_ROWS 10
#define FEWEST_HELD_OUT 5
#define MOST_ROWS 2000
#define MOST_HELD_OUT 1000
/* Wide rows are fewer, so that the largest sample stays within this. */
#define MOST_BYTES 64e6
/* Small samples are noisy and cheap, so a size is drawn until about this many rows are used. */
#define ROWS_A_SIZE 600

/* Rows of a matrix, whose labels start at the point `first`. */
typedef struct {
  const KsMatrix *matrix;
  gsize first;
  guint32 *points;
  gsize count;
} Pool;

static void clear_samples(gpointer data) {
  KsSamples *samples = data;
  for (gsize size = 0; size < samples->count; size++)
    for (gsize draw = 0; draw < KS_OBJECTIVE_DRAWS; draw++)
      ks_shared_unref(samples->draws[size][draw]);
}

static void swap_points(Pool pool, gsize a, gsize b) {
  guint32 point = pool.points[a];
  pool.points[a] = pool.points[b];
  pool.points[b] = point;
}

/* Moves `count` random points to the front of the pool. */
static void shuffle(Pool pool, gsize count, KsRandom *random) {
  for (gsize i = 0; i < count; i++)
    swap_points(pool, i, i + ks_random_below(random, pool.count - i));
}

/* The same, but spread evenly over the labels: f depends strongly on the classes' shares. */
static void stratify(Pool pool, gsize count, const KsLabels *labels, KsRandom *random) {
  shuffle(pool, pool.count, random);
  ks_labels_sort_rows(labels, pool.points, pool.count);
  for (gsize i = 0; i < count; i++)
    swap_points(pool, i, (2 * i + 1) * pool.count / (2 * count));
}

static KsMatrix *select_front(Pool pool, gsize count) {
  g_autofree guint32 *rows = g_new(guint32, count);
  for (gsize i = 0; i < count; i++)
    rows[i] = pool.points[i] - pool.first;
  return ks_matrix_select_rows(pool.matrix, rows, count);
}

static KsProblem *draw_problem(const KsProblem *problem, Pool pool, gsize count,
                               const KsMatrix *test, const guint32 *test_points, KsRandom *random) {
  shuffle(pool, count, random);
  g_autoptr(KsMatrix) train = select_front(pool, count);
  g_autofree guint32 *points = g_new(guint32, count + test->rows);
  memcpy(points, pool.points, count * sizeof *points);
  memcpy(points + count, test_points, test->rows * sizeof *points);
  g_autoptr(KsLabels) labels = ks_labels_select(problem->labels, points, count + test->rows);
  return ks_problem_new(train, test, labels, problem->seed);
}

/* Of the target, or of the class numbers, which is 0 only for a single class. */
static double measure_variance(const KsLabels *labels, Pool pool) {
  double mean = 0, scatter = 0;
  for (gsize i = 0; i < pool.count; i++) {
    double value = ks_labels_get_value(labels, pool.points[i]);
    double step = value - mean;
    mean += step / (double)(i + 1);
    scatter += step * (value - mean);
  }
  return scatter / (double)pool.count;
}

static void choose_sizes(KsSamples *samples, gsize most) {
  double ratio = (double)most / FEWEST_ROWS;
  for (gsize step = 0; step < KS_OBJECTIVE_SIZES; step++) {
    double size = round(FEWEST_ROWS * pow(ratio, (double)step / (KS_OBJECTIVE_SIZES - 1)));
    if (!samples->count || size > samples->sizes[samples->count - 1])
      samples->sizes[samples->count++] = size;
  }
}

static gpointer build_samples(KsContext *context, gconstpointer data, gsize *bytes) {
  const KsProblem *problem = data;
  gsize rows = problem->train->rows;
  Pool train = {.matrix = problem->train}, test = {problem->test, .first = rows};
  g_autofree guint32 *train_points = ks_labels_list_rows(problem->labels, 0, rows, &train.count);
  g_autofree guint32 *test_points =
      ks_labels_list_rows(problem->labels, rows, ks_problem_count_points(problem), &test.count);
  train.points = train_points;
  test.points = test_points;
  g_autoptr(KsSamples) samples = ks_shared_new(sizeof *samples, clear_samples);
  samples->own_split = test.count < FEWEST_HELD_OUT;
  gsize needed = FEWEST_ROWS + (samples->own_split ? FEWEST_HELD_OUT : 0);
  if (train.count < needed) {
    ks_context_fail(context, KS_ERROR_DATA,
                    "This experiment needs %zu training rows with labels, and the data has %zu",
                    needed, train.count);
    return NULL;
  }
  samples->target_variance = measure_variance(problem->labels, train);
  if (samples->target_variance == 0) {
    ks_context_fail(context, KS_ERROR_DATA, "This experiment needs at least two different labels");
    return NULL;
  }
  if (!ks_median_distance(context, problem->train, problem->seed, &samples->median_distance))
    return NULL;

  gsize most = (gsize)CLAMP(MOST_BYTES / problem->shape.row_bytes, 2 * FEWEST_ROWS, MOST_ROWS);
  gsize spare = samples->own_split ? MAX(train.count / 4, FEWEST_HELD_OUT) : test.count;
  samples->held_out = MIN(spare, MIN(most, MOST_HELD_OUT));
  KsRandom random = ks_random_new(problem->seed, "objective", 0);
  if (samples->own_split)
    test = train;
  stratify(test, samples->held_out, problem->labels, &random);
  g_autoptr(KsMatrix) held_out = select_front(test, samples->held_out);
  if (samples->own_split) {
    train.points += samples->held_out;
    train.count -= samples->held_out;
  }
  *bytes = ks_matrix_size(held_out);
  choose_sizes(samples, MIN(train.count, most));
  for (gsize size = 0; size < samples->count; size++) {
    gsize count = (gsize)samples->sizes[size];
    gsize draws = count == train.count ? 1 : CLAMP(ROWS_A_SIZE / count, 1, KS_OBJECTIVE_DRAWS);
    for (gsize draw = 0; draw < draws; draw++) {
      if (!ks_context_check(context))
        return NULL;
      samples->draws[size][draw] =
          draw_problem(problem, train, count, held_out, test.points, &random);
      *bytes += ks_matrix_size(samples->draws[size][draw]->train);
    }
  }
  return g_steal_pointer(&samples);
}

KsSamples *ks_samples_get(KsContext *context, const KsProblem *problem) {
  static const KsStage stage = {"Sampling rows", build_samples};
  if (problem->labels->kind == KS_LABELS_NONE) {
    ks_context_fail(context, KS_ERROR_DATA,
                    "This experiment needs labels: choose a label column, or open labelled data");
    return NULL;
  }
  return ks_stage_get(context, &stage, problem, "%u %u %u %" G_GUINT64_FORMAT, problem->train->id,
                      problem->test->id, problem->labels->id, problem->seed);
}

/* ‖YᵀHz‖²/(n − 1)² over the points from `begin` up to `end`, for one axis z. */
static double measure_axis(const KsSamples *samples, const KsEmbedding *embedding, gsize axis,
                           gsize begin, gsize end) {
  const KsLabels *labels = embedding->problem->labels;
  gsize columns = labels->classes ? labels->class_count : 1;
  g_autofree double *sums = g_new0(double, columns);
  double count = (double)(end - begin), mean = 0, total = 0;
  for (gsize i = begin; i < end; i++)
    mean += ks_dense_row(embedding->coordinates, i)[axis] / count;
  for (gsize i = begin; i < end; i++) {
    double centred = ks_dense_row(embedding->coordinates, i)[axis] - mean;
    /* Any shift of the target cancels, and this one keeps a large mean from costing digits. */
    if (labels->classes)
      sums[labels->classes[i]] += centred;
    else
      sums[0] +=
          centred * (labels->numbers[i] - labels->numbers[begin]) / sqrt(samples->target_variance);
  }
  for (gsize k = 0; k < columns; k++)
    total += pow(sums[k] / (count - 1), 2);
  return total;
}

static KsSpec describe_method(const KsSamples *samples, double bandwidth) {
  KsSpec spec;
  if (!ks_spec_parse(isnan(bandwidth) ? "spca:label-kernel=linear,variant=paper"
                                      : "kspca:label-kernel=linear,variant=paper",
                     &spec, NULL))
    g_assert_not_reached();
  if (!isnan(bandwidth))
    ks_spec_set(&spec, "sigma", bandwidth * samples->median_distance);
  return spec;
}

/* 0 if the draw cannot be fitted. Further axes would be unsupervised ones. */
static gsize count_supervised_axes(const KsProblem *problem) {
  const KsLabels *labels = problem->train_labels;
  gsize found = 0;
  double seen[3];
  for (gsize i = 0; i < labels->count && found < (labels->classes ? 3 : 2); i++) {
    seen[found] = ks_labels_get_value(labels, i);
    if (found == 0 || (seen[found] != seen[0] && seen[found] != seen[found - 1]))
      found++;
  }
  return found && problem->shape.typical_distance > 0 ? found - 1 : 0;
}

gboolean ks_samples_measure(KsContext *context, const KsSamples *samples, gsize size,
                            double bandwidth, KsObjective *mean) {
  KsSpec spec = describe_method(samples, bandwidth);
  KsObjective sum = {0};
  double fitted = 0;
  for (gsize draw = 0; draw < KS_OBJECTIVE_DRAWS && samples->draws[size][draw]; draw++) {
    const KsProblem *problem = samples->draws[size][draw];
    gsize axes = count_supervised_axes(problem), rows = problem->train->rows;
    if (!axes)
      continue;
    g_autoptr(KsEmbedding) embedding = ks_fit_run(context, problem, &spec);
    if (!embedding)
      return FALSE;
    for (gsize axis = 0; axis < axes; axis++) {
      sum.training += measure_axis(samples, embedding, axis, 0, rows);
      sum.held_out += measure_axis(samples, embedding, axis, rows, rows + samples->held_out);
    }
    fitted++;
  }
  *mean = fitted > 0 ? (KsObjective){sum.training / fitted, sum.held_out / fitted}
                     : (KsObjective){NAN, NAN};
  return TRUE;
}
