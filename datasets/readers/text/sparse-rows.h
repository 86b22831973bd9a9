/* Builds a data set's matrix from lines that list their entries. */
#pragma once

#include "datasets/readers/text/lines.h"

/* Zeroed, it is empty. Errors name the line that `lines` is at. */
typedef struct {
  gsize rows, entries;
  gsize row_capacity, entry_capacity;
  gsize *starts;
  guint32 *indices;
  double *values; /* Rounded at the end, if the matrix stays sparse. */
} KsSparseRows;

/* Adds an entry to the row at hand, in any order but once a column. Zeros take no room. */
gboolean ks_sparse_rows_add(KsSparseRows *rows, const KsLines *lines, guint32 column, double value,
                            GError **error);

/* Ends the row at hand, which may be empty. */
gboolean ks_sparse_rows_end_row(KsSparseRows *rows, const KsLines *lines, GError **error);

/* Gives the data set its rows, and a matrix of `width` columns from `first_column` on. Columns that
 * live in the matrix must have been added; dense ones take their own numbers. Call it once, with at
 * least one row. */
gboolean ks_sparse_rows_finish(KsSparseRows *rows, KsDataset *dataset, guint32 first_column,
                               gsize width, gboolean dense, GError **error);

void ks_sparse_rows_clear(KsSparseRows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsSparseRows, ks_sparse_rows_clear)
