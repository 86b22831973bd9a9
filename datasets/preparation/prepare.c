#include "datasets/preparation/prepare.h"

#include "datasets/checks/checks.h"
#include "datasets/checks/split.h"
#include "datasets/edits/binding.h"
#include "datasets/loading/row-matching.h"
#include "datasets/options/remedy.h"
#include "datasets/preparation/columns.h"
#include "datasets/preparation/features.h"
#include "datasets/preparation/leaks.h"
#include "datasets/table/local-numbers.h"
#include "datasets/table/reporting.h"
#include "datasets/table/text.h"
#include "engine/core/cache.h"

static void clear_prepared(gpointer data) {
  KsPrepared *prepared = data;
  if (prepared->choice.file)
    g_free(prepared->table_rows);
  ks_shared_unref(prepared->split);
  ks_shared_unref(prepared->table);
  g_free(prepared->used_columns);
  ks_shared_unref(prepared->recipe);
  ks_shared_unref(prepared->reduction);
  ks_shared_unref(prepared->depth_factors);
  ks_shared_unref(prepared->problem);
  g_clear_pointer(&prepared->findings, g_ptr_array_unref);
  g_strfreev(prepared->notes);
  g_clear_pointer(&prepared->recipe_notes, g_ptr_array_unref);
}

/* A note from loading may not hold for the label, the features or the split that are now chosen. */
static gboolean still_holds(const KsSplit *split, GHashTable *used, const KsNote *note) {
  gboolean is_label = note->subject && g_strcmp0(note->subject, split->label_name) == 0;
  const KsColumn *feature = note->subject ? g_hash_table_lookup(used, note->subject) : NULL;
  if (g_strcmp0(note->kind->option, "keep") == 0)
    return !is_label && (!feature || feature->constant);
  if (note->kind == &ks_note_given_split)
    return split->options.holdout != KS_HOLDOUT_GIVEN;
  if (g_strcmp0(note->kind->option, "reduce") == 0)
    return split->options.reduce == 0;
  if (g_strcmp0(note->kind->option, "scale") == 0)
    return split->options.scale == KS_SCALE_DEFAULT;
  return !(is_label && split->labels->classes && ks_note_concerns_numbers(note));
}

static void settle_notes(KsPrepared *prepared, const GPtrArray *notes) {
  const GPtrArray *columns = prepared->table->columns;
  g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < columns->len; i++)
    if (prepared->used_columns[i])
      g_hash_table_insert(used, ((KsColumn *)columns->pdata[i])->name, columns->pdata[i]);
  g_autoptr(GPtrArray) holding = g_ptr_array_new();
  for (guint i = 0; i < notes->len; i++)
    if (still_holds(prepared->split, used, notes->pdata[i]))
      g_ptr_array_add(holding, notes->pdata[i]);
  prepared->findings = ks_notes_fold(holding);
  prepared->notes = g_new0(char *, prepared->findings->len + 1);
  /* The remedies are options of the study, and would not reach a panel's own features. */
  for (guint i = 0; i < prepared->findings->len; i++) {
    const KsNote *note = prepared->findings->pdata[i];
    prepared->notes[i] = ks_feature_choice_is_own(prepared->choice) ? g_strdup(note->text)
                                                                    : ks_note_word_with_flag(note);
  }
}

static GPtrArray *copy_notes(GPtrArray *to, const GPtrArray *from) {
  for (guint i = 0; i < from->len; i++)
    ks_notes_add_copy(to, from->pdata[i], NULL);
  return to;
}

static void finish_notes(KsPrepared *prepared, GPtrArray *notes) {
  ks_leaks_note(prepared->split, prepared->problem, copy_notes(notes, prepared->recipe_notes));
  settle_notes(prepared, notes);
}

static gboolean take_table(KsPrepared *prepared, GPtrArray *notes, KsContext *context,
                           GError **error) {
  const KsSplit *split = prepared->split;
  if (!prepared->choice.file) {
    prepared->table = ks_shared_ref(split->dataset);
    prepared->table_rows = split->source_rows;
    return TRUE;
  }
  KsMatchedFile file = {0};
  gboolean read = ks_matched_file_read(prepared->choice.file, split, FALSE, context, &file, error);
  prepared->table = file.table;
  prepared->table_rows = file.rows;
  g_autofree char *how = read ? ks_matched_file_describe(&file) : NULL;
  if (how)
    ks_notes_add(notes, "%s: %s", file.table->name, how);
  return read;
}

