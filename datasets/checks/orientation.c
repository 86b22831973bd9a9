/* A table that looks as if its rows were genes, and its few columns the samples. */
#include "datasets/checks/steps.h"
#include "datasets/checks/transposition.h"
#include "datasets/table/local-numbers.h"
#include "datasets/table/size-limits.h"

#define MANY_ROWS 1000
#define FEWEST_SAMPLES 3
#define ROWS_A_SAMPLE 2
/* Samples share a unit, and a table's measurements seldom do. */
#define LARGEST_RATIO 30

static const KsNoteKind kind = {"samples-in", NULL, "samples-in", "take the columns for samples",
                                FALSE};

static gboolean have_like_ranges(const KsDataset *dataset) {
  double least = G_MAXDOUBLE, most = 0;
  for (guint i = 0; i < dataset->columns->len; i++) {
    const KsColumn *column = ks_check_column(dataset, i);
    if (column->role != KS_ROLE_FEATURE)
      continue;
    least = MIN(least, column->extent.maximum - column->extent.minimum);
    most = MAX(most, column->extent.maximum - column->extent.minimum);
  }
  return most <= LARGEST_RATIO * least;
}

void ks_check_orientation(KsDataset *dataset, const KsImport *import) {
  gsize rows = ks_dataset_count_rows(dataset), columns = ks_dataset_count_features(dataset);
  if (import->samples_in || dataset->reading.samples_in == KS_ORDER_COLUMNS || dataset->is_assay ||
      !dataset->has_header || columns < FEWEST_SAMPLES || rows > KS_MAXIMUM_COLUMNS ||
      dataset->matrix->columns > 0)
    return;
  const KsColumn *first = ks_check_column(dataset, 0);
  gboolean has_label = ks_dataset_get_default_label(dataset) && !dataset->label_is_weak;
  gboolean looks_so = first->role == KS_ROLE_NAME && first->codes && !has_label &&
                      rows >= MAX(MANY_ROWS, ROWS_A_SAMPLE * columns) && have_like_ranges(dataset);
  g_autofree char *count = ks_count_format(rows);
  if (looks_so || ks_name_suggests_features(first->name))
    ks_notes_report(
        dataset->notes, &kind, NULL, "columns",
        "The %s named rows may be features, such as genes, and the %zu columns the samples.", count,
        columns);
}
