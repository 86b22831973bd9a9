#include "datasets/checks/checks.h"
#include "datasets/checks/split.h"
#include "datasets/options/remedy.h"
#include "datasets/preparation/steps.h"
#include "datasets/table/text.h"
#include "engine/core/random.h"

#include <math.h>

/* For a row's labels and its place in the sample and the split. */
#define ROW_BYTES 40

static void clear_prepared(gpointer data) {
  KsPrepared *prepared = data;
  ks_shared_unref(prepared->dataset);
  ks_data_options_clear(&prepared->options);
  ks_shared_unref(prepared->problem);
  g_free(prepared->source_rows);
  g_free(prepared->label_name);
  g_strfreev(prepared->class_names);
  g_free(prepared->class_sizes);
  g_strfreev(prepared->feature_names);
  g_free(prepared->used_columns);
  g_clear_pointer(&prepared->findings, g_ptr_array_unref);
  g_strfreev(prepared->notes);
}

static void clear_preparation(KsPreparation *preparation) {
  ks_shared_unref(preparation->prepared);
  g_ptr_array_unref(preparation->notes);
  ks_shared_unref(preparation->row_labels);
  g_ptr_array_unref(preparation->class_names);
  ks_shared_unref(preparation->train);
  ks_shared_unref(preparation->test);
  g_ptr_array_unref(preparation->number_columns);
  ks_shared_unref(preparation->numbers[0]);
  ks_shared_unref(preparation->numbers[1]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsPreparation, clear_preparation)

/* Labels are shuffled within each split, which so keeps its rows and its class sizes. */
static KsLabels *select_labels(const KsPreparation *preparation) {
  const guint32 *rows = preparation->prepared->source_rows;
  if (!preparation->options->shuffle_labels)
    return ks_labels_select(preparation->row_labels, rows, preparation->points);
  g_autofree guint32 *donors = g_new(guint32, preparation->points);
  const gsize bounds[] = {0, preparation->train_points, preparation->points};
  for (gsize part = 0; part < 2; part++) {
    gsize first = bounds[part], count = bounds[part + 1] - first;
    KsRandom random = ks_random_new(preparation->options->seed, "shuffle labels", part);
    g_autofree guint32 *order = ks_random_permutation(&random, count);
    for (gsize i = 0; i < count; i++)
      donors[first + i] = rows[first + order[i]];
  }
  return ks_labels_select(preparation->row_labels, donors, preparation->points);
}

static void count_classes(KsPrepared *prepared, const KsLabels *labels) {
  g_free(prepared->class_sizes);
  prepared->class_sizes = g_new0(gsize, labels->class_count + 1);
  for (gsize i = 0; labels->classes && i < labels->count; i++)
    if (ks_labels_has(labels, i))
      prepared->class_sizes[labels->classes[i]]++;
}

/* Drops the classes that have no point left, and names the rest. */
static void settle_classes(const KsPreparation *preparation, KsLabels *labels) {
  KsPrepared *prepared = preparation->prepared;
  count_classes(prepared, labels);
  g_autofree gint32 *numbers = g_new0(gint32, labels->class_count + 1);
  prepared->class_names = g_new0(char *, labels->class_count + 1);
  gint32 kept = 0;
  for (gsize k = 0; k < labels->class_count; k++)
    if (prepared->class_sizes[k] > 0) {
      prepared->class_names[kept] = g_strdup(preparation->class_names->pdata[k]);
      numbers[k] = kept++;
    }
  labels->class_count = kept;
  for (gsize i = 0; labels->classes && i < labels->count; i++)
    if (ks_labels_has(labels, i))
      labels->classes[i] = numbers[labels->classes[i]];
}

static void summarise_labels(const KsPreparation *preparation, const KsLabels *labels) {
  KsPrepared *prepared = preparation->prepared;
  if (labels->kind == KS_LABELS_NONE)
    return;
  KsRange range = {INFINITY, -INFINITY};
  for (gsize i = 0; i < labels->count; i++) {
    if (!ks_labels_has(labels, i))
      prepared->unlabelled++;
    else if (labels->numbers)
      range =
          (KsRange){MIN(range.minimum, labels->numbers[i]), MAX(range.maximum, labels->numbers[i])};
  }
  if (range.minimum <= range.maximum)
    prepared->label_range = range;
  if (prepared->unlabelled > 0)
    ks_notes_add(preparation->notes, "%zu %s no label.", prepared->unlabelled,
                 prepared->unlabelled == 1 ? "row has" : "rows have");
}

/* A note from loading may not hold for the label, the features or the split that are now chosen. */
static gboolean still_holds(const KsPreparation *preparation, GHashTable *used,
                            const KsNote *note) {
  const KsPrepared *prepared = preparation->prepared;
  const KsDataOptions *options = preparation->options;
  gboolean is_label = note->subject && g_strcmp0(note->subject, prepared->label_name) == 0;
  const KsColumn *feature = note->subject ? g_hash_table_lookup(used, note->subject) : NULL;
  if (g_strcmp0(note->kind->option, "keep") == 0)
    return !is_label && (!feature || feature->constant);
  if (note->kind == &ks_note_given_split)
    return options->holdout != KS_HOLDOUT_GIVEN;
  if (g_strcmp0(note->kind->option, "scale") == 0)
    return options->scale == KS_SCALE_DEFAULT;
  return !(is_label && prepared->problem->labels->classes && ks_note_concerns_numbers(note));
}

static void settle_notes(const KsPreparation *preparation) {
  KsPrepared *prepared = preparation->prepared;
  const GPtrArray *columns = prepared->dataset->columns;
  g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < columns->len; i++)
    if (prepared->used_columns[i])
      g_hash_table_insert(used, ((KsColumn *)columns->pdata[i])->name, columns->pdata[i]);
  g_autoptr(GPtrArray) holding = g_ptr_array_new();
  for (guint i = 0; i < preparation->notes->len; i++)
    if (still_holds(preparation, used, preparation->notes->pdata[i]))
      g_ptr_array_add(holding, preparation->notes->pdata[i]);
  prepared->findings = ks_notes_fold(holding);
  prepared->notes = g_new0(char *, prepared->findings->len + 1);
  for (guint i = 0; i < prepared->findings->len; i++)
    prepared->notes[i] = ks_note_word_with_flag(prepared->findings->pdata[i]);
}

