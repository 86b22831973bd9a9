#include "datasets/checks/checks.h"
#include "datasets/checks/cell-labels.h"
#include "datasets/checks/image.h"
#include "datasets/checks/mail.h"
#include "datasets/checks/roles.h"
#include "datasets/checks/split.h"
#include "datasets/checks/steps.h"
#include "datasets/checks/transposition.h"
#include "datasets/readers/reader.h"

gboolean ks_check_cells(KsDataset *dataset, const KsImport *import, KsContext *context,
                        GError **error) {
  /* The compiled-in tables are no files, and name no format. */
  const KsReader *reader =
      dataset->reading.format ? ks_reader_find_named(dataset->reading.format) : &ks_reader_csv;
  gboolean turns =
      reader->holds_table && import->samples_in &&
      (import->samples_in == KS_ORDER_COLUMNS) != (dataset->reading.samples_in == KS_ORDER_COLUMNS);
  if (dataset->rows > 0 && dataset->columns->len > 0 && reader->choices & KS_CHOOSES_HEADER) {
    ks_check_numeric_header(dataset, import);
    if (!turns && !ks_check_repeated_headers(dataset, import, error))
      return FALSE;
    ks_check_footnotes(dataset, import);
  }
  if ((turns && !ks_table_transpose(dataset, context, error)) ||
      !ks_check_lists(dataset, import, context, error))
    return FALSE;
  if (reader->holds_table && !dataset->reading.samples_in)
    dataset->reading.samples_in = KS_ORDER_ROWS;
  ks_check_pairwise(dataset, import);
  gsize rows = ks_dataset_count_rows(dataset);
  /* Only programs write these two formats, and they add no totals. */
  if (reader != &ks_reader_parquet && reader != &ks_reader_json)
    ks_check_totals(dataset, import);
  /* Without its totals, the table may be square. */
  if (ks_dataset_count_rows(dataset) < rows && !ks_values_are_pairwise(dataset->values))
    ks_check_pairwise(dataset, import);
  return ks_check_types(dataset, import, context, error) &&
         ks_check_measure(dataset, context, error);
}

void ks_check_columns(KsDataset *dataset, const KsDataOptions *options) {
  const KsReader *reader = ks_reader_find_named(dataset->reading.format);
  if (!reader->knows_roles && !dataset->has_header && !dataset->is_assay)
    ks_notes_add(dataset->notes, "There is no header, so the columns go by number.");
  if (reader->holds_table)
    ks_dataset_pick_row_names(dataset);
  if (!dataset->is_assay) {
    ks_check_counters(dataset);
    ks_check_padded_codes(dataset);
  }
  gsize pixels = ks_import_count_pixels(&options->import);
  gboolean all_pixels = pixels > 0 && pixels == ks_dataset_count_features(dataset);
  if (!reader->knows_roles && !(dataset->is_assay && ks_dataset_pick_cell_label(dataset)))
    ks_dataset_pick_label(dataset, !options->labels_file && !all_pixels && !dataset->is_assay);
  if (reader->holds_table)
    ks_check_orientation(dataset, &options->import);
}

gboolean ks_check_values(KsDataset *dataset, const KsImport *import, KsContext *context,
                         GError **error) {
  if (dataset->test_rows > 0 && !ks_check_measure(dataset, context, error))
    return FALSE;
  ks_check_counts(dataset, import);
  ks_check_missing_codes(dataset, import);
  if (!dataset->is_assay)
    ks_check_rounding(dataset);
  ks_check_spellings(dataset, import);
  ks_check_split(dataset);
  if ((ks_check_is_on(import, "mail") && !ks_check_mail(dataset, context, error)) ||
      !ks_dataset_settle_image(dataset, import, error))
    return FALSE;
  ks_check_spread(dataset);
  return TRUE;
}
