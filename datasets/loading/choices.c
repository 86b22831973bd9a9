#include "datasets/loading/choices.h"

#include "datasets/checks/roles.h"
#include "datasets/checks/split.h"
#include "datasets/table/build.h"
#include "datasets/table/reporting.h"
#include "datasets/table/size-limits.h"
#include "datasets/table/text.h"
#include "datasets/table/words.h"

#include <string.h>

static const KsNoteKind free_text = {"free-text", NULL, "text-column", "use its words instead",
                                     FALSE};

static void demote(KsDataset *dataset, KsRole role) {
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    if (column->role == role)
      column->role = KS_ROLE_EXTRA;
  }
}

static gboolean assign(KsDataset *dataset, const char *wanted, KsRole role, GError **error) {
  KsColumn *column = ks_dataset_choose_column(dataset, wanted, error);
  if (!column)
    return FALSE;
  if (column->role == KS_ROLE_LISTS)
    return role == KS_ROLE_FEATURE ||
           ks_data_fail(error, KS_ERROR_USAGE,
                        "%s: column “%s” holds lists of numbers, which can only be the features",
                        dataset->name, column->name);
  if (role == KS_ROLE_TEXT && !column->codes)
    return ks_data_fail(error, KS_ERROR_USAGE,
                        "%s: column “%s” holds numbers, but documents (--text-column) must be text",
                        dataset->name, column->name);
  if (role == KS_ROLE_NAME || role == KS_ROLE_TEXT)
    demote(dataset, role);
  if (column == ks_dataset_get_default_label(dataset)) {
    dataset->label_is_weak = FALSE;
    dataset->lent_label = role == KS_ROLE_FEATURE || role == KS_ROLE_ONE_HOT ? column : NULL;
    role = role == KS_ROLE_EXTRA ? KS_ROLE_LABEL : role;
  }
  column->kept = role == KS_ROLE_FEATURE || role == KS_ROLE_ONE_HOT;
  column->role = role == KS_ROLE_FEATURE && column->codes ? KS_ROLE_ONE_HOT : role;
  return TRUE;
}

static gboolean assign_each(KsDataset *dataset, GStrv list, KsRole role, GError **error) {
  for (; list && *list; list++)
    if (!assign(dataset, *list, role, error))
      return FALSE;
  return TRUE;
}

static gboolean is_spare_text(const KsColumn *column) {
  return column->role == KS_ROLE_EXTRA && column->codes;
}

static void encode_all(KsDataset *dataset) {
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    if (is_spare_text(column) && column->levels->len <= KS_MAXIMUM_LEVELS)
      column->role = KS_ROLE_ONE_HOT;
    else if (is_spare_text(column))
      ks_notes_add(dataset->notes, "“%s” has more than %d values, too many to one-hot encode.",
                   column->name, KS_MAXIMUM_LEVELS);
  }
}

static gboolean has_features(const KsDataset *dataset) {
  return ks_dataset_has_nameless_features(dataset) ||
         ks_dataset_find_role(dataset, KS_ROLE_FEATURE) ||
         ks_dataset_find_role(dataset, KS_ROLE_ONE_HOT) ||
         ks_dataset_find_role(dataset, KS_ROLE_TEXT);
}

/* The text columns that have no use yet, and that the user has not turned down. */
static GPtrArray *list_spare_text(const KsDataset *dataset, GStrv ignored) {
  GPtrArray *spare = g_ptr_array_new();
  for (guint i = 0; i < dataset->columns->len; i++)
    if (is_spare_text(dataset->columns->pdata[i]))
      g_ptr_array_add(spare, dataset->columns->pdata[i]);
  for (; ignored && *ignored; ignored++)
    g_ptr_array_remove(spare, ks_dataset_choose_column(dataset, *ignored, NULL));
  return spare;
}

static KsColumn *find_longest_prose(const GPtrArray *columns) {
  KsColumn *longest = NULL;
  gsize most = 0;
  for (guint i = 0; i < columns->len; i++) {
    KsColumn *column = columns->pdata[i];
    if (!ks_column_holds_prose(column))
      continue;
    gsize bytes = 0;
    for (guint k = 0; k < column->levels->len; k++)
      bytes += strlen(column->levels->pdata[k]);
    if (bytes > most) {
      most = bytes;
      longest = column;
    }
  }
  return longest;
}

static void encode_categories(KsDataset *dataset, const GPtrArray *columns) {
  guint count = 0;
  for (guint i = 0; i < columns->len; i++) {
    KsColumn *column = columns->pdata[i];
    if (column->levels->len <= MIN(dataset->rows / 2, KS_MAXIMUM_LEVELS) &&
        !ks_name_suggests_id(column->name) && !ks_column_holds_split(column)) {
      column->role = KS_ROLE_ONE_HOT;
      count++;
    }
  }
  if (count > 0)
    ks_notes_add(dataset->notes, "No feature is numeric, so %u text %s one-hot encoded.", count,
                 count == 1 ? "column is" : "columns are");
}

