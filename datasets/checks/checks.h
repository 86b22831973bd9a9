/* The one stage that decides what a table's rows and columns are, whatever its format. Each check
 * is a file: what it finds, what it does about that, and the option that overrules it. */
#pragma once

#include "datasets/options/options.h"
#include "datasets/table/notes.h"
#include "datasets/table/reporting.h"

/* For any file that was read: sets aside the rows that are not data, and tells numbers from text.
 */
gboolean ks_check_cells(KsDataset *dataset, const KsImport *import, KsContext *context,
                        GError **error);

/* For the data's own file: takes names, counters and codes out of the features, and picks the
 * label.
 */
void ks_check_columns(KsDataset *dataset, const KsDataOptions *options);

/* Whether a note is about reading a column as numbers, and so is untrue of its classes. */
gboolean ks_note_concerns_numbers(const KsNote *note);

/* For the data with its other files joined, and the user's choices made. */
gboolean ks_check_values(KsDataset *dataset, const KsImport *import, KsContext *context,
                         GError **error);
