#include "datasets/checks/cell-labels.h"

#include "datasets/checks/split.h"

static gboolean holds_categories(const KsDataset *dataset, const KsColumn *column) {
  guint count = column->codes ? column->levels->len : 0;
  return column->role == KS_ROLE_EXTRA && count >= 2 && count <= KS_MAXIMUM_CLASSES &&
         count < dataset->rows && !ks_column_holds_split(column) &&
         (column->categorical ||
          (2 * (gsize)count <= dataset->rows && !g_str_equal(column->levels->pdata[0], "False")));
}

gboolean ks_dataset_pick_cell_label(KsDataset *dataset) {
  static const char *const patterns[] = {
      "^cell[-_. ]?types?$", "^(?!.*ontology_term).*(cell[-_. ]?type|annot|label|class|^type$)",
      "cluster|leiden|louvain", "^(condition|treatment|diagnosis|disease.*)$", ""};
  for (gsize rank = 0; rank < G_N_ELEMENTS(patterns); rank++)
    for (guint i = 0; i < dataset->columns->len; i++) {
      KsColumn *column = dataset->columns->pdata[i];
      if (!holds_categories(dataset, column) ||
          !g_regex_match_simple(patterns[rank], column->name, G_REGEX_CASELESS, 0))
        continue;
      column->role = KS_ROLE_LABEL;
      dataset->label_reason =
          *patterns[rank] ? "because of its name" : "the first column of categories";
      return TRUE;
    }
  return FALSE;
}