static void fall_back_on_text(KsDataset *dataset, const KsImport *import) {
  g_autoptr(GPtrArray) spare = list_spare_text(dataset, import->ignore);
  KsColumn *prose = find_longest_prose(spare);
  if (has_features(dataset)) {
    if (prose && !dataset->words && !dataset->is_assay &&
        !ks_dataset_find_role(dataset, KS_ROLE_LISTS) && !import->text_column && !import->features)
      ks_notes_report(dataset->notes, &free_text, prose->name, prose->name, "“%s” holds free text.",
                      prose->name);
  } else if (prose) {
    prose->role = KS_ROLE_TEXT;
    ks_notes_add(dataset->notes, "No feature is numeric, so the words of “%s” are the features.",
                 prose->name);
  } else {
    encode_categories(dataset, spare);
  }
}

static gboolean has_numbers(const KsDataset *dataset) {
  for (guint i = 0; i < dataset->columns->len; i++)
    if (((KsColumn *)dataset->columns->pdata[i])->extent.count > 0)
      return TRUE;
  return FALSE;
}

static gboolean check_features(const KsDataset *dataset, const KsImport *import, GError **error) {
  if (has_features(dataset))
    return TRUE;
  if (import->ignore || import->row_names)
    return ks_data_fail(error, KS_ERROR_USAGE, "%s has no column left to use as a feature",
                        dataset->name);
  return ks_data_fail(error, KS_ERROR_DATA,
                      "%s has no column of numbers%s. %s Text can be one-hot encoded (--one-hot) "
                      "or read as documents (--text-column).%s%s",
                      dataset->name, has_numbers(dataset) ? " besides its label and row names" : "",
                      dataset->columns->len == 1 && dataset->reading.separator
                          ? "Cells must be separated by commas, semicolons, tabs, bars or spaces."
                          : "Numbers must have no units.",
                      dataset->notes->len ? " " : "",
                      dataset->notes->len ? ((const KsNote *)dataset->notes->pdata[0])->text : "");
}

gboolean ks_dataset_apply_choices(KsDataset *dataset, const KsImport *import, GError **error) {
  if (import->features || import->text_column) {
    demote(dataset, KS_ROLE_FEATURE);
    demote(dataset, KS_ROLE_ONE_HOT);
    dataset->label_is_weak = FALSE;
  }
  gboolean all = import->one_hot && g_strv_length(import->one_hot) == 1 &&
                 g_ascii_strcasecmp(import->one_hot[0], "all") == 0;
  if (all)
    encode_all(dataset);
  if (!assign_each(dataset, import->features, KS_ROLE_FEATURE, error) ||
      !assign_each(dataset, import->keep, KS_ROLE_FEATURE, error) ||
      !assign_each(dataset, all ? NULL : import->one_hot, KS_ROLE_ONE_HOT, error) ||
      !assign_each(dataset, import->ignore, KS_ROLE_EXTRA, error) ||
      (import->row_names && !assign(dataset, import->row_names, KS_ROLE_NAME, error)) ||
      (import->text_column && !assign(dataset, import->text_column, KS_ROLE_TEXT, error)))
    return FALSE;
  return TRUE;
}

gboolean ks_dataset_ensure_features(KsDataset *dataset, const KsImport *import, GError **error) {
  fall_back_on_text(dataset, import);
  return check_features(dataset, import, error);
}

gboolean ks_dataset_make_documents(KsDataset *dataset, KsContext *context, GError **error) {
  const KsColumn *column = ks_dataset_find_role(dataset, KS_ROLE_TEXT);
  if (!column)
    return TRUE;
  if (dataset->columns->len > KS_MAXIMUM_CELLS / dataset->rows)
    return ks_data_fail(error, KS_ERROR_TOO_LARGE,
                        "%s has more than %d cells, too many to keep beside a text column",
                        dataset->name, KS_MAXIMUM_CELLS);
  ks_dataset_clear_matrix(dataset);
  g_strfreev(dataset->documents);
  dataset->documents = g_new0(char *, dataset->rows + 1);
  for (gsize row = 0; row < dataset->rows; row++) {
    char *text = ks_dataset_format_cell(dataset, column, row);
    dataset->documents[row] = text ? text : g_strdup("");
  }
  dataset->default_scale = KS_SCALE_NONE;
  return ks_dataset_count_words(dataset, context, error);
}
