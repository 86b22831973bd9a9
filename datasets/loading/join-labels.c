/* Appends a labels file's columns. */
#include "datasets/loading/join.h"

#include "datasets/checks/cell-labels.h"
#include "datasets/checks/roles.h"
#include "datasets/checks/split.h"
#include "datasets/loading/ids.h"
#include "datasets/loading/sheet.h"
#include "datasets/readers/reader.h"
#include "datasets/table/build.h"
#include "datasets/table/text.h"

#define NAMED_ROWS 5

static const KsNoteKind by_id = {"ids", NULL, "skip-checks", "match by position", TRUE};

/* Makes a column a class into one column of classes, in place of the rest. */
static gboolean merge_one_hot(KsDataset *labels) {
  gboolean only_numbers =
      !labels->words && ks_dataset_count_features(labels) >= MAX(labels->columns->len, 2);
  for (guint i = 0; i < labels->columns->len; i++)
    only_numbers &= !ks_name_suggests_label(((KsColumn *)labels->columns->pdata[i])->name);
  if (only_numbers)
    ks_dataset_pack_features(labels);
  double *classes = only_numbers ? ks_matrix_decode_one_hot(labels->matrix) : NULL;
  if (!classes)
    return FALSE;
  g_ptr_array_set_size(labels->columns, 0);
  labels->lent_label = NULL;
  KsColumn *column = ks_dataset_add_column(labels, "label", KS_ROLE_LABEL);
  column->numbers = classes;
  column->categorical = TRUE;
  ks_notes_add(labels->notes, "It has a column for each class; the classes are numbered from 0.");
  return TRUE;
}

static gboolean pick_in_array(KsDataset *labels, GError **error) {
  if (ks_dataset_get_default_label(labels))
    return TRUE;
  if (labels->words || ks_dataset_count_features(labels) != 1)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s has %zu values a row, but a labels file must have one", labels->name,
                        ks_dataset_count_features(labels));
  KsColumn *column = ks_dataset_find_role(labels, KS_ROLE_FEATURE);
  if (!column) {
    column = ks_dataset_add_column(labels, "label", KS_ROLE_LABEL);
    column->matrix_column = 0;
  }
  column->role = KS_ROLE_LABEL;
  return TRUE;
}

static void pick_in_table(KsDataset *labels) {
  if (labels->columns->len > 1 && !ks_dataset_get_default_label(labels))
    ks_dataset_pick_label(labels, FALSE);
  KsColumn *label = ks_dataset_get_default_label(labels);
  for (guint i = labels->columns->len; !label && i-- > 0;)
    if (((KsColumn *)labels->columns->pdata[i])->role != KS_ROLE_NAME &&
        !ks_column_holds_split(labels->columns->pdata[i]))
      label = labels->columns->pdata[i];
  if (!label)
    return;
  if (label->codes &&
      (ks_column_holds_names(labels, label) || label->levels->len > KS_MAXIMUM_CLASSES))
    label->role = ks_dataset_find_role(labels, KS_ROLE_NAME) ? KS_ROLE_EXTRA : KS_ROLE_NAME;
  else
    label->role = KS_ROLE_LABEL;
}

static void add_column(KsDataset *dataset, const KsDataset *labels, const KsColumn *from,
                       const gssize *matches, gsize rows) {
  KsRole role =
      from->role == KS_ROLE_LABEL || from->role == KS_ROLE_NAME ? from->role : KS_ROLE_EXTRA;
  KsColumn *former = ks_dataset_find_role(dataset, role);
  if (former && role != KS_ROLE_EXTRA)
    former->role = KS_ROLE_EXTRA;
  const char *name = labels->has_header || role == KS_ROLE_EXTRA ? from->name
                     : role == KS_ROLE_LABEL                     ? "label"
                                                                 : "name";
  g_autofree char *unique = ks_dataset_find_column(dataset, name)
                                ? g_strdup_printf("%s (%s)", name, labels->name)
                                : g_strdup(name);
  KsColumn *column = ks_dataset_add_column(dataset, unique, role);
  column->categorical = from->categorical;
  column->extent = from->extent;
  if (from->cells)
    column->cells = ks_cells_new(from->cells->forms);
  if (from->codes) {
    column->codes = g_new(gint32, rows);
    column->levels = g_ptr_array_new();
  } else if (!from->cells) {
    column->numbers = g_new(double, rows);
  }
  ks_column_append_cells(column, 0, labels, from, matches, rows);
  if (role == KS_ROLE_LABEL) {
    dataset->label_reason = "from the labels file";
    dataset->label_is_weak = FALSE;
  }
}

