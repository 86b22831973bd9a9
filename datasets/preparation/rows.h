/* Chooses the rows: classes are filtered, then rows sampled, then split. */
#pragma once

#include "datasets/preparation/labels.h"

typedef struct {
  const KsDataset *dataset;
  const KsDataOptions *options;
  const KsRowLabels *labels;
  const guint32 *groups; /* Source rows that share a number are held out together. May be NULL. */
  /* What is chosen. The caller frees `rows`, even after a failure. */
  guint32 *rows;
  gsize points, train_points;
} KsRowChoice;

gboolean ks_rows_choose(KsRowChoice *choice, GError **error);

/* Then keeps only the rows of --rows, so that each keeps its split and its label. It takes the
 * labels of all the points, and returns those of the points kept. */
KsLabels *ks_rows_narrow(KsRowChoice *choice, const KsLabels *labels, GPtrArray *notes,
                         GError **error);

/* The order in which the hold-out visits rows, taking the first of each class. Free with g_free().
 */
guint32 *ks_holdout_order(guint64 seed, gsize rows);
