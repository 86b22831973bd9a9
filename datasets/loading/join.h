/* Adds a second file to a data set that is not yet shared. */
#pragma once

#include "datasets/loading/load.h"

/* Appends a labels file's columns, and makes one of them the label or the row names. They are
 * made long enough for the `test_rows` that are still to be joined. */
gboolean ks_dataset_join_labels(KsDataset *dataset, const char *path, gsize test_rows,
                                const KsMonitor *monitor, GError **error);

/* Appends the rows of `test` to the matrix and to the first `own_columns` columns. Columns are
 * matched by name if both files have a header. */
gboolean ks_dataset_join_test(KsDataset *dataset, const KsDataset *test, guint own_columns,
                              const KsMonitor *monitor, GError **error);

/* Fills `column` from row `at` on with the cells of `from`, or as missing if that is NULL. */
void ks_column_append_cells(KsColumn *column, gsize at, const KsDataset *source,
                            const KsColumn *from, gsize rows);

/* Copies the notes of a second file, each with that file's name in it. */
void ks_dataset_join_notes(KsDataset *dataset, const KsDataset *from);