static KsPrepared *prepare_features(const KsSplit *split, KsFeatureChoice choice, GPtrArray *notes,
                                    KsContext *context, GError **error) {
  g_autoptr(KsPrepared) prepared = ks_shared_new(sizeof *prepared, clear_prepared);
  prepared->split = ks_shared_ref(split);
  prepared->choice = choice;
  if (!take_table(prepared, notes, context, error))
    return NULL;
  prepared->used_columns =
      ks_columns_choose(split, prepared->table, prepared->table_rows, choice.columns, notes, error);
  if (!prepared->used_columns || !ks_prepared_make_features(prepared, FALSE, context, error))
    return NULL;
  finish_notes(prepared, notes);
  return g_steal_pointer(&prepared);
}

KsPrepared *ks_prepare_own_features(const KsSplit *split, KsFeatureChoice choice,
                                    KsContext *context, GError **error) {
  g_autoptr(GPtrArray) notes = ks_notes_new();
  return prepare_features(split, choice, notes, context, error);
}

typedef struct {
  const KsSplit *split;
  KsFeatureChoice choice;
} OwnRequest;

static gpointer build_own(KsContext *context, gconstpointer data, gsize *bytes) {
  const OwnRequest *request = data;
  KsPrepared *own =
      ks_prepare_own_features(request->split, request->choice, context, &context->error);
  *bytes = own ? ks_matrix_size(own->problem->train) + ks_matrix_size(own->problem->test) : 0;
  return own;
}

KsPrepared *ks_prepared_get_for_panel(KsContext *context, const KsPrepared *prepared,
                                      KsFeatureChoice choice) {
  static const KsStage stage = {"Preparing features", build_own};
  if (!ks_feature_choice_is_own(choice))
    return ks_shared_ref(prepared);
  return ks_stage_get(context, &stage, &(OwnRequest){prepared->split, choice}, "%u %p %p %d",
                      prepared->split->labels->id, (gconstpointer)choice.file,
                      (gconstpointer)choice.columns, choice.scale);
}

static gpointer build_every_feature(KsContext *context, gconstpointer data, gsize *bytes) {
  const KsPrepared *narrow = data;
  g_autoptr(KsPrepared) wide = ks_shared_new(sizeof *wide, clear_prepared);
  wide->split = ks_shared_ref(narrow->split);
  wide->table = ks_shared_ref(narrow->table);
  wide->table_rows = narrow->split->source_rows;
  wide->used_columns = g_memdup2(narrow->used_columns, narrow->table->columns->len + 1);
  if (!ks_prepared_make_features(wide, TRUE, context, &context->error))
    return NULL;
  *bytes = ks_matrix_size(wide->problem->train) + ks_matrix_size(wide->problem->test);
  return g_steal_pointer(&wide);
}

KsPrepared *ks_prepared_get_every_feature(KsContext *context, const KsPrepared *prepared) {
  static const KsStage stage = {"Preparing every feature", build_every_feature};
  if (!prepared->recipe->counts.kept || ks_feature_choice_is_own(prepared->choice))
    return ks_shared_ref(prepared);
  return ks_stage_get(context, &stage, prepared, "%u %u", prepared->problem->train->id,
                      prepared->split->labels->id);
}

static KsPrepared *prepare(const KsDataset *dataset, const KsDataOptions *options,
                           const guint32 *groups, KsContext *context, GError **error) {
  if (!ks_progress_check(context, "Preparing", -1, error))
    return NULL;
  g_autoptr(KsSplit) split = ks_split_new(dataset, options, groups, error);
  if (!split)
    return NULL;
  g_autoptr(GPtrArray) notes = copy_notes(ks_notes_new(), split->notes);
  return prepare_features(split, (KsFeatureChoice){0}, notes, context, error);
}

KsPrepared *ks_prepare(const KsDataset *loaded, const KsDataOptions *wanted, KsContext *context,
                       GError **error) {
  g_autoptr(KsDataset) dataset = ks_dataset_add_edits(ks_dataset_get_loaded(loaded), wanted->edits);
  KsDataOptions settled = *wanted;
  const KsDataOptions *options = &settled;
  if (settled.prefers_given_split && dataset->given_split && dataset->reading.format)
    settled.holdout = KS_HOLDOUT_GIVEN;
  settled.prefers_given_split = FALSE;
  if (dataset->test_rows > 0 && settled.holdout == KS_HOLDOUT_GIVEN)
    settled.holdout = 0;
  if (dataset->test_rows > 0 || options->holdout <= 0)
    return prepare(dataset, options, NULL, context, error);
  /* Which rows are copies is known only once they are features. --rows must not move the split. */
  KsDataOptions whole = *options;
  whole.rows = NULL;
  g_autoptr(KsPrepared) first = prepare(dataset, &whole, NULL, context, error);
  if (!first)
    return NULL;
  g_autofree guint32 *groups = ks_leaks_group(first->split, first->problem);
  if (!groups && !options->rows)
    return g_steal_pointer(&first);
  g_clear_pointer(&first, ks_shared_unref);
  return prepare(dataset, options, groups, context, error);
}

