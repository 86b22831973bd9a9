#include "datasets/preparation/columns.h"

#include "datasets/checks/recodings.h"
#include "datasets/checks/roles.h"
#include "datasets/options/option-list.h"
#include "datasets/table/levels.h"
#include "datasets/table/reporting.h"
#include "datasets/table/text.h"

static gboolean is_label(const KsSplit *split, const KsDataset *table, const KsColumn *column) {
  return column == split->label || column == split->read_label ||
         (table != split->dataset && split->read_label && table->has_header &&
          ks_text_equal_any_case(column->name, split->read_label->name));
}

static gboolean is_feature(const KsSplit *split, const KsDataset *table, const KsColumn *column) {
  if (is_label(split, table, column))
    return FALSE;
  if (column->role == KS_ROLE_LABEL)
    return table->label_is_weak && split->read_label && !table->image.width;
  return column->role == KS_ROLE_FEATURE || column->role == KS_ROLE_ONE_HOT;
}

/* With no label in use, the default one still stays out of the features, in every form. */
static void drop_default_recodings(const KsDataset *table, guint8 *used, GPtrArray *notes) {
  const KsColumn *label = ks_dataset_find_role(table, KS_ROLE_LABEL);
  g_autoptr(KsLabels) labels = label && ks_column_holds_classes(table, label)
                                   ? ks_labels_new(KS_LABELS_CLASS, table->rows, 0)
                                   : NULL;
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  if (!labels || !ks_column_rank_values(table, label, KS_MAXIMUM_CLASSES, labels->classes, names))
    return;
  labels->class_count = names->len;
  ks_check_recodings(table, label, labels, used, notes);
}

/* The labels as read, in the order of another table's rows. */
static KsLabels *carry_labels(const KsSplit *split, const KsDataset *table, const guint32 *rows) {
  const KsLabels *own = split->row_labels;
  KsLabels *labels = ks_labels_new(own->kind, table->rows, own->class_count);
  for (gsize row = 0; row < table->rows; row++)
    ks_labels_hide(labels, row);
  for (gsize point = 0; point < split->points; point++) {
    if (labels->classes)
      labels->classes[rows[point]] = own->classes[split->source_rows[point]];
    else
      labels->numbers[rows[point]] = own->numbers[split->source_rows[point]];
  }
  return labels;
}

static void drop_recodings(const KsSplit *split, const KsDataset *table, const guint32 *rows,
                           guint8 *used, GPtrArray *notes) {
  if (!split->read_label) {
    drop_default_recodings(table, used, notes);
    return;
  }
  g_autoptr(KsLabels) labels =
      table == split->dataset ? ks_shared_ref(split->row_labels) : carry_labels(split, table, rows);
  ks_check_recodings(table, split->read_label, labels, used, notes);
}

static void note_unused(const KsSplit *split, const KsDataset *table, const guint8 *used,
                        GPtrArray *notes) {
  g_autoptr(GHashTable) explained = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < notes->len; i++) {
    const KsNote *note = notes->pdata[i];
    if (g_strcmp0(note->kind->option, "keep") == 0)
      g_hash_table_add(explained, note->subject);
  }
  g_autoptr(GPtrArray) unused = g_ptr_array_new();
  for (guint i = 0; i < table->columns->len; i++) {
    const KsColumn *column = table->columns->pdata[i];
    if (!used[i] && column != split->read_label && column->origin == KS_COLUMN_READ &&
        ks_column_is_simple(column) && !g_hash_table_contains(explained, column->name))
      g_ptr_array_add(unused, column->name);
  }
  gboolean is_table = (!ks_dataset_has_nameless_features(table) && !table->is_assay) ||
                      ks_dataset_find_role(table, KS_ROLE_TEXT) ||
                      ks_dataset_find_role(table, KS_ROLE_LISTS);
  g_autofree char *list = ks_text_list(unused);
  /* The user never sees the columns of a table that was made in memory. */
  if (is_table && unused->len > 0 && !split->options.table)
    ks_notes_add(notes, "Not used as features: %s.", list);
}

/* A name may be of any column. A pattern takes only those that could be features as they are. */
static gboolean mark_wanted(const KsSplit *split, const KsDataset *table, const char *wanted,
                            guint8 *used, GError **error) {
  gboolean is_pattern = strchr(wanted, '*') && !ks_dataset_find_column(table, wanted);
  const KsColumn *named = is_pattern ? NULL : ks_dataset_choose_column(table, wanted, error);
  if (!is_pattern && !named)
    return FALSE;
  if (named && is_label(split, table, named))
    return ks_data_fail(error, KS_ERROR_USAGE, "“%s” is the label, so it cannot be a feature",
                        named->name);
  g_autoptr(GPatternSpec) pattern = g_pattern_spec_new(wanted);
  gboolean found = FALSE;
  for (guint i = 0; i < table->columns->len; i++) {
    const KsColumn *column = table->columns->pdata[i];
    if (named ? column == named
              : g_pattern_spec_match_string(pattern, column->name) &&
                    is_feature(split, table, column))
      found = used[i] = TRUE;
  }
  return found ||
         ks_data_fail(error, KS_ERROR_USAGE, "%s has no feature like “%s”", table->name, wanted);
}

guint8 *ks_columns_choose(const KsSplit *split, const KsDataset *table, const guint32 *rows,
                          const char *wanted, GPtrArray *notes, GError **error) {
  g_autofree guint8 *used = g_new0(guint8, table->columns->len + 1);
  g_auto(GStrv) names = wanted ? ks_list_split(wanted) : NULL;
  for (GStrv name = names; name && *name; name++)
    if (!mark_wanted(split, table, *name, used, error))
      return NULL;
  for (guint i = 0; !wanted && i < table->columns->len; i++)
    used[i] = is_feature(split, table, table->columns->pdata[i]);
  if (table->reading.format && !table->is_assay)
    drop_recodings(split, table, rows, used, notes);
  if (!wanted)
    note_unused(split, table, used, notes);
  return g_steal_pointer(&used);
}
