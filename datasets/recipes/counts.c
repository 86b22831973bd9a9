#include "datasets/recipes/counts.h"

#include "datasets/table/reporting.h"
#include "engine/core/parallel.h"

#include <math.h>
#include <stdlib.h>

#define BINS 20
#define GRAIN 256

KsCountStep ks_count_steps_parse(GStrv skipped) {
  static const char *const names[] = {"depth", "log", "variable"};
  KsCountStep steps = 0;
  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    if (!skipped || !g_strv_contains((const char *const *)skipped, names[i]))
      steps |= 1U << i;
  return steps;
}

float ks_counts_prepare(const KsCountSteps *steps, float factor, float count) {
  return steps->takes_log && count != 0 ? log1pf(count * factor) : count * factor;
}

typedef struct {
  const KsRecipe *recipe;
  const KsMatrix *counts;
  double *totals; /* NaN for a row that has a negative count. */
  float *factors;
  gint32 *places; /* Each feature's among those kept, or -1. */
  KsMatrix *out;
} Work;

static void add_up(gsize begin, gsize end, gpointer data) {
  const Work *work = data;
  for (gsize i = begin; i < end; i++) {
    KsRow row = ks_matrix_row(work->counts, i);
    while (row.count > 0 && ks_row_column(row, row.count - 1) >= work->recipe->numbers)
      row.count--;
    double total = 0;
    gboolean has_negative = FALSE;
    for (gsize k = 0; k < row.count; k++) {
      total += row.values[k] > 0 ? row.values[k] : 0;
      has_negative |= row.values[k] < 0;
    }
    work->totals[i] = has_negative ? NAN : total;
  }
}

static gboolean run(const KsRows *rows, KsRangeFunc func, Work *work, GError **error) {
  return ks_parallel_for(rows->context, work->counts->rows, GRAIN, func, work) ||
         ks_context_propagate(rows->context, error);
}

static double *find_totals(const KsRecipe *recipe, const KsRows *rows, const KsMatrix *counts,
                           GError **error) {
  g_autofree double *totals = g_new0(double, counts->rows + 1);
  if (!run(rows, add_up, &(Work){recipe, counts, .totals = totals}, error))
    return NULL;
  for (gsize i = 0; i < counts->rows; i++)
    if (isnan(totals[i])) {
      g_autofree char *place = ks_dataset_locate(rows->dataset, rows->rows[i]);
      ks_data_fail(error, KS_ERROR_DATA,
                   "%s, %s: this row has a negative number, so it does not hold counts. Read the "
                   "values as measurements (--values measurements).",
                   rows->dataset->name, place);
      return NULL;
    }
  return g_steal_pointer(&totals);
}

static float get_factor(const KsRecipe *recipe, double total) {
  return recipe->counts.depth > 0 && total > 0
             ? (float)MIN(recipe->counts.depth / total, G_MAXFLOAT)
             : 1;
}

