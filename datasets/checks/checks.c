#include "datasets/checks/checks.h"
#include "datasets/checks/image.h"
#include "datasets/checks/mail.h"
#include "datasets/checks/roles.h"
#include "datasets/checks/split.h"
#include "datasets/checks/steps.h"
#include "datasets/readers/reader.h"

gboolean ks_check_cells(KsDataset *dataset, const KsImport *import, KsContext *context,
                        GError **error) {
  if (dataset->rows > 0 && dataset->columns->len > 0 && ks_check_column(dataset, 0)->cells) {
    ks_check_numeric_header(dataset, import);
    if (!ks_check_repeated_headers(dataset, import, error))
      return FALSE;
    ks_check_footnotes(dataset, import);
  }
  ks_check_totals(dataset, import);
  return ks_check_types(dataset, import, context, error) &&
         ks_check_measure(dataset, context, error);
}

void ks_check_columns(KsDataset *dataset, const KsDataOptions *options) {
  const KsReader *reader = ks_reader_find_named(dataset->reading.format);
  gboolean is_table = reader->reads_text || reader == &ks_reader_xlsx;
  if (!reader->knows_roles && !dataset->has_header)
    ks_notes_add(dataset->notes, "There is no header, so the columns go by number.");
  if (is_table && reader != &ks_reader_libsvm)
    ks_dataset_pick_row_names(dataset);
  ks_check_counters(dataset);
  ks_check_padded_codes(dataset);
  gsize pixels = ks_import_count_pixels(&options->import);
  gboolean all_pixels = pixels > 0 && pixels == ks_dataset_count_features(dataset);
  if (!reader->knows_roles)
    ks_dataset_pick_label(dataset, !options->labels_file && !all_pixels);
}

gboolean ks_check_values(KsDataset *dataset, const KsImport *import, KsContext *context,
                         GError **error) {
  if (dataset->test_rows > 0 && !ks_check_measure(dataset, context, error))
    return FALSE;
  ks_check_missing_codes(dataset, import);
  ks_check_rounding(dataset);
  ks_check_spellings(dataset, import);
  ks_check_split(dataset);
  if ((ks_check_is_on(import, "mail") && !ks_check_mail(dataset, context, error)) ||
      !ks_dataset_settle_image(dataset, import, error))
    return FALSE;
  ks_check_spread(dataset);
  return TRUE;
}
