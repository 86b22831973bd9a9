/* Columns that number the rows. In a file sorted by class, one would separate pure noise. */
#include "datasets/checks/steps.h"

#include <math.h>

/* Fewer rows show no pattern in their numbers. */
#define FEWEST_ROWS 10
/* An index with rows filtered out has gaps, but measurements so close together would tie. */
#define FEWEST_ROWS_WITH_GAPS 30
#define LEAST_DENSITY 0.7
/* Hours and days of the month start again sooner. */
#define SHORTEST_RUN 32

static const KsNoteKind kind = {"counter", "These number the rows, so they are not features",
                                "keep", "use as a feature", FALSE};

/* Whole numbers that all differ and leave few gaps, in any order. */
static gboolean are_dense_ids(const KsExtent *extent, const double *numbers, gsize rows) {
  double span = extent->maximum - extent->minimum + 1, count = (double)extent->count;
  if (span < count || count < span * (count < FEWEST_ROWS_WITH_GAPS ? 1 : LEAST_DENSITY))
    return FALSE;
  g_autofree guint8 *seen = g_new0(guint8, (gsize)span);
  for (gsize row = 0; row < rows; row++)
    if (!isnan(numbers[row]) && seen[(gsize)(numbers[row] - extent->minimum)]++)
      return FALSE;
  return TRUE;
}

/* Counts up by one, and starts again where another file or group began. */
static gboolean counts_in_runs(const KsExtent *extent, const double *numbers, gsize rows) {
  double last = NAN;
  gsize runs = 0;
  for (gsize row = 0; row < rows; row++) {
    if (isnan(numbers[row]))
      continue;
    if (numbers[row] != last + 1 && numbers[row] != extent->minimum)
      return FALSE;
    runs += numbers[row] != last + 1;
    last = numbers[row];
  }
  return runs * SHORTEST_RUN <= extent->count;
}

gboolean ks_column_numbers_rows(const KsDataset *dataset, const KsColumn *column) {
  const KsExtent *extent = &column->extent;
  double rows = (double)ks_dataset_count_rows(dataset),
         span = extent->maximum - extent->minimum + 1;
  if (rows < FEWEST_ROWS || !extent->whole || (double)extent->count < rows ||
      span * LEAST_DENSITY > rows)
    return FALSE;
  if (span < rows && !(span >= SHORTEST_RUN && (extent->minimum == 0 || extent->minimum == 1) &&
                       ks_dataset_get_number(dataset, column, 1) == extent->minimum + 1))
    return FALSE;
  g_autofree double *numbers = g_new(double, dataset->rows);
  ks_dataset_read_numbers(dataset, column, numbers);
  return (span < rows ? counts_in_runs : are_dense_ids)(extent, numbers, dataset->rows);
}

void ks_check_counters(KsDataset *dataset) {
  gsize rows = ks_dataset_count_rows(dataset), features = ks_dataset_count_features(dataset);
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = ks_check_column(dataset, i);
    if (column->role == KS_ROLE_FEATURE && ks_column_numbers_rows(dataset, column))
      g_ptr_array_add(found, column);
  }
  /* Where most columns are such, they are ranks or a grid. */
  if (found->len == features || (found->len > 2 && (gsize)found->len * 2 > features))
    return;
  for (guint i = 0; i < found->len; i++) {
    KsColumn *column = found->pdata[i];
    ks_check_set_aside(dataset, column, &kind, "numbers the rows");
    if (column->extent.maximum - column->extent.minimum + 1 >= (double)rows &&
        !ks_dataset_find_role(dataset, KS_ROLE_NAME))
      column->role = KS_ROLE_NAME;
  }
}
