/* A second file that has a row for each of a split's points. */
#pragma once

#include "datasets/preparation/split.h"

typedef struct {
  KsDataset *table;
  const KsColumn *key; /* The column that the rows were matched by, or NULL for their position. */
  guint32 *rows;       /* Each point's row in the table. */
} KsMatchedFile;

/* Reads a file of any supported format into the zeroed `file`, which must be cleared even after a
 * failure. Rows are matched by a column called "row", which counts the data's rows from 1; or else
 * by ids; or else in order, with all the data's rows or with just those in use. With `as_typed`, no
 * number is taken for a missing value. */
gboolean ks_matched_file_read(const char *path, const KsSplit *split, gboolean as_typed,
                              KsContext *context, KsMatchedFile *file, GError **error);

/* A sentence on how the rows were matched. */
char *ks_matched_file_describe(const KsMatchedFile *file);

void ks_matched_file_clear(KsMatchedFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsMatchedFile, ks_matched_file_clear)
