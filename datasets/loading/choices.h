/* Gives columns the roles that the user chose, in a data set that is not yet shared. */
#pragma once

#include "datasets/options/options.h"
#include "datasets/table/reporting.h"

/* Applies --features, --one-hot, --ignore, --row-names and --text-column; on one column, the later
 * of these wins. If no numbers are then left, it makes features of the text. */
gboolean ks_dataset_apply_choices(KsDataset *dataset, const KsImport *import, GError **error);

/* If a column has KS_ROLE_TEXT, makes its cells the documents and their words the matrix. */
gboolean ks_dataset_make_documents(KsDataset *dataset, KsContext *context, GError **error);

/* If no column is a feature yet, makes features of the text, or else fails. */
gboolean ks_dataset_ensure_features(KsDataset *dataset, const KsImport *import, GError **error);
