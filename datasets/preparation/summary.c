#include "datasets/preparation/summary.h"

#include <math.h>

#define ROWS_PER_CHECK 1024
/* Means for display come from at most about this many rows of each side. */
#define MEAN_ROWS 5000

typedef struct {
  KsContext *context;
  const KsPrepared *prepared;
  const guint8 *flags;
  gsize points, sizes[2];
  KsSummary *summary;
} Work;

static void clear_summary(gpointer data) {
  KsSummary *summary = data;
  ks_shared_unref(summary->prepared);
  g_free(summary->class_sizes);
  g_free(summary->images[0]);
  g_free(summary->images[1]);
}

static gboolean proceed(const Work *work, gsize point) {
  return point % ROWS_PER_CHECK != 0 || ks_context_check(work->context);
}

static void count_labels(Work *work) {
  const KsProblem *problem = work->prepared->problem;
  const KsLabels *labels = problem->labels;
  KsSummary *summary = work->summary;
  double sums[2] = {0}, counts[2] = {0};
  summary->class_sizes = g_new0(gsize, labels->class_count + 1);
  for (gsize point = 0; point < work->points; point++) {
    guint8 side = work->flags[point];
    gboolean labelled = ks_labels_has(labels, point);
    work->sizes[side]++;
    if (side) {
      summary->point = point;
      summary->held_out += point >= problem->train->rows;
      summary->class_sizes[labelled && labels->classes ? (gsize)labels->classes[point]
                                                       : labels->class_count]++;
    }
    if (labelled && labels->numbers) {
      sums[side] += labels->numbers[point];
      counts[side]++;
    }
  }
  summary->size = work->sizes[1];
  for (int side = 0; side < 2; side++)
    summary->targets[side] = counts[side] > 0 ? sums[side] / counts[side] : NAN;
}

static gboolean find_neighbours(const Work *work) {
  KsSummary *summary = work->summary;
  for (gsize point = 0; point < work->points; point++) {
    if (!proceed(work, point))
      return FALSE;
    double distance =
        sqrt(ks_problem_squared_distance(work->prepared->problem, summary->point, point));
    gsize at = summary->neighbour_count;
    if (point == summary->point ||
        (at == KS_SUMMARY_NEIGHBOURS && distance >= summary->distances[--at]))
      continue;
    summary->neighbour_count = at + 1;
    for (; at > 0 && summary->distances[at - 1] > distance; at--) {
      summary->neighbours[at] = summary->neighbours[at - 1];
      summary->distances[at] = summary->distances[at - 1];
    }
    summary->neighbours[at] = point;
    summary->distances[at] = distance;
  }
  return TRUE;
}

/* Counts a point on its side, and says whether it is among those spread evenly through that. */
static gboolean is_sampled(const Work *work, gsize point, gsize seen[2]) {
  guint8 side = work->flags[point];
  return seen[side]++ % (work->sizes[side] / MEAN_ROWS + 1) == 0;
}

static gboolean average_images(const Work *work) {
  const KsDataset *dataset = work->prepared->split->dataset;
  gsize pixels = dataset->image.width * dataset->image.height, seen[2] = {0}, counts[2] = {0};
  g_autofree guint8 *image = g_malloc(pixels);
  g_autofree gsize *sums = g_new0(gsize, 2 * pixels);
  for (gsize point = 0; point < work->points; point++) {
    if (!proceed(work, point))
      return FALSE;
    if (!is_sampled(work, point, seen))
      continue;
    ks_dataset_read_image(dataset, work->prepared->split->source_rows[point], image);
    counts[work->flags[point]]++;
    for (gsize k = 0; k < pixels; k++)
      sums[work->flags[point] * pixels + k] += image[k];
  }
  for (gsize side = 0; side < 2; side++) {
    guint8 *mean = work->summary->images[side] = counts[side] ? g_malloc(pixels) : NULL;
    for (gsize k = 0; counts[side] && k < pixels; k++)
      mean[k] = (sums[side * pixels + k] + counts[side] / 2) / counts[side];
  }
  return TRUE;
}

