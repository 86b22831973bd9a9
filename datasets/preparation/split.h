/* The rows in use and their labels: filtered, sampled, and split into training and held-out rows.
 * Every panel shares one split. A "point" numbers the training rows first. */
#pragma once

#include "datasets/filter/filter.h"
#include "datasets/options/options.h"
#include "datasets/table/dataset.h"
#include "engine/core/context.h"
#include "engine/core/labels.h"
#include "engine/core/parameter.h"

typedef struct {
  KsDataset *dataset;
  KsDataOptions options;
  gsize points, train_points;
  guint32 *source_rows; /* Each point's row in the data set, from 0. They rise within each part. */
  gsize whole_points;   /* How many points there would be without --rows. */

  const KsColumn *label; /* NULL without labels, as is its name. */
  char *label_name;
  KsLabels *labels;           /* Of the points, and shuffled if the options say so. */
  const KsColumn *read_label; /* The file's column that the label is or corrects, or NULL. */
  KsLabels *row_labels;       /* Its values, for every row of the data set. */
  guint32 *groups;            /* What ks_split_new() was given. */
  GStrv class_names;          /* In the order of their numbers; empty without classes. */
  gsize *class_sizes; /* Over all points. A class that --rows empties stays, to keep its look. */
  guint *class_ranks; /* Each class's place among all that the label's column has. */
  gsize column_classes;
  gsize unlabelled;
  KsRange label_range; /* Of a numeric target. */

  GPtrArray *notes; /* KsNote: the data set's, and what was picked here. */
} KsSplit;
KS_DEFINE_SHARED(KsSplit)

/* Source rows that share a number in `groups`, which may be NULL, are held out together. */
KsSplit *ks_split_new(const KsDataset *dataset, const KsDataOptions *options, const guint32 *groups,
                      GError **error);

/* The label that a point was given, as text, or NULL if it has none. */
char *ks_split_format_label(const KsSplit *split, gsize point);

/* The points in the order of their rows in the data set. Free with g_free(). */
guint32 *ks_split_order_points(const KsSplit *split);

/* The source rows of the flagged points, as in "1-5,9". */
char *ks_split_format_rows(const KsSplit *split, const guint8 *points);

/* A flag for each point, set if the text names its row; or NULL if the text is no list of rows. */
guint8 *ks_split_parse_rows(const KsSplit *split, const char *text);

/* A flag for each point that passes a filter, as ks_filter_run() gives for rows. */
guint8 *ks_split_run_filter(const KsSplit *split, const char *text, KsFilterPlace *place,
                            GError **error);
