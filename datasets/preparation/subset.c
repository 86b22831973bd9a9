/* Keeps only the rows of --rows. It comes last, so that each keeps its split and its label. */
#include "datasets/options/row-ranges.h"
#include "datasets/preparation/steps.h"
#include "datasets/table/text.h"

KsLabels *ks_prepare_subset(KsPreparation *preparation, const KsLabels *labels, GError **error) {
  const KsDataset *dataset = preparation->dataset;
  if (!preparation->options->rows)
    return ks_shared_ref(labels);
  g_autofree guint8 *wanted = g_new0(guint8, dataset->rows);
  gsize highest = ks_row_ranges_parse(preparation->options->rows, wanted, dataset->rows);
  if (highest > dataset->rows) {
    ks_data_fail(error, KS_ERROR_USAGE, "--rows names row %zu, but %s has only %zu", highest,
                 dataset->name, dataset->rows);
    return NULL;
  }
  guint32 *rows = preparation->prepared->source_rows;
  g_autofree guint32 *kept = g_new(guint32, preparation->points);
  gsize points = 0, train_points = 0;
  for (gsize point = 0; point < preparation->points; point++)
    if (wanted[rows[point]]) {
      train_points += point < preparation->train_points;
      kept[points] = point;
      rows[points++] = rows[point];
    }
  if (train_points == 0) {
    ks_data_fail(error, KS_ERROR_DATA,
                 "%s has no training rows left: the chosen ones (--rows) are all %s", dataset->name,
                 points ? "held out" : "outside the classes or the sample");
    return NULL;
  }
  gsize absent = 0;
  for (gsize row = 0; row < dataset->rows; row++)
    absent += wanted[row];
  absent -= points;
  if (absent > 0)
    ks_notes_add(preparation->notes, "%zu of the chosen rows %s outside the classes or the sample.",
                 absent, absent == 1 ? "is" : "are");
  preparation->points = points;
  preparation->train_points = train_points;
  return ks_labels_select(labels, kept, points);
}
