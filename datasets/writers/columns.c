#include "datasets/writers/columns.h"

#include "datasets/options/option-list.h"
#include "datasets/writers/csv.h"

GPtrArray *ks_appended_columns_find(const KsDataset *dataset, const char *list, GError **error) {
  g_autoptr(GPtrArray) columns = g_ptr_array_new();
  g_auto(GStrv) names = ks_list_split(list ? list : "");
  for (GStrv name = names; *name; name++) {
    gboolean is_row_name = g_str_equal(*name, "name") && !ks_dataset_find_column(dataset, *name);
    KsColumn *column = is_row_name ? NULL : ks_dataset_choose_column(dataset, *name, error);
    if (!column && !is_row_name)
      return NULL;
    g_ptr_array_add(columns, column);
  }
  return g_steal_pointer(&columns);
}

void ks_appended_columns_add_headings(GString *csv, const GPtrArray *columns) {
  for (guint i = 0; columns && i < columns->len; i++)
    ks_csv_add_text(csv, columns->pdata[i] ? ((const KsColumn *)columns->pdata[i])->name : "name");
}

static void add_cell(GString *csv, const KsDataset *dataset, const KsColumn *column, gsize row) {
  g_autofree char *text = column ? ks_dataset_spell_cell(dataset, column, row) : NULL;
  ks_csv_add_text(csv, text);
}

void ks_csv_add_row_name(GString *csv, const KsDataset *dataset, gsize row) {
  add_cell(csv, dataset, ks_dataset_find_role(dataset, KS_ROLE_NAME), row);
}

void ks_appended_columns_add_cells(GString *csv, const KsDataset *dataset, const GPtrArray *columns,
                                   gsize row) {
  for (guint i = 0; columns && i < columns->len; i++)
    if (columns->pdata[i])
      add_cell(csv, dataset, columns->pdata[i], row);
    else
      ks_csv_add_row_name(csv, dataset, row);
}
