/* From a data set to a problem: label, filter, sample, split, and scale. */
#pragma once

#include "datasets/loading/load.h"
#include "engine/core/parameter.h"

typedef struct {
  KsDataset *dataset;
  KsDataOptions options;
  KsProblem *problem;
  guint32 *source_rows; /* Each point's row in the data set, from 0. They rise within a split. */
  KsScale scale;        /* The one used, never KS_SCALE_DEFAULT. */
  char *label_name;     /* NULL without labels. */
  GStrv class_names;    /* In the order of their numbers; empty without classes. */
  gsize *class_sizes;   /* Over all points. A class that --rows empties stays, to keep its look. */
  gsize whole_points;   /* How many points there would be without --rows. */
  gsize unlabelled;
  KsRange label_range;  /* Of a numeric target. */
  GStrv feature_names;  /* One a column of the problem; NULL for pixels. */
  guint8 *used_columns; /* A flag for each of the data set's columns that gives features. */
  GPtrArray *findings;  /* KsNote: the data set's, and what was picked or filled in here, folded. */
  GStrv notes;          /* The same, worded for the command line. */
} KsPrepared;
KS_DEFINE_SHARED(KsPrepared)

/* Whatever is learnt from the data (means, scales, vocabulary, word weights) comes from training
 * rows only. Errors are as for ks_dataset_load(). */
KsPrepared *ks_prepare(const KsDataset *dataset, const KsDataOptions *options,
                       const KsMonitor *monitor, GError **error);

/* The order in which the hold-out visits rows, taking the first of each class. Free with g_free().
 */
guint32 *ks_holdout_order(guint64 seed, gsize rows);

/* The label that a point was given, as text, or NULL if it has none. */
char *ks_prepared_format_label(const KsPrepared *prepared, gsize point);

/* As in "2,007 × 256 · 10 classes". */
char *ks_prepared_describe(const KsPrepared *prepared);
