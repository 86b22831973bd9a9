/* From a source to a data set. It blocks, so the window calls it on a worker thread. */
#pragma once

#include "datasets/options/options.h"

#include <gio/gio.h>

/* How a caller follows and stops a load. Any member may be NULL, and so may the whole. */
typedef struct {
  GCancellable *cancellable;
  /* Called on the loading thread. `fraction` is negative when unknown. */
  void (*report)(const char *activity, double fraction, gpointer data);
  gpointer data;
} KsMonitor;

/* Loads options->source, with its labels file and test file. Errors are KS_ERROR_DATA,
 * KS_ERROR_TOO_LARGE or G_IO_ERROR_CANCELLED, and name the file, the place and the cause. */
KsDataset *ks_dataset_load(const KsDataOptions *options, const KsMonitor *monitor, GError **error);