static KsPrepared *prepare(const KsDataset *dataset, const KsDataOptions *options,
                           const guint32 *groups, const KsMonitor *monitor, GError **error) {
  KsPrepared *prepared = ks_shared_new(sizeof *prepared, clear_prepared);
  prepared->dataset = ks_shared_ref(dataset);
  ks_data_options_copy(&prepared->options, options);
  prepared->scale = options->scale == KS_SCALE_DEFAULT ? dataset->default_scale : options->scale;
  g_auto(KsPreparation) preparation = {dataset,
                                       options,
                                       monitor,
                                       prepared,
                                       .notes = ks_notes_new(),
                                       .number_columns = g_ptr_array_new(),
                                       .class_names = g_ptr_array_new_with_free_func(g_free),
                                       .groups = groups};
  for (guint i = 0; i < dataset->notes->len; i++)
    ks_notes_add_copy(preparation.notes, dataset->notes->pdata[i], NULL);

  if (!ks_monitor_check(monitor, "Preparing", -1, error) ||
      !ks_data_check_room(dataset->name, dataset->rows, dataset->rows * ROW_BYTES, error) ||
      !ks_prepare_labels(&preparation, error) || !ks_prepare_rows(&preparation, error))
    return NULL;
  ks_prepare_columns(&preparation);
  g_autoptr(KsLabels) whole = select_labels(&preparation);
  settle_classes(&preparation, whole);
  prepared->whole_points = whole->count;
  g_autoptr(KsLabels) labels = ks_prepare_subset(&preparation, whole, error);
  if (!labels || !(dataset->words ? ks_prepare_words : ks_prepare_features)(&preparation, error) ||
      !ks_prepare_numbers(&preparation, error) || !ks_prepare_added_features(&preparation, error) ||
      !ks_prepare_scale(&preparation, error))
    return NULL;

  count_classes(prepared, labels);
  summarise_labels(&preparation, labels);
  prepared->problem = ks_problem_new(preparation.train, preparation.test, labels, options->seed);
  ks_prepared_note_leaks(prepared, preparation.notes);
  settle_notes(&preparation);
  return g_steal_pointer(&preparation.prepared);
}

KsPrepared *ks_prepare(const KsDataset *dataset, const KsDataOptions *wanted,
                       const KsMonitor *monitor, GError **error) {
  KsDataOptions settled = *wanted;
  const KsDataOptions *options = &settled;
  if (settled.prefers_given_split && dataset->given_split && dataset->reading.format)
    settled.holdout = KS_HOLDOUT_GIVEN;
  settled.prefers_given_split = FALSE;
  if (dataset->test_rows > 0 && settled.holdout == KS_HOLDOUT_GIVEN)
    settled.holdout = 0;
  if (dataset->test_rows > 0 || options->holdout <= 0)
    return prepare(dataset, options, NULL, monitor, error);
  /* Which rows are copies is known only once they are features. --rows must not move the split. */
  KsDataOptions whole = *options;
  whole.rows = NULL;
  g_autoptr(KsPrepared) first = prepare(dataset, &whole, NULL, monitor, error);
  if (!first)
    return NULL;
  g_autofree guint32 *groups = ks_prepared_group_leaks(first);
  if (!groups && !options->rows)
    return g_steal_pointer(&first);
  g_clear_pointer(&first, ks_shared_unref);
  return prepare(dataset, options, groups, monitor, error);
}

char *ks_prepared_format_label(const KsPrepared *prepared, gsize point) {
  const KsLabels *labels = prepared->problem->labels;
  if (!ks_labels_has(labels, point))
    return NULL;
  return labels->classes ? g_strdup(prepared->class_names[labels->classes[point]])
                         : ks_number_format(labels->numbers[point]);
}

char *ks_prepared_describe(const KsPrepared *prepared) {
  const KsLabels *labels = prepared->problem->labels;
  g_autofree char *rows = ks_count_format(labels->count);
  g_autofree char *features = ks_count_format(prepared->problem->train->columns);
  gsize classes = 0;
  for (gsize k = 0; k < labels->class_count; k++)
    classes += prepared->class_sizes[k] > 0;
  if (labels->kind == KS_LABELS_CLASS)
    return g_strdup_printf("%s × %s · %zu %s", rows, features, classes,
                           classes == 1 ? "class" : "classes");
  return g_strdup_printf("%s × %s · %s", rows, features,
                         labels->kind == KS_LABELS_NUMBER ? "numeric target" : "no labels");
}
