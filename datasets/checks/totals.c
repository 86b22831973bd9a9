#include "datasets/checks/totals.h"

#include "datasets/table/build.h"

#include <math.h>

#define LEAST_ROWS 5
#define TOLERANCE 1e-3 /* A total may have been rounded. */

static double sum_above(const KsDataset *dataset, const KsColumn *column, gsize last) {
  double sum = 0;
  for (gsize row = 0; row < last; row++) {
    double value = ks_dataset_get_number(dataset, column, row);
    sum += isnan(value) ? 0 : value;
  }
  return sum;
}

void ks_dataset_note_totals(KsDataset *dataset) {
  gsize last = dataset->rows - 1, matches = 0;
  for (guint i = 0; dataset->rows >= LEAST_ROWS && i < dataset->columns->len; i++) {
    const KsColumn *column = dataset->columns->pdata[i];
    double total =
        column->role == KS_ROLE_FEATURE ? ks_dataset_get_number(dataset, column, last) : NAN;
    if (isnan(total))
      continue;
    if (fabs(sum_above(dataset, column, last) - total) > TOLERANCE * fabs(total))
      return;
    matches += total != 0;
  }
  if (matches >= 2)
    ks_notes_add(dataset->notes,
                 "Row %zu, the last, is the sum of the others. It counts as data unless you delete "
                 "it or use --rows 1-%zu.",
                 dataset->rows, last);
}
