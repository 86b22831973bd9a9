#include "datasets/edits/binding.h"

#include "datasets/edits/row-keys.h"
#include "datasets/table/build.h"
#include "datasets/table/text.h"

#include <math.h>

/* The keys of one data set, kept from one column to the next. */
typedef struct {
  const KsDataset *dataset;
  char *id_column;
  GPtrArray *list;
} Keys;

static void clear_keys(Keys *keys) {
  g_clear_pointer(&keys->id_column, g_free);
  g_clear_pointer(&keys->list, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Keys, clear_keys)

static char **get_keys(Keys *keys, const char *id_column) {
  if (!keys->list || g_strcmp0(id_column, keys->id_column) != 0) {
    clear_keys(keys);
    keys->id_column = g_strdup(id_column);
    keys->list = ks_row_keys_list(keys->dataset, id_column);
  }
  return (char **)keys->list->pdata;
}

/* The same groups over `rows`, with room for as many unmatched keys as there could be. Its rows are
 * as they would be without edits. */
static KsOwnColumn *start_like(const KsOwnColumn *like, const KsDataset *dataset) {
  KsOwnColumn *column =
      ks_own_column_new(like->name, like->origin, like->basis, dataset ? dataset->rows : 0);
  column->codes =
      g_renew(gint32, column->codes, column->rows + like->rows + like->unmatched->len + 1);
  for (guint k = 0; k < like->groups->len; k++)
    g_ptr_array_add(column->groups, g_strdup(like->groups->pdata[k]));
  g_array_append_vals(column->looks, like->looks->data, like->looks->len);
  column->id_column = g_strdup(like->id_column);
  const KsColumn *corrected = dataset && like->origin == KS_COLUMN_CORRECTED
                                  ? ks_dataset_find_column(dataset, like->basis)
                                  : NULL;
  if (corrected)
    ks_own_column_take_values(column, dataset, corrected);
  return column;
}

static void add_unmatched(KsOwnColumn *column, const char *key, gint32 code) {
  column->codes[column->rows + column->unmatched->len] = code;
  g_ptr_array_add(column->unmatched, g_strdup(key));
}

static KsOwnColumn *unbind_column(const KsOwnColumn *column, Keys *keys) {
  KsOwnColumn *unbound = start_like(column, NULL);
  if (column->unmatched->len == 0) {
    g_free(unbound->id_column);
    unbound->id_column = g_strdup(ks_row_keys_choose_ids(keys->dataset));
  }
  g_autoptr(KsOwnColumn) unedited = start_like(column, keys->dataset);
  char **list = get_keys(keys, unbound->id_column);
  for (gsize row = 0; row < column->rows; row++)
    if (column->codes[row] != unedited->codes[row])
      add_unmatched(unbound, list[row], column->codes[row]);
  for (guint i = 0; i < column->unmatched->len; i++)
    add_unmatched(unbound, column->unmatched->pdata[i], column->codes[column->rows + i]);
  return unbound;
}

KsEdits *ks_edits_unbind(const KsEdits *edits) {
  if (!edits->dataset)
    return ks_shared_ref(edits);
  g_auto(Keys) keys = {edits->dataset, NULL, NULL};
  KsEdits *unbound = ks_edits_new(NULL);
  for (guint i = 0; i < edits->columns->len; i++)
    g_ptr_array_add(unbound->columns, unbind_column(edits->columns->pdata[i], &keys));
  return unbound;
}

static KsOwnColumn *bind_column(const KsOwnColumn *unbound, Keys *keys) {
  KsOwnColumn *column = start_like(unbound, keys->dataset);
  char **list = get_keys(keys, unbound->id_column);
  g_autoptr(GHashTable) rows = g_hash_table_new(g_str_hash, g_str_equal);
  for (gsize row = 0; row < column->rows; row++)
    g_hash_table_insert(rows, list[row], &column->codes[row]);
  for (guint i = 0; i < unbound->unmatched->len; i++) {
    gint32 *code = g_hash_table_lookup(rows, unbound->unmatched->pdata[i]);
    if (code)
      *code = unbound->codes[i];
    else
      add_unmatched(column, unbound->unmatched->pdata[i], unbound->codes[i]);
  }
  return column;
}

static KsEdits *bind(const KsEdits *edits, const KsDataset *dataset) {
  if (edits->dataset == dataset)
    return ks_shared_ref(edits);
  g_autoptr(KsEdits) unbound = ks_edits_unbind(edits);
  g_auto(Keys) keys = {dataset, NULL, NULL};
  KsEdits *bound = ks_edits_new(dataset);
  for (guint i = 0; i < unbound->columns->len; i++) {
    KsOwnColumn *column = bind_column(unbound->columns->pdata[i], &keys);
    /* The data may have gained a column of the same name. */
    g_autofree char *name = column->name;
    column->name = ks_edits_choose_name(bound, name);
    g_ptr_array_add(bound->columns, column);
  }
  return bound;
}

static void note_unmatched(KsDataset *dataset, const KsOwnColumn *own) {
  guint count = own->unmatched->len;
  g_autofree char *examples = ks_text_list_first(own->unmatched, 3);
  gboolean has_ids = count > 0 && *(const char *)own->unmatched->pdata[0] != '#';
  if (count > 0)
    ks_notes_add(dataset->notes,
                 "%u %s of your column “%s” %s no row of this data%s%s. The edits are kept.", count,
                 count == 1 ? "row" : "rows", own->name, count == 1 ? "matches" : "match",
                 has_ids ? ": " : "", has_ids ? examples : "");
}

static void add_column(KsDataset *dataset, const KsOwnColumn *own) {
  KsColumn *column = ks_dataset_add_column(dataset, own->name, KS_ROLE_EXTRA);
  column->origin = own->origin;
  column->categorical = TRUE;
  column->codes = g_memdup2(own->codes, dataset->rows * sizeof *own->codes);
  column->levels = g_ptr_array_ref(own->groups);
  column->looks = g_memdup2(own->looks->data, own->looks->len * sizeof *column->looks);
  note_unmatched(dataset, own);
  if (!own->confidences)
    return;
  g_autofree char *name = ks_edits_choose_name(dataset->edits, "confidence");
  column = ks_dataset_add_column(dataset, name, KS_ROLE_EXTRA);
  column->origin = KS_COLUMN_SUGGESTED;
  column->numbers = g_new(double, dataset->rows);
  for (gsize row = 0; row < dataset->rows; row++)
    column->numbers[row] = roundf(1000 * own->confidences[row]) / 1000.0;
}

KsDataset *ks_dataset_add_edits(const KsDataset *loaded, const KsEdits *edits) {
  if (!edits || edits->columns->len == 0)
    return ks_shared_ref(loaded);
  KsDataset *dataset = ks_dataset_extend(loaded);
  const KsEdits *bound = dataset->edits = bind(edits, loaded);
  for (guint i = 0; i < bound->columns->len; i++)
    add_column(dataset, bound->columns->pdata[i]);
  return dataset;
}
