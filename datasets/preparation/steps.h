/* The steps of ks_prepare(), in the order they run, and what they share. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "datasets/table/build.h"
#include "datasets/table/monitor.h"

typedef struct {
  const KsDataset *dataset;
  const KsDataOptions *options;
  const KsMonitor *monitor;
  KsPrepared *prepared;
  GPtrArray *notes;

  const KsColumn *label; /* May be NULL. */
  KsLabels *row_labels;  /* Of every row of the data set. */
  GPtrArray *class_names;
  gsize points, train_points; /* Their rows are prepared->source_rows. */
  KsMatrix *train, *test;     /* `train` may be the data set's own matrix. */
  GPtrArray *number_columns;  /* The numeric features outside the data set's matrix. */
  KsMatrix *numbers[2];       /* Their values, for the training rows and the held-out ones. */
  gsize filled;               /* How many missing values have been filled in already. */
  const guint32 *groups; /* Source rows that share a number are held out together. May be NULL. */
} KsPreparation;

/* Lists a column's values in natural order, and gives each row its place among them, or
 * KS_UNLABELLED. FALSE if there are more than `limit`. */
gboolean ks_column_rank_values(const KsDataset *dataset, const KsColumn *column, gint32 limit,
                               gint32 *codes, GPtrArray *names);

/* Sets `label`, `row_labels` and `class_names`. */
gboolean ks_prepare_labels(KsPreparation *preparation, GError **error);

/* Sets prepared->used_columns. */
void ks_prepare_columns(KsPreparation *preparation);

/* Filters, samples and splits the rows. */
gboolean ks_prepare_rows(KsPreparation *preparation, GError **error);

/* Applies --rows to the points. Takes the labels of all, and returns those of the points kept. */
KsLabels *ks_prepare_subset(KsPreparation *preparation, const KsLabels *labels, GError **error);

/* Sets the matrices and feature names from the data set's own matrix. */
gboolean ks_prepare_features(KsPreparation *preparation, GError **error);

/* The same for documents: picks the vocabulary and weighs the words. */
gboolean ks_prepare_words(KsPreparation *preparation, GError **error);

/* Sets `number_columns` and `numbers`. */
gboolean ks_prepare_numbers(KsPreparation *preparation, GError **error);

/* Appends those, and the one-hot columns, to the matrices. */
gboolean ks_prepare_added_features(KsPreparation *preparation, GError **error);

/* Fills in missing values and applies the scale. */
gboolean ks_prepare_scale(KsPreparation *preparation, GError **error);

/* If the hold-out parted copies of a row, a number for each source row that copies share; or else
 * NULL. The numbers are below the count of points. */
guint32 *ks_prepared_group_leaks(const KsPrepared *prepared);

/* Says which held-out rows test nothing. */
void ks_prepared_note_leaks(const KsPrepared *prepared, GPtrArray *notes);
