#include "datasets/groups/markers.h"

#include "datasets/groups/features.h"
#include "datasets/recipes/inputs.h"
#include "datasets/writers/csv.h"
#include "engine/core/fairness.h"
#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/groups/rank-sum.h"
#include "engine/routines/neighbours/graph.h"

#include <math.h>
#include <stdlib.h>

/* A chunk gathers about so many values, from at most a cache line of each row. */
#define CHUNK_VALUES (1 << 20)
#define MOST_CHUNK_FEATURES 16
/* Of a feature's offset: what is left of a zero after scaling in single precision. */
#define ZERO_TOLERANCE 1e-5

/* One feature's values, by group. Zeros are not listed. */
typedef struct {
  guint64 *entries;
  gsize count;
  double *sums;   /* In the data's own units. */
  gsize *nonzero; /* Likewise. */
} Tally;

typedef struct {
  KsMarkers *markers;
  const KsLabels *labels;
  gsize listed, width;
  gsize *sizes;
  KsUnits units;
  const KsMatrix *by_feature; /* The transpose of sparse rows, or NULL. */
} Work;

static Tally new_tally(const Work *work, gsize room) {
  gsize groups = work->labels->class_count;
  return (Tally){g_new(guint64, room + 1), 0, g_new0(double, groups), g_new0(gsize, groups)};
}

/* Frees the tally. */
static void finish(const Work *work, gsize feature, Tally tally, const gsize *sizes) {
  gsize groups = work->labels->class_count;
  g_autofree guint64 *spare = g_new(guint64, tally.count + 1);
  g_autofree KsRankSum *ranks = g_new(KsRankSum, groups);
  ks_rank_sums(tally.entries, spare, tally.count, sizes, groups, ranks);
  double rows = 0, sum = 0, nonzero = 0;
  for (gsize group = 0; group < groups; group++) {
    rows += (double)sizes[group];
    sum += tally.sums[group];
    nonzero += (double)tally.nonzero[group];
  }
  for (gsize group = 0; group < work->listed; group++) {
    double own = (double)sizes[group], own_nonzero = (double)tally.nonzero[group];
    work->markers->rows[group * work->width + feature] = (KsMarkerRow){
        (guint32)group,
        (guint32)feature,
        ranks[group].auc,
        ranks[group].p_value,
        {tally.sums[group] / own, (sum - tally.sums[group]) / (rows - own)},
        {(float)(own_nonzero / own), (float)((nonzero - own_nonzero) / (rows - own))}};
  }
  g_free(tally.entries);
  g_free(tally.sums);
  g_free(tally.nonzero);
}

static inline void add_feature(const Work *work, Tally *tally, gsize feature, float stored,
                               gint32 group) {
  double offset = work->units.offsets[feature],
         value = stored * work->units.scales[feature] + offset;
  gboolean is_nonzero = fabs(value) > ZERO_TOLERANCE * fabs(offset);
  tally->entries[tally->count] = ks_rank_entry(stored, group);
  tally->count += stored != 0;
  tally->sums[group] += is_nonzero ? value : 0;
  tally->nonzero[group] += is_nonzero;
}

static void measure_dense(gsize begin, gsize end, gpointer data) {
  const Work *work = data;
  Tally tallies[MOST_CHUNK_FEATURES] = {0};
  for (gsize k = begin; k < end; k++)
    tallies[k - begin] = new_tally(work, work->labels->count);
  for (gsize point = 0; point < work->labels->count; point++) {
    gint32 group = work->labels->classes[point];
    const float *values =
        ks_problem_row(ks_prepared_get_named(work->markers->prepared), point).values;
    for (gsize k = begin; group != KS_UNLABELLED && k < end; k++)
      add_feature(work, &tallies[k - begin], k, values[k], group);
  }
  for (gsize k = begin; k < end; k++)
    finish(work, k, tallies[k - begin], work->sizes);
}

static void measure_sparse(gsize begin, gsize end, gpointer data) {
  const Work *work = data;
  for (gsize k = begin; k < end; k++) {
    KsRow column = ks_matrix_row(work->by_feature, k);
    Tally tally = new_tally(work, column.count);
    for (gsize i = 0; i < column.count; i++)
      if (ks_labels_has(work->labels, ks_row_column(column, i)))
        add_feature(work, &tally, k, column.values[i],
                    work->labels->classes[ks_row_column(column, i)]);
    finish(work, k, tally, work->sizes);
  }
}

/* A table's own numbers, for in the features a missing one has been filled in. */
static void measure_column(const Work *work, gsize feature, const KsRecipeColumn *use,
                           const double *numbers) {
  g_autofree gsize *sizes = g_new0(gsize, work->labels->class_count);
  Tally tally = new_tally(work, work->labels->count);
  for (gsize point = 0; point < work->labels->count; point++) {
    gint32 group = work->labels->classes[point];
    double value = numbers[work->markers->prepared->table_rows[point]];
    if (group == KS_UNLABELLED || isnan(value))
      continue;
    float stored = (float)((value - use->centre) / use->unit);
    if (stored != 0)
      tally.entries[tally.count++] = ks_rank_entry(stored, group);
    sizes[group]++;
    tally.sums[group] += value;
    tally.nonzero[group] += value != 0;
  }
  finish(work, feature, tally, sizes);
}