static int compare_falling(const void *a, const void *b) {
  return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

/* Empty rows have no say. */
static double find_median(const double *totals, gsize count) {
  g_autofree double *sorted = g_memdup2(totals, (count + 1) * sizeof *totals);
  qsort(sorted, count, sizeof *sorted, compare_falling);
  while (count > 0 && sorted[count - 1] == 0)
    count--;
  return count ? (sorted[(count - 1) / 2] + sorted[count / 2]) / 2 : 1;
}

typedef struct {
  double sum, squares;
} Moments;

static Moments *measure(const KsRecipe *recipe, const KsRows *train, const KsMatrix *counts,
                        const double *totals, GError **error) {
  g_autofree Moments *features = g_new0(Moments, counts->columns);
  for (gsize i = 0; i < counts->rows; i++) {
    if (!ks_progress_check_row(train->context, "Finding variable features", i, counts->rows, error))
      return NULL;
    KsRow row = ks_matrix_row(counts, i);
    double factor = get_factor(recipe, totals[i]);
    for (gsize k = 0; k < row.count; k++) {
      double value = row.values[k] > 0 ? row.values[k] * factor : 0;
      features[ks_row_column(row, k)].sum += value;
      features[ks_row_column(row, k)].squares += value * value;
    }
  }
  return g_steal_pointer(&features);
}

/* Satija et al. (2015): each feature's log(variance / mean), as a z-score among the features of
 * like mean. It is −∞ for a constant one. */
static double *rate_dispersions(const Moments *features, gsize width, double rows) {
  double *scores = g_new0(double, width), low = INFINITY, high = 0, sizes[BINS] = {0};
  g_autofree guint8 *bins = g_new0(guint8, width);
  Moments alike[BINS] = {{0, 0}};
  for (gsize k = 0; k < width; k++) {
    low = fmin(low, log1p(features[k].sum / rows));
    high = fmax(high, log1p(features[k].sum / rows));
  }
  for (gsize k = 0; k < width; k++) {
    double mean = features[k].sum / rows,
           variance = (features[k].squares - rows * mean * mean) / (rows - 1);
    scores[k] = variance > 0 && mean > 0 ? log(variance / mean) : -INFINITY;
    if (!isfinite(scores[k]))
      continue;
    bins[k] = high > low ? (guint8)fmin(BINS * (log1p(mean) - low) / (high - low), BINS - 1) : 0;
    sizes[bins[k]]++;
    alike[bins[k]].sum += scores[k];
    alike[bins[k]].squares += scores[k] * scores[k];
  }
  for (gsize k = 0; k < width; k++) {
    if (!isfinite(scores[k]))
      continue;
    double size = sizes[bins[k]], mean = alike[bins[k]].sum / size;
    double variance = size > 1 ? (alike[bins[k]].squares - size * mean * mean) / (size - 1) : 0;
    scores[k] = variance > 0 ? (scores[k] - mean) / sqrt(variance) : 1;
  }
  return scores;
}

/* Ties go to the earlier feature. One-hot features are not counts, and all stay. */
static KsDense *keep_highest(const KsRecipe *recipe, const double *scores) {
  g_autofree double *sorted = g_memdup2(scores, recipe->numbers * sizeof *scores);
  qsort(sorted, recipe->numbers, sizeof *sorted, compare_falling);
  double least = sorted[KS_VARIABLE_FEATURES - 1];
  gsize ties = 0, count = 0;
  for (gsize k = 0; k < KS_VARIABLE_FEATURES; k++)
    ties += sorted[k] == least;
  KsDense *kept = ks_dense_new(1, KS_VARIABLE_FEATURES + recipe->full_width - recipe->numbers);
  for (gsize k = 0; k < recipe->full_width; k++) {
    gboolean is_tie = k < recipe->numbers && scores[k] == least && ties > 0;
    ties -= is_tie;
    if (k >= recipe->numbers || scores[k] > least || is_tie)
      kept->values[count++] = (double)k;
  }
  return kept;
}

gboolean ks_counts_fit(KsRecipe *recipe, KsCountStep steps, const KsRows *train,
                       const KsMatrix *counts, GError **error) {
  g_autofree double *totals = find_totals(recipe, train, counts, error);
  if (!totals)
    return FALSE;
  recipe->counts.depth = steps & KS_COUNTS_DEPTH ? find_median(totals, counts->rows) : 0;
  recipe->counts.takes_log = (steps & KS_COUNTS_LOG) != 0;
  if (!(steps & KS_COUNTS_VARIABLE) || recipe->numbers <= KS_VARIABLE_FEATURES)
    return TRUE;
  g_autofree Moments *features = measure(recipe, train, counts, totals, error);
  if (!features)
    return FALSE;
  g_autofree double *scores = rate_dispersions(features, recipe->numbers, (double)counts->rows);
  recipe->counts.kept = keep_highest(recipe, scores);
  ks_recipe_name_features(recipe);
  return TRUE;
}

/* Leaves each row's count of entries where the next row's start belongs. */
static void count_kept(gsize begin, gsize end, gpointer data) {
  const Work *work = data;
  for (gsize i = begin; i < end; i++) {
    KsRow row = ks_matrix_row(work->counts, i);
    gsize kept = 0;
    for (gsize k = 0; k < row.count; k++)
      kept += work->places[ks_row_column(row, k)] >= 0;
    work->out->starts[i + 1] = kept;
  }
}

static void prepare_rows(gsize begin, gsize end, gpointer data) {
  const Work *work = data;
  KsMatrix *out = work->out;
  for (gsize i = begin; i < end; i++) {
    KsRow row = ks_matrix_row(work->counts, i);
    gsize at = out->starts ? out->starts[i] : i * out->columns;
    for (gsize k = 0; k < row.count; k++) {
      gsize feature = ks_row_column(row, k);
      if (work->places[feature] < 0)
        continue;
      if (out->starts)
        out->indices[at] = work->places[feature];
      out->values[at++] =
          feature < work->recipe->numbers
              ? ks_counts_prepare(&work->recipe->counts, work->factors[i], row.values[k])
              : row.values[k];
    }
  }
}

static gboolean make_room(const KsRows *rows, Work *work, GError **error) {
  KsMatrix *out = work->out;
  if (out->starts && !run(rows, count_kept, work, error))
    return FALSE;
  for (gsize i = 0; out->starts && i < out->rows; i++)
    out->starts[i + 1] += out->starts[i];
  if (!ks_data_check_room(rows->dataset->name, out->rows, ks_matrix_size(out), error))
    return FALSE;
  out->values = g_new(float, ks_matrix_count_entries(out) + 1);
  out->indices = out->starts ? g_new(guint32, ks_matrix_count_entries(out) + 1) : NULL;
  return TRUE;
}

KsMatrix *ks_counts_apply(const KsRecipe *recipe, const KsRows *rows, const KsMatrix *counts,
                          float **factors, GError **error) {
  g_autofree double *totals = find_totals(recipe, rows, counts, error);
  if (!totals)
    return NULL;
  *factors = g_new(float, counts->rows + 1);
  for (gsize i = 0; i < counts->rows; i++)
    (*factors)[i] = get_factor(recipe, totals[i]);
  const KsDense *kept = recipe->counts.kept;
  g_autofree gint32 *places =
      memset(g_new(gint32, counts->columns), 0xff, counts->columns * sizeof(gint32));
  for (gsize k = 0; k < recipe->width; k++)
    places[kept ? (gsize)kept->values[k] : k] = (gint32)k;
  g_autoptr(KsMatrix) out =
      ks_matrix_new_take(counts->rows, recipe->width, NULL,
                         counts->starts ? g_new0(gsize, counts->rows + 1) : NULL, NULL);
  Work work = {recipe, counts, totals, *factors, places, out};
  return make_room(rows, &work, error) && run(rows, prepare_rows, &work, error)
             ? g_steal_pointer(&out)
             : NULL;
}
