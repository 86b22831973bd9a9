/* The steps of ks_prepare(), in the order they run, and what they share. */
#pragma once

#include "datasets/build.h"
#include "datasets/monitor.h"
#include "datasets/prepare.h"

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
  double *offsets;            /* What each feature is measured from. */
} KsPreparation;

/* Sets `label`, `row_labels` and `class_names`. */
gboolean ks_prepare_labels(KsPreparation *preparation, GError **error);

/* Filters, samples and splits the rows. */
gboolean ks_prepare_rows(KsPreparation *preparation, GError **error);

/* Sets the matrices, offsets and feature names from a table or an array. */
gboolean ks_prepare_features(KsPreparation *preparation, GError **error);

/* The same for documents: picks the vocabulary and weighs the words. */
gboolean ks_prepare_words(KsPreparation *preparation, GError **error);

/* Fills in missing values and applies the scale. */
gboolean ks_prepare_scale(KsPreparation *preparation, GError **error);