typedef struct {
  double sums[2], squares, present[2];
} Moments;

static void keep_if_great(KsSummary *summary, KsContrast contrast) {
  gsize at = summary->contrast_count;
  if (at == KS_SUMMARY_CONTRASTS && fabs(contrast.effect) <= fabs(summary->contrasts[--at].effect))
    return;
  summary->contrast_count = at + 1;
  for (; at > 0 && fabs(summary->contrasts[at - 1].effect) < fabs(contrast.effect); at--)
    summary->contrasts[at] = summary->contrasts[at - 1];
  summary->contrasts[at] = contrast;
}

static void measure_in_own_units(const Work *work, KsContrast *contrast) {
  const KsPrepared *prepared = work->prepared;
  const KsColumn *column =
      prepared->recipe->feature_names
          ? ks_dataset_find_column(prepared->table,
                                   prepared->recipe->feature_names[contrast->feature])
          : NULL;
  gsize seen[2] = {0};
  double sums[2] = {0}, counts[2] = {0};
  for (gsize point = 0; column && !column->codes && point < work->points; point++) {
    double value = is_sampled(work, point, seen)
                       ? ks_dataset_get_number(prepared->table, column, prepared->table_rows[point])
                       : NAN;
    sums[work->flags[point]] += isnan(value) ? 0 : value;
    counts[work->flags[point]] += !isnan(value);
  }
  for (int side = 0; side < 2; side++)
    contrast->means[side] = counts[side] > 0 ? sums[side] / counts[side] : NAN;
}

static gboolean contrast_features(const Work *work) {
  const KsProblem *problem = ks_prepared_get_named(work->prepared);
  gboolean words = work->prepared->recipe->words != NULL;
  g_autofree Moments *moments = g_new0(Moments, problem->train->columns);
  for (gsize point = 0; point < work->points; point++) {
    if (!proceed(work, point))
      return FALSE;
    KsRow row = ks_problem_row(problem, point);
    for (gsize k = 0; k < row.count; k++) {
      Moments *feature = &moments[ks_row_column(row, k)];
      feature->sums[work->flags[point]] += row.values[k];
      feature->squares += (double)row.values[k] * row.values[k];
      feature->present[work->flags[point]]++;
    }
  }
  double rest = (double)work->sizes[0], chosen = (double)work->sizes[1];
  for (gsize k = 0; k < problem->train->columns; k++) {
    const Moments *feature = &moments[k];
    double mean = (feature->sums[0] + feature->sums[1]) / (rest + chosen);
    double variance = feature->squares / (rest + chosen) - mean * mean;
    if (variance <= 1e-12 * mean * mean)
      continue;
    double effect = (feature->sums[1] / chosen - feature->sums[0] / rest) / sqrt(variance);
    if (effect > 0 || (effect < 0 && !words))
      keep_if_great(
          work->summary,
          (KsContrast){k, effect, {feature->present[0] / rest, feature->present[1] / chosen}});
  }
  for (gsize i = 0; !words && i < work->summary->contrast_count; i++)
    measure_in_own_units(work, &work->summary->contrasts[i]);
  return TRUE;
}

KsSummary *ks_summarise(KsContext *context, const KsPrepared *prepared, const guint8 *flags) {
  g_autoptr(KsSummary) summary = ks_shared_new(sizeof *summary, clear_summary);
  summary->prepared = ks_shared_ref(prepared);
  Work work = {context, prepared, flags, ks_problem_count_points(prepared->problem), {0}, summary};
  count_labels(&work);
  gboolean done = summary->size == 1 ? find_neighbours(&work)
                  : prepared->split->dataset->image.width
                      ? average_images(&work)
                      : work.sizes[0] == 0 || prepared->problem->shape.only_distances ||
                            contrast_features(&work);
  return done ? g_steal_pointer(&summary) : NULL;
}
