/* The file formats. A format is one file, and one line in reader.c. */
#pragma once

#include "datasets/readers/input.h"

/* Zeroed, it lets the file decide. */
typedef struct {
  gboolean no_header;
} KsReadOptions;

typedef struct {
  /* Whether this is the format, judging by the name and the first block. */
  gboolean (*recognises)(const KsInput *input);
  /* Numeric columns come back as features and text as extras: see ks_dataset_pick_roles(). */
  KsDataset *(*read)(KsInput *input, const KsReadOptions *options, GError **error);
} KsReader;

extern const KsReader ks_reader_csv;

/* Reads a file with the first reader that recognises it. `options` may be NULL. */
KsDataset *ks_read_file(const char *path, const KsReadOptions *options, const KsMonitor *monitor,
                        GError **error);
