#include "datasets/table/levels.h"

#include "datasets/table/text.h"
#include "engine/core/labels.h"

#include <math.h>

static int compare_names(gconstpointer a, gconstpointer b) {
  return ks_text_compare_naturally(*(const char *const *)a, *(const char *const *)b);
}

gboolean ks_column_rank_values(const KsDataset *dataset, const KsColumn *column, gint32 limit,
                               gint32 *codes, GPtrArray *names) {
  g_auto(KsLevels) levels = {0};
  /* From a value to an earlier row that has it, for naming every row's value is slow. */
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_double_hash, g_double_equal, g_free, NULL);
  for (gsize row = 0; row < dataset->rows; row++) {
    double value = column->codes ? column->codes[row] : ks_dataset_get_number(dataset, column, row);
    const gint32 *earlier = g_hash_table_lookup(seen, &value);
    if (earlier && column->cells && !column->codes &&
        !ks_cells_equal(column->cells, row, earlier - codes))
      earlier = NULL;
    g_autofree char *text = earlier ? NULL : ks_dataset_name_cell(dataset, column, row);
    codes[row] = earlier ? *earlier : text ? ks_levels_add(&levels, text) : KS_UNLABELLED;
    if (text && !isnan(value))
      g_hash_table_insert(seen, g_memdup2(&value, sizeof value), &codes[row]);
    if (codes[row] >= limit)
      return FALSE;
  }
  if (!levels.names)
    return TRUE;
  for (guint k = 0; k < levels.names->len; k++)
    g_ptr_array_add(names, g_strdup(levels.names->pdata[k]));
  g_ptr_array_sort(names, compare_names);
  g_autofree gint32 *ranks = g_new(gint32, names->len);
  for (guint k = 0; k < names->len; k++)
    ranks[ks_levels_add(&levels, names->pdata[k])] = (gint32)k;
  for (gsize row = 0; row < dataset->rows; row++)
    if (codes[row] != KS_UNLABELLED)
      codes[row] = ranks[codes[row]];
  return TRUE;
}