/* Which rows are copies is known only of the rows that were prepared. */
static gboolean may_keep_features(const KsSplit *old, const KsDataOptions *options) {
  KsDataOptions alike = *options;
  alike.edits = old->options.edits;
  alike.label = old->options.label;
  alike.label_kind = old->options.label_kind;
  return ks_data_options_equal(&alike, &old->options) &&
         !(old->groups && (options->where || options->classes));
}

static gboolean have_same_points(const KsSplit *a, const KsSplit *b) {
  return a->points == b->points && a->train_points == b->train_points &&
         memcmp(a->source_rows, b->source_rows, a->points * sizeof *a->source_rows) == 0;
}

KsPrepared *ks_prepare_again(const KsPrepared *old, const KsDataOptions *options,
                             KsContext *context, GError **error) {
  const KsDataset *loaded = ks_dataset_get_loaded(old->split->dataset);
  if (!may_keep_features(old->split, options))
    return ks_prepare(loaded, options, context, error);
  g_autoptr(KsPrepared) prepared = ks_shared_new(sizeof *prepared, clear_prepared);
  prepared->table = ks_dataset_add_edits(loaded, options->edits);
  KsSplit *split = prepared->split =
      ks_split_new(prepared->table, options, old->split->groups, error);
  if (!split)
    return NULL;
  prepared->table_rows = split->source_rows;
  g_autoptr(GPtrArray) notes = copy_notes(ks_notes_new(), split->notes);
  prepared->used_columns =
      ks_columns_choose(split, prepared->table, split->source_rows, NULL, notes, NULL);
  if (!have_same_points(split, old->split) || !prepared->used_columns ||
      memcmp(prepared->used_columns, old->used_columns, loaded->columns->len) != 0)
    return ks_prepare(loaded, options, context, error);
  gboolean same_labels = ks_labels_equal(split->labels, old->split->labels);
  if (same_labels)
    KS_SHARED_SET(split->labels, old->split->labels);
  prepared->recipe = ks_shared_ref(old->recipe);
  prepared->reduction = ks_shared_ref(old->reduction);
  prepared->depth_factors = ks_shared_ref(old->depth_factors);
  prepared->recipe_notes = g_ptr_array_ref(old->recipe_notes);
  prepared->problem =
      same_labels ? ks_shared_ref(old->problem) : ks_problem_relabel(old->problem, split->labels);
  finish_notes(prepared, notes);
  return g_steal_pointer(&prepared);
}

gsize ks_prepared_count_features(const KsPrepared *prepared) {
  const KsMatrix *distances = prepared->problem->train->distances;
  return distances ? distances->columns : prepared->recipe->full_width;
}

char *ks_prepared_describe(const KsPrepared *prepared) {
  const KsLabels *labels = prepared->problem->labels;
  g_autofree char *rows = ks_count_format(labels->count);
  g_autofree char *features = ks_count_format(ks_prepared_count_features(prepared));
  g_autofree char *size =
      prepared->problem->shape.only_distances
          ? g_strdup_printf(
                "%s among %s rows",
                prepared->table->values == KS_VALUES_DISTANCES ? "Distances" : "Similarities", rows)
          : g_strdup_printf("%s × %s", rows, features);
  gsize classes = 0;
  for (gsize k = 0; k < labels->class_count; k++)
    classes += prepared->split->class_sizes[k] > 0;
  if (labels->kind == KS_LABELS_CLASS)
    return g_strdup_printf("%s · %zu %s", size, classes, classes == 1 ? "class" : "classes");
  return g_strdup_printf("%s · %s", size,
                         labels->kind == KS_LABELS_NUMBER ? "numeric target" : "no labels");
}

GStrv ks_prepared_describe_steps(const KsPrepared *prepared) {
  const KsCountSteps *counts = &prepared->recipe->counts;
  g_autoptr(GPtrArray) steps = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  g_autofree char *depth = ks_number_format(ks_number_restore((float)counts->depth, 0));
  if (counts->depth > 0)
    g_ptr_array_add(steps, g_strdup_printf("each row scaled to a total of %s", depth));
  if (counts->takes_log)
    g_ptr_array_add(steps, g_strdup("log(1 + x)"));
  if (counts->kept)
    g_ptr_array_add(steps,
                    g_strdup_printf("the %zu most variable features", counts->kept->columns));
  if (prepared->reduction)
    g_ptr_array_add(steps, g_strdup_printf("%zu principal axes, for the nonlinear methods",
                                           prepared->reduction->weights->columns));
  return (GStrv)g_ptr_array_steal(steps, NULL);
}
