#include "datasets/preparation/split.h"

#include "datasets/options/row-ranges.h"
#include "datasets/preparation/rows.h"
#include "datasets/table/reporting.h"
#include "datasets/table/text.h"
#include "engine/core/random.h"

#include <math.h>

/* For a row's labels and its place in the sample and the split. */
#define ROW_BYTES 40

static void clear_split(gpointer data) {
  KsSplit *split = data;
  ks_shared_unref(split->dataset);
  ks_data_options_clear(&split->options);
  g_free(split->source_rows);
  g_free(split->groups);
  g_free(split->label_name);
  ks_shared_unref(split->labels);
  ks_shared_unref(split->row_labels);
  g_strfreev(split->class_names);
  g_free(split->class_sizes);
  g_free(split->class_ranks);
  g_ptr_array_unref(split->notes);
}

/* Labels are shuffled within each part, which so keeps its rows and its class sizes. */
static KsLabels *select_labels(const KsRowChoice *choice) {
  if (!choice->options->shuffle_labels)
    return ks_labels_select(choice->labels->labels, choice->rows, choice->points);
  g_autofree guint32 *donors = g_new(guint32, choice->points);
  const gsize bounds[] = {0, choice->train_points, choice->points};
  for (gsize part = 0; part < 2; part++) {
    gsize first = bounds[part], count = bounds[part + 1] - first;
    KsRandom random = ks_random_new(choice->options->seed, "shuffle labels", part);
    g_autofree guint32 *order = ks_random_permutation(&random, count);
    for (gsize i = 0; i < count; i++)
      donors[first + i] = choice->rows[first + order[i]];
  }
  return ks_labels_select(choice->labels->labels, donors, choice->points);
}

static gsize *count_classes(const KsLabels *labels) {
  gsize *sizes = g_new0(gsize, labels->class_count + 1);
  for (gsize i = 0; labels->classes && i < labels->count; i++)
    if (ks_labels_has(labels, i))
      sizes[labels->classes[i]]++;
  return sizes;
}

/* Drops the classes that have no point, and names the rest. */
static void settle_classes(KsSplit *split, KsLabels *labels, const GPtrArray *all_names) {
  g_autofree gsize *sizes = count_classes(labels);
  g_autofree gint32 *numbers = g_new0(gint32, labels->class_count + 1);
  split->class_names = g_new0(char *, labels->class_count + 1);
  split->class_ranks = g_new0(guint, labels->class_count + 1);
  split->column_classes = labels->class_count;
  gint32 kept = 0;
  for (gsize k = 0; k < labels->class_count; k++)
    if (sizes[k] > 0) {
      split->class_names[kept] = g_strdup(all_names->pdata[k]);
      split->class_ranks[kept] = k;
      numbers[k] = kept++;
    }
  labels->class_count = kept;
  for (gsize i = 0; labels->classes && i < labels->count; i++)
    if (ks_labels_has(labels, i))
      labels->classes[i] = numbers[labels->classes[i]];
}

static void summarise_labels(KsSplit *split) {
  const KsLabels *labels = split->labels;
  split->class_sizes = count_classes(labels);
  if (labels->kind == KS_LABELS_NONE)
    return;
  KsRange range = {INFINITY, -INFINITY};
  for (gsize i = 0; i < labels->count; i++) {
    if (!ks_labels_has(labels, i))
      split->unlabelled++;
    else if (labels->numbers)
      range =
          (KsRange){MIN(range.minimum, labels->numbers[i]), MAX(range.maximum, labels->numbers[i])};
  }
  if (range.minimum <= range.maximum)
    split->label_range = range;
  if (split->unlabelled > 0)
    ks_notes_add(split->notes, "%zu %s no label.", split->unlabelled,
                 split->unlabelled == 1 ? "row has" : "rows have");
}

static gboolean choose_rows(KsSplit *split, KsRowChoice *choice, GError **error) {
  gboolean chosen = ks_rows_choose(choice, error);
  split->source_rows = choice->rows;
  if (!chosen)
    return FALSE;
  g_autoptr(KsLabels) whole = select_labels(choice);
  settle_classes(split, whole, choice->labels->class_names);
  split->whole_points = whole->count;
  split->labels = ks_rows_narrow(choice, whole, split->notes, error);
  split->points = choice->points;
  split->train_points = choice->train_points;
  return split->labels != NULL;
}

KsSplit *ks_split_new(const KsDataset *dataset, const KsDataOptions *options, const guint32 *groups,
                      GError **error) {
  g_autoptr(KsSplit) split = ks_shared_new(sizeof *split, clear_split);
  split->dataset = ks_shared_ref(dataset);
  ks_data_options_copy(&split->options, options);
  split->notes = ks_notes_new();
  for (guint i = 0; i < dataset->notes->len; i++)
    ks_notes_add_copy(split->notes, dataset->notes->pdata[i], NULL);
  g_auto(KsRowLabels) labels = {0};
  if (!ks_data_check_room(dataset->name, dataset->rows, dataset->rows * ROW_BYTES, error) ||
      !ks_row_labels_read(dataset, options, split->notes, &labels, error) ||
      !choose_rows(split, &(KsRowChoice){dataset, options, &labels, .groups = groups}, error))
    return NULL;
  split->label = labels.column;
  split->label_name = labels.column ? g_strdup(labels.column->name) : NULL;
  split->read_label = labels.read_column;
  split->row_labels = ks_shared_ref(labels.as_read);
  split->groups = g_memdup2(groups, dataset->rows * sizeof *groups);
  summarise_labels(split);
  return g_steal_pointer(&split);
}

char *ks_split_format_label(const KsSplit *split, gsize point) {
  const KsLabels *labels = split->labels;
  if (!ks_labels_has(labels, point))
    return NULL;
  return labels->classes ? g_strdup(split->class_names[labels->classes[point]])
                         : ks_number_format(labels->numbers[point]);
}

guint32 *ks_split_order_points(const KsSplit *split) {
  const guint32 *rows = split->source_rows;
  guint32 *points = g_new0(guint32, split->points);
  for (gsize i = 0, train = 0, test = split->train_points; i < split->points; i++)
    points[i] = test == split->points || (train < split->train_points && rows[train] < rows[test])
                    ? train++
                    : test++;
  return points;
}

char *ks_split_format_rows(const KsSplit *split, const guint8 *points) {
  g_autofree guint8 *flags = g_new0(guint8, split->dataset->rows);
  for (gsize point = 0; point < split->points; point++)
    flags[split->source_rows[point]] = points[point];
  return ks_row_ranges_format(flags, split->dataset->rows);
}

static guint8 *flag_points(const KsSplit *split, const guint8 *rows) {
  guint8 *points = g_new(guint8, split->points);
  for (gsize point = 0; point < split->points; point++)
    points[point] = rows[split->source_rows[point]];
  return points;
}

guint8 *ks_split_parse_rows(const KsSplit *split, const char *text) {
  g_autofree guint8 *rows = g_new0(guint8, split->dataset->rows);
  return ks_row_ranges_parse(text, rows, split->dataset->rows) ? flag_points(split, rows) : NULL;
}

guint8 *ks_split_run_filter(const KsSplit *split, const char *text, KsFilterPlace *place,
                            GError **error) {
  g_autofree guint8 *rows = ks_filter_run(split->dataset, text, place, error);
  return rows ? flag_points(split, rows) : NULL;
}
