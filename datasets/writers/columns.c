#include "datasets/writers/columns.h"

#include "datasets/loading/ids.h"
#include "datasets/options/option-list.h"
#include "datasets/writers/csv.h"

typedef struct {
  const char *heading;
  const KsColumn *column;
} Appended;

GPtrArray *ks_appended_columns_find(const KsDataset *dataset, const char *list, GError **error) {
  g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func(g_free);
  g_auto(GStrv) names = ks_list_split(list ? list : "");
  for (GStrv name = names; *name; name++) {
    gboolean is_row_name = g_str_equal(*name, "name") && !ks_dataset_find_column(dataset, *name);
    Appended appended = {"name", is_row_name ? ks_ids_find_column(dataset) : NULL};
    if (!is_row_name && !(appended.column = ks_dataset_choose_column(dataset, *name, error)))
      return NULL;
    appended.heading = is_row_name ? appended.heading : appended.column->name;
    g_ptr_array_add(columns, g_memdup2(&appended, sizeof appended));
  }
  return g_steal_pointer(&columns);
}

void ks_appended_columns_add_headings(GString *csv, const GPtrArray *columns) {
  for (guint i = 0; columns && i < columns->len; i++)
    ks_csv_add_text(csv, ((const Appended *)columns->pdata[i])->heading);
}

void ks_csv_add_cell(GString *csv, const KsDataset *dataset, const KsColumn *column, gsize row) {
  g_autofree char *text = column ? ks_dataset_spell_cell(dataset, column, row) : NULL;
  ks_csv_add_text(csv, text);
}

void ks_appended_columns_add_cells(GString *csv, const KsDataset *dataset, const GPtrArray *columns,
                                   gsize row) {
  for (guint i = 0; columns && i < columns->len; i++)
    ks_csv_add_cell(csv, dataset, ((const Appended *)columns->pdata[i])->column, row);
}
