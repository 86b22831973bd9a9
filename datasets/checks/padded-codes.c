/* Postcodes and the like: long whole numbers with leading zeros, which no measurement has. */
#include "datasets/checks/steps.h"

/* Months, hours and times of day are shorter. */
#define SHORTEST_CODE 5

static const KsNoteKind kind = {"code",
                                "These hold codes with leading zeros, so they are not features",
                                "keep", "use as a feature", FALSE};

static gboolean holds_codes(const KsDataset *dataset, const KsColumn *column) {
  if (column->role != KS_ROLE_FEATURE || !column->cells || !column->extent.whole)
    return FALSE;
  for (gsize row = 0; row < dataset->rows; row++)
    if (ks_cells_has_leading_zero(column->cells, row)) {
      KsCell cell = ks_cells_get(column->cells, row);
      return cell.exponent == 0 && cell.length >= SHORTEST_CODE;
    }
  return FALSE;
}

void ks_check_padded_codes(KsDataset *dataset) {
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  for (guint i = 0; i < dataset->columns->len; i++)
    if (holds_codes(dataset, ks_check_column(dataset, i)))
      g_ptr_array_add(found, ks_check_column(dataset, i));
  /* Where most columns are padded, a program wrote them to a fixed width. */
  gsize features = ks_dataset_count_features(dataset);
  for (guint i = 0; i < found->len && (gsize)found->len * 2 <= features; i++)
    ks_check_set_aside(dataset, found->pdata[i], &kind, "holds codes with leading zeros");
}
