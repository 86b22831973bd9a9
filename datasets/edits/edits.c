#include "datasets/edits/edits.h"

#include "datasets/table/levels.h"
#include "datasets/table/text.h"

static void clear_column(gpointer data) {
  KsOwnColumn *column = data;
  g_free(column->name);
  g_free(column->basis);
  g_ptr_array_unref(column->groups);
  g_array_unref(column->looks);
  g_ptr_array_unref(column->unmatched);
  g_free(column->id_column);
  g_free(column->codes);
  g_free(column->confidences);
}

KsOwnColumn *ks_own_column_new(const char *name, KsColumnOrigin origin, const char *basis,
                               gsize rows) {
  KsOwnColumn *column = ks_shared_new(sizeof *column, clear_column);
  *column = (KsOwnColumn){g_strdup(name),
                          origin,
                          g_strdup(basis),
                          g_ptr_array_new_with_free_func(g_free),
                          g_array_new(FALSE, FALSE, sizeof(guint)),
                          rows,
                          g_ptr_array_new_with_free_func(g_free),
                          .codes = g_new(gint32, rows + 1)};
  memset(column->codes, 0xff, rows * sizeof *column->codes);
  return column;
}

static gsize count_codes(const KsOwnColumn *column) {
  return column->rows + column->unmatched->len;
}

KsOwnColumn *ks_own_column_copy(const KsOwnColumn *column) {
  KsOwnColumn *copy =
      ks_own_column_new(column->name, column->origin, column->basis, count_codes(column));
  copy->rows = column->rows;
  memcpy(copy->codes, column->codes, count_codes(column) * sizeof *copy->codes);
  for (guint k = 0; k < column->groups->len; k++)
    g_ptr_array_add(copy->groups, g_strdup(column->groups->pdata[k]));
  g_array_append_vals(copy->looks, column->looks->data, column->looks->len);
  g_ptr_array_unref(copy->unmatched);
  copy->unmatched = g_ptr_array_ref(column->unmatched);
  copy->id_column = g_strdup(column->id_column);
  copy->confidences = g_memdup2(column->confidences, column->rows * sizeof *copy->confidences);
  return copy;
}

/* As typed, or else in another letter case or spacing. */
static gint32 find_group(const KsOwnColumn *column, const char *name, gint32 other_than) {
  guint exact;
  if (g_ptr_array_find_with_equal_func(column->groups, name, g_str_equal, &exact))
    return (gint32)exact;
  g_autofree char *folded = ks_text_fold(name);
  for (gint32 k = 0; k < (gint32)column->groups->len; k++) {
    g_autofree char *own = ks_text_fold(column->groups->pdata[k]);
    if (k != other_than && g_str_equal(own, folded))
      return k;
  }
  return KS_NO_GROUP;
}

static guint find_unused_look(const GArray *looks) {
  g_autofree guint8 *used = g_new0(guint8, looks->len + 1);
  for (guint k = 0; k < looks->len; k++)
    used[MIN(g_array_index(looks, guint, k), looks->len)] = TRUE;
  guint look = 0;
  while (look < looks->len && used[look])
    look++;
  return look;
}

gint32 ks_own_column_add_group(KsOwnColumn *column, const char *name) {
  gint32 found = find_group(column, name, KS_NO_GROUP);
  if (found != KS_NO_GROUP || !*name)
    return found;
  guint look = find_unused_look(column->looks);
  g_array_append_val(column->looks, look);
  g_ptr_array_add(column->groups, g_strdup(name));
  return (gint32)column->groups->len - 1;
}

gboolean ks_own_column_take_values(KsOwnColumn *column, const KsDataset *dataset,
                                   const KsColumn *source) {
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  g_autofree gint32 *codes = g_new(gint32, dataset->rows);
  if (!ks_column_rank_values(dataset, source, KS_MAXIMUM_CLASSES, codes, names))
    return FALSE;
  g_autofree gint32 *groups = g_new(gint32, names->len + 1);
  for (guint k = 0, group; k < names->len; k++) {
    /* The data's classes stay apart, even if they differ only in letter case. */
    if (!g_ptr_array_find_with_equal_func(column->groups, names->pdata[k], g_str_equal, &group)) {
      group = column->groups->len;
      g_ptr_array_add(column->groups, g_strdup(names->pdata[k]));
      g_array_append_val(column->looks, k);
    }
    groups[k] = (gint32)group;
  }
  for (gsize row = 0; row < dataset->rows; row++)
    column->codes[row] = codes[row] < 0 ? KS_NO_GROUP : groups[codes[row]];
  return TRUE;
}

void ks_own_column_rename_group(KsOwnColumn *column, guint group, const char *name) {
  gint32 old = (gint32)group, into = find_group(column, name, old);
  if (into == old)
    return;
  if (into == KS_NO_GROUP && *name) {
    g_free(column->groups->pdata[group]);
    column->groups->pdata[group] = g_strdup(name);
    return;
  }
  g_ptr_array_remove_index(column->groups, group);
  g_array_remove_index(column->looks, group);
  for (gsize i = 0; i < count_codes(column); i++) {
    gint32 code = column->codes[i] == old ? into : column->codes[i];
    column->codes[i] = code - (code > old);
  }
}

static void clear_edits(gpointer data) {
  KsEdits *edits = data;
  ks_shared_unref(edits->dataset);
  g_ptr_array_unref(edits->columns);
}

KsEdits *ks_edits_new(const KsDataset *dataset) {
  KsEdits *edits = ks_shared_new(sizeof *edits, clear_edits);
  edits->dataset = ks_shared_ref(dataset);
  edits->columns = g_ptr_array_new_with_free_func(ks_shared_unref);
  return edits;
}

KsEdits *ks_edits_replace(const KsEdits *edits, const char *name, const KsOwnColumn *column) {
  KsEdits *copy = ks_edits_new(edits->dataset);
  const KsOwnColumn *old = ks_edits_find(edits, name);
  for (guint i = 0; i < edits->columns->len; i++) {
    const KsOwnColumn *kept = edits->columns->pdata[i] == old ? column : edits->columns->pdata[i];
    if (kept)
      g_ptr_array_add(copy->columns, ks_shared_ref(kept));
  }
  if (!old && column)
    g_ptr_array_add(copy->columns, ks_shared_ref(column));
  return copy;
}

const KsOwnColumn *ks_edits_find(const KsEdits *edits, const char *name) {
  for (guint i = 0; edits && name && i < edits->columns->len; i++)
    if (ks_text_equal_any_case(((const KsOwnColumn *)edits->columns->pdata[i])->name, name))
      return edits->columns->pdata[i];
  return NULL;
}

char *ks_edits_choose_name(const KsEdits *edits, const char *wanted) {
  char *name = g_strdup(wanted);
  for (int number = 2; ks_edits_find(edits, name) || ks_dataset_find_column(edits->dataset, name) ||
                       g_ascii_strcasecmp(name, "none") == 0;
       number++) {
    g_free(name);
    name = g_strdup_printf("%s %d", wanted, number);
  }
  return name;
}
