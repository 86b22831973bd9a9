/* Adds a second file to a data set that is not yet shared. */
#pragma once

#include "datasets/options/options.h"
#include "datasets/table/reporting.h"

/* Appends the labels file's columns, and makes one of them the label or the row names. They are
 * made long enough for the rows of `test`, which may be NULL and is still to be joined. */
gboolean ks_dataset_join_labels(KsDataset *dataset, const KsDataset *test,
                                const KsDataOptions *options, KsContext *context, GError **error);

/* Appends the rows of `test` to the matrix and to the first `own_columns` columns. Columns are
 * matched by name if both files have a header. `test` may lack the chosen `label`, which may be
 * NULL. */
gboolean ks_dataset_join_test(KsDataset *dataset, const KsDataset *test, guint own_columns,
                              const char *label, KsContext *context, GError **error);

/* Gives a column of `at` rows `count` more, from the listed rows of `from`, or from its first if
 * there is no list. They are missing where the row is negative, or `from` is NULL. */
void ks_column_append_cells(KsColumn *column, gsize at, const KsDataset *source,
                            const KsColumn *from, const gssize *rows, gsize count);

/* Copies the notes of a second file, each with that file's name in it. Unless it is read by
 * all the data's options, a remedy that would not reach it is dropped. */
void ks_dataset_join_notes(KsDataset *dataset, const KsDataset *from, gboolean is_read_alike);