static void note_ids(KsDataset *dataset, const KsDataset *test, const KsDataset *labels,
                     const KsIdMatch *match) {
  ks_notes_report(dataset->notes, &by_id, match->own->name, by_id.name,
                  "The rows of %s are matched by their ids, in column “%s”.", labels->name,
                  match->other->name);
  g_autoptr(GPtrArray) lacking = g_ptr_array_new_with_free_func(g_free);
  for (gsize row = 0; row < dataset->rows + (test ? test->rows : 0); row++) {
    if (match->rows[row] != KS_NO_MATCH ||
        (row < dataset->rows ? ks_dataset_skips(dataset, row)
                             : ks_dataset_skips(test, row - dataset->rows)))
      continue;
    char *id = ks_ids_get(dataset, test, match->own, row);
    g_ptr_array_add(lacking, id ? id : g_strdup_printf("row %zu", row + 1));
  }
  g_autofree char *list = ks_text_list_first(lacking, NAMED_ROWS);
  if (lacking->len > 0)
    ks_notes_add(dataset->notes, "%s has no row, and so no label, for %s.", labels->name, list);
  if (match->own->role == KS_ROLE_FEATURE)
    ((KsColumn *)match->own)->role = KS_ROLE_EXTRA;
}

static gboolean pick_label(KsDataset *labels, gboolean has_ids, GError **error) {
  gboolean is_array = ks_dataset_has_nameless_features(labels) ||
                      ks_reader_find_named(labels->reading.format)->choices & KS_CHOOSES_SAMPLES_IN;
  /* An array of text is a column. */
  if ((!has_ids && merge_one_hot(labels)) || !is_array || ks_dataset_count_features(labels) == 0) {
    pick_in_table(labels);
    return TRUE;
  }
  return pick_in_array(labels, error);
}

gboolean ks_dataset_join_labels(KsDataset *dataset, const KsDataset *test,
                                const KsDataOptions *options, KsContext *context, GError **error) {
  g_autoptr(KsDataset) labels =
      ks_sheet_read(options->labels_file, dataset, test, &options->import, context, error);
  g_auto(KsIdMatch) match = {0};
  if (!labels || !ks_ids_match(dataset, test, labels, &options->import, &match, error))
    return FALSE;
  if (match.other) {
    match.other->role = KS_ROLE_NAME;
    note_ids(dataset, test, labels, &match);
  } else if ((match.rows = ks_sheet_match_by_position(labels, dataset, test, error))) {
    ks_notes_add(dataset->notes, "The rows of %s are matched by position, not by ids.",
                 labels->name);
  }
  if (match.other && dataset->reading.samples_in == KS_ORDER_COLUMNS &&
      !ks_dataset_get_default_label(labels))
    ks_dataset_pick_cell_label(labels);
  if (!match.rows || !pick_label(labels, match.other != NULL, error))
    return FALSE;
  for (guint i = 0; i < labels->columns->len; i++) {
    KsColumn *column = labels->columns->pdata[i];
    if (match.other && column->role == KS_ROLE_NAME)
      column->role = KS_ROLE_EXTRA;
    if (column != match.other)
      add_column(dataset, labels, column, match.rows, dataset->rows + (test ? test->rows : 0));
  }
  ks_dataset_join_notes(dataset, labels, FALSE);
  if (!ks_dataset_get_default_label(labels))
    ks_notes_add(dataset->notes, "%s has a different name for each row, so it gives no classes.",
                 labels->name);
  return TRUE;
}
