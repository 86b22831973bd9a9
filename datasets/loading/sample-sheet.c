#include "datasets/loading/sample-sheet.h"

#define MOST_SEARCHED_COLUMNS 100

static GHashTable *new_set(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* How many of the names the column has; 0 if it has any twice, and so holds no ids. */
static guint count_matches(const KsDataset *sheet, const KsColumn *column, GHashTable *names) {
  g_autoptr(GHashTable) found = new_set();
  for (gsize row = 0; row < sheet->rows; row++) {
    g_autofree char *id = ks_dataset_name_cell(sheet, column, row);
    g_autofree char *folded = id ? g_utf8_casefold(id, -1) : NULL;
    if (folded && g_hash_table_contains(names, folded) &&
        !g_hash_table_add(found, g_steal_pointer(&folded)))
      return 0;
  }
  return g_hash_table_size(found);
}

gboolean ks_sheet_names_columns(const KsDataset *table, const KsDataset *sheet) {
  g_autoptr(GHashTable) headings = new_set(), row_names = new_set();
  for (guint i = 0; i < table->columns->len; i++) {
    const KsColumn *column = table->columns->pdata[i];
    if (!column->codes)
      g_hash_table_add(headings, g_utf8_casefold(column->name, -1));
    for (guint k = 0; i == 0 && column->codes && k < column->levels->len; k++)
      g_hash_table_add(row_names, g_utf8_casefold(column->levels->pdata[k], -1));
  }
  for (guint i = 0; i < MIN(sheet->columns->len, MOST_SEARCHED_COLUMNS); i++) {
    const KsColumn *ids = sheet->columns->pdata[i];
    gsize matches = count_matches(sheet, ids, headings);
    gboolean is_ample = 2 * matches > MIN(g_hash_table_size(headings), sheet->rows);
    /* A sheet with a line for each row may match by chance: numbers may only count its lines. */
    gboolean is_chance = sheet->rows == table->rows && (!ids->codes || matches < sheet->rows);
    if (matches >= 2 && is_ample && !is_chance && count_matches(sheet, ids, row_names) < matches)
      return TRUE;
  }
  return FALSE;
}
