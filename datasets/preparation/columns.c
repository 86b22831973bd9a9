/* Chooses the columns that are features, and says which are not. */
#include "datasets/checks/recodings.h"
#include "datasets/checks/roles.h"
#include "datasets/preparation/steps.h"
#include "datasets/table/text.h"

static gboolean is_feature(const KsPreparation *preparation, const KsColumn *column) {
  const KsDataset *dataset = preparation->dataset;
  if (column->role == KS_ROLE_LABEL)
    return dataset->label_is_weak && preparation->label && column != preparation->label &&
           !dataset->image.width;
  return column != preparation->label &&
         (column->role == KS_ROLE_FEATURE || column->role == KS_ROLE_ONE_HOT);
}

/* With no label in use, the default one still stays out of the features, in every form. */
static void drop_recodings(KsPreparation *preparation, guint8 *used) {
  const KsDataset *dataset = preparation->dataset;
  if (preparation->label) {
    ks_check_recodings(dataset, preparation->label, preparation->row_labels, used,
                       preparation->notes);
    return;
  }
  const KsColumn *label = ks_dataset_find_role(dataset, KS_ROLE_LABEL);
  g_autoptr(KsLabels) labels = label && ks_column_holds_classes(dataset, label)
                                   ? ks_labels_new(KS_LABELS_CLASS, dataset->rows, 0)
                                   : NULL;
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  if (!labels || !ks_column_rank_values(dataset, label, KS_MAXIMUM_CLASSES, labels->classes, names))
    return;
  labels->class_count = names->len;
  ks_check_recodings(dataset, label, labels, used, preparation->notes);
}

static void note_unused(KsPreparation *preparation, const guint8 *used) {
  const KsDataset *dataset = preparation->dataset;
  g_autoptr(GHashTable) explained = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < preparation->notes->len; i++) {
    const KsNote *note = preparation->notes->pdata[i];
    if (g_strcmp0(note->kind->option, "keep") == 0)
      g_hash_table_add(explained, note->subject);
  }
  g_autoptr(GPtrArray) unused = g_ptr_array_new();
  for (guint i = 0; i < dataset->columns->len; i++) {
    const KsColumn *column = dataset->columns->pdata[i];
    if (!used[i] && column != preparation->label && column->role != KS_ROLE_TEXT &&
        !g_hash_table_contains(explained, column->name))
      g_ptr_array_add(unused, column->name);
  }
  gboolean is_table =
      !ks_dataset_has_nameless_features(dataset) || ks_dataset_find_role(dataset, KS_ROLE_TEXT);
  g_autofree char *list = ks_text_list(unused);
  /* A painting's table is made in memory, and the user never sees its columns. */
  if (is_table && unused->len > 0 && !preparation->options->content)
    ks_notes_add(preparation->notes, "Not used as features: %s.", list);
}

void ks_prepare_columns(KsPreparation *preparation) {
  const KsDataset *dataset = preparation->dataset;
  guint8 *used = preparation->prepared->used_columns = g_new0(guint8, dataset->columns->len + 1);
  for (guint i = 0; i < dataset->columns->len; i++)
    used[i] = is_feature(preparation, dataset->columns->pdata[i]);
  if (dataset->reading.format)
    drop_recodings(preparation, used);
  note_unused(preparation, used);
}
