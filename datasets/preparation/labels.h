/* Chooses the label column, and reads it as classes or as numbers. */
#pragma once

#include "datasets/options/options.h"
#include "datasets/table/dataset.h"

typedef struct {
  const KsColumn *column; /* May be NULL. */
  KsLabels *labels;       /* Of every row of the data set. */
  GPtrArray *class_names;
  /* The same from the file: the label itself, or what it corrects, or none. They decide the split
   * and the features, so that an edit changes neither. */
  const KsColumn *read_column;
  KsLabels *as_read;
} KsRowLabels;

/* Fills the zeroed `out`, which must be cleared even after a failure. */
gboolean ks_row_labels_read(const KsDataset *dataset, const KsDataOptions *options,
                            GPtrArray *notes, KsRowLabels *out, GError **error);

void ks_row_labels_clear(KsRowLabels *labels);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsRowLabels, ks_row_labels_clear)