static gboolean measure_columns(KsContext *context, const Work *work) {
  const KsPrepared *prepared = work->markers->prepared;
  const KsRecipe *recipe = prepared->recipe;
  g_auto(KsInputs) inputs = {0};
  if (recipe->counts.applies || !ks_recipe_count_columns(recipe, KS_USE_EXACT))
    return TRUE;
  if (!ks_inputs_find(recipe, prepared->table, &inputs, &context->error))
    return FALSE;
  gsize first = recipe->words ? recipe->word_weights->columns : recipe->nameless;
  g_autofree double *numbers = g_new(double, prepared->table->rows);
  for (guint k = 0; k < recipe->columns->len; k++) {
    const KsRecipeColumn *use = ks_recipe_get_column(recipe, k);
    if (use->use != KS_USE_EXACT)
      continue;
    if (!ks_context_check(context))
      return FALSE;
    ks_inputs_read_numbers(prepared->table, inputs.columns->pdata[k], use, numbers);
    measure_column(work, first + k, use, numbers);
  }
  return TRUE;
}

static gboolean measure(KsContext *context, Work *work) {
  const KsProblem *problem = ks_prepared_get_named(work->markers->prepared);
  if (!ks_matrix_is_sparse(problem->train))
    return ks_parallel_for(context, work->width,
                           CLAMP(CHUNK_VALUES / (work->labels->count + 1), 1, MOST_CHUNK_FEATURES),
                           measure_dense, work);
  g_autoptr(KsMatrix) rows = ks_problem_get_all_rows(context, problem);
  g_autoptr(KsMatrix) by_feature = rows ? ks_graph_transpose(rows) : NULL;
  work->by_feature = by_feature;
  gboolean measured =
      rows && ks_parallel_for(context, work->width, MOST_CHUNK_FEATURES, measure_sparse, work);
  work->by_feature = NULL;
  return measured;
}

static int compare_rows(const void *first, const void *second) {
  const KsMarkerRow *a = first, *b = second;
  double x = isnan(a->auc) ? -1 : a->auc, y = isnan(b->auc) ? -1 : b->auc;
  if (x != y)
    return x > y ? -1 : 1;
  return (a->feature > b->feature) - (a->feature < b->feature);
}

/* Drops the groups that have no row. */
static void rank_rows(const Work *work) {
  KsMarkers *markers = work->markers;
  for (gsize group = 0; group < work->listed; group++) {
    if (work->sizes[group] == 0)
      continue;
    KsMarkerRow *rows = markers->rows + markers->count;
    memmove(rows, markers->rows + group * work->width, work->width * sizeof *rows);
    qsort(rows, work->width, sizeof *rows, compare_rows);
    markers->count += work->width;
  }
}

static void clear_markers(gpointer data) {
  KsMarkers *markers = data;
  ks_shared_unref(markers->prepared);
  ks_comparison_clear(&markers->comparison);
  g_free(markers->rows);
}

KsMarkers *ks_markers_find(KsContext *context, const KsPrepared *given,
                           const KsComparison *comparison) {
  if (given->problem->shape.only_distances) {
    ks_context_fail(context, KS_ERROR_DATA,
                    "Markers need features, and the data is only distances between rows");
    return NULL;
  }
  g_autoptr(KsPrepared) prepared = ks_prepared_get_every_feature(context, given);
  if (!prepared)
    return NULL;
  const KsLabels *labels = comparison->labels;
  gsize listed = g_strv_length(comparison->names), width = prepared->recipe->width;
  if (!ks_labels_vary(labels)) {
    ks_context_fail(context, KS_ERROR_DATA, "Markers need two groups of rows to compare");
    return NULL;
  }
  if (!ks_memory_check((double)(listed * width * sizeof(KsMarkerRow)), ks_memory_get_available(),
                       &context->error, "Markers for %zu groups", listed))
    return NULL;
  g_autoptr(KsMarkers) markers = ks_shared_new(sizeof *markers, clear_markers);
  *markers =
      (KsMarkers){ks_shared_ref(prepared),
                  {ks_shared_ref(labels), g_strdupv(comparison->names), comparison->has_p_values},
                  0,
                  g_new(KsMarkerRow, listed * width)};
  g_autofree gsize *sizes = g_new0(gsize, labels->class_count);
  for (gsize point = 0; point < labels->count; point++)
    if (ks_labels_has(labels, point))
      sizes[labels->classes[point]]++;
  g_auto(KsUnits) units = ks_units_new(prepared->recipe);
  Work work = {markers, labels, listed, width, sizes, units, NULL};
  if (!measure(context, &work) || !measure_columns(context, &work))
    return NULL;
  rank_rows(&work);
  return g_steal_pointer(&markers);
}

GString *ks_markers_format_csv(const KsMarkers *markers, gsize top) {
  GString *csv = g_string_new("group,feature,auc,mean,mean_others,nonzero,nonzero_others,");
  if (markers->comparison.has_p_values)
    ks_csv_add_text(csv, "p_value");
  ks_csv_end_row(csv);
  for (gsize i = 0; i < markers->count; i++) {
    const KsMarkerRow *row = &markers->rows[i];
    if (top && i % markers->prepared->recipe->width >= top)
      continue;
    g_autofree char *feature = ks_feature_get_name(markers->prepared, row->feature);
    ks_csv_add_text(csv, markers->comparison.names[row->group]);
    ks_csv_add_text(csv, feature);
    ks_csv_add_rounded(csv, row->auc, "%.10g");
    for (int side = 0; side < 2; side++)
      ks_csv_add_rounded(csv, row->means[side], "%.7g");
    for (int side = 0; side < 2; side++)
      ks_csv_add_rounded(csv, row->nonzero[side], "%.6g");
    if (markers->comparison.has_p_values)
      ks_csv_add_rounded(csv, row->p_value, "%.4g");
    ks_csv_end_row(csv);
  }
  return csv;
}
