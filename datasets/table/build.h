/* For whatever makes a data set. Once it is shared, nothing here may be called on it. */
#pragma once

#include "datasets/table/dataset.h"
#include "datasets/table/notes.h"

/* A data set with no matrix or columns yet. */
KsDataset *ks_dataset_new(const char *name, gsize rows, KsScale default_scale);

/* A data set that shares all of a loaded one, and may be given more columns and notes. */
KsDataset *ks_dataset_extend(const KsDataset *loaded);

/* Appends a column that has no values yet. */
KsColumn *ks_dataset_add_column(KsDataset *dataset, const char *name, KsRole role);

/* Appends a feature for each of the first `count` columns of the matrix, as in "column 1". */
void ks_dataset_add_numbered_features(KsDataset *dataset, const char *stem, gsize first,
                                      gsize count);

/* Moves the numbers of every column that is not a feature out of the matrix. */
void ks_dataset_compact(KsDataset *dataset);

/* Moves every column's numbers out of the matrix, and drops it and the words. */
void ks_dataset_clear_matrix(KsDataset *dataset);

/* Moves each column to its place in a narrower matrix, or drops it for -1. Places must rise. */
void ks_matrix_keep_columns(KsMatrix *matrix, const gssize *places, gsize width);

/* Makes the features nameless pixels of that shape. */
void ks_dataset_set_image(KsDataset *dataset, KsImageShape shape);

/* The column that each row marks with a 1, or NaN; NULL unless the others are all 0 or −1. */
double *ks_matrix_decode_one_hot(const KsMatrix *matrix);

/* Copies the named features into the matrix, in single precision. There may be no nameless ones
 * beside those outside it. */
void ks_dataset_pack_features(KsDataset *dataset);

/* Marks a row as no data. */
void ks_dataset_skip_row(KsDataset *dataset, gsize row);

/* Gives the data a split of its own, which holds out all but the first rows. */
void ks_dataset_split_at(KsDataset *dataset, gsize training_rows);

/* Appends a feature for each column of the matrix, named by the rows of `names`, which may be NULL.
 * The data set is then an assay. */
void ks_dataset_name_matrix(KsDataset *dataset, const KsColumn *names);

void ks_dataset_add_embedding(KsDataset *dataset, const char *name, const KsDense *coordinates);

/* A column with no values yet, of no data set. */
KsColumn *ks_column_new(const char *name, KsRole role);
void ks_column_free(KsColumn *column);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KsColumn, ks_column_free)

/* Gives a column whole numbers, as typed cells if a double would lose their digits. `missing` flags
 * rows, and may be NULL. */
void ks_column_set_integers(KsColumn *column, const gint64 *integers, gboolean are_unsigned,
                            const guint8 *missing, gsize rows);
