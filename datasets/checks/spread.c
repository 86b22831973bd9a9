/* An array whose columns are measurements in different units. Unscaled, its widest column would be
 * the whole picture. */
#include "datasets/checks/steps.h"

#include <stdlib.h>

/* Of the widest column's range to the median's. */
#define LARGEST_RATIO 20
#define FEWEST_ROWS 10

static const KsNoteKind kind = {"spread", NULL, "scale", "leave them as they are", FALSE};

static int compare(gconstpointer a, gconstpointer b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void ks_check_spread(KsDataset *dataset) {
  if (dataset->default_scale != KS_SCALE_NONE || dataset->image.width || dataset->words ||
      dataset->is_assay || dataset->rows < FEWEST_ROWS || !dataset->reading.format)
    return;
  g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(double));
  guint rises = 0, centred = 0;
  for (guint i = 0; i < dataset->columns->len; i++) {
    const KsColumn *column = ks_check_column(dataset, i);
    double range = column->extent.maximum - column->extent.minimum;
    if (column->role != KS_ROLE_FEATURE || column->constant || !(range > 0))
      continue;
    rises += ranges->len > 0 && range > 2 * g_array_index(ranges, double, ranges->len - 1);
    centred += column->extent.minimum < 0 && column->extent.maximum > 0;
    g_array_append_val(ranges, range);
  }
  /* Principal components lie about zero and narrow in turn, and their spread is their meaning. */
  if (ranges->len < 2 || (rises == 0 && centred == ranges->len))
    return;
  g_array_sort(ranges, compare);
  const double *sorted = (const double *)(gpointer)ranges->data;
  if (sorted[ranges->len - 1] <= LARGEST_RATIO * sorted[(ranges->len - 1) / 2])
    return;
  dataset->default_scale = KS_SCALE_STANDARD;
  ks_notes_report(dataset->notes, &kind, NULL, "none",
                  "The columns differ greatly in spread, so by default they are standardised.");
}
