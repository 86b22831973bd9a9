/* The values of the data options. */
#pragma once

#include "datasets/edits/edits.h"
#include "datasets/options/import.h"
#include "datasets/table/dataset.h"
#include "engine/core/labels.h"

/* The share of rows held out in the window unless the user says otherwise. */
#define KS_WINDOW_HOLDOUT 0.2
/* In place of a share: the split that came with the data. */
#define KS_HOLDOUT_GIVEN (-1.0)

/* In place of a number of principal axes: no reduction. */
#define KS_REDUCE_NONE G_MAXSIZE

/* Zeroed, it means every default. It owns its strings. */
typedef struct {
  char *source;           /* A catalogue name, a file or a folder. */
                          /* Either may stand in for the source, which then only names it. */
  KsDataset *table;       /* Made in memory, as a painting is. */
  GBytes *content;        /* The bytes of a file. */
  char *labels_file;      /* --labels */
  char *test_file;        /* --test */
  char *label;            /* A column's name, its number from 1, or "none". */
  KsLabelKind label_kind; /* KS_LABELS_NONE lets the values decide. */
  KsScale scale;
  GStrv skip_steps; /* Of the preparation of counts. */
  gsize reduce;     /* Principal axes, or 0 for the default. */
  GStrv classes;
  char *where;    /* A filter that rows must pass. */
  KsEdits *edits; /* The user's own columns, or NULL. */
  gsize sample;
  double holdout;
  gboolean prefers_given_split; /* To `holdout`. Preparing settles and clears it. */
  gboolean roles_are_given;     /* By a model, so no column need look like a feature. */
  char *rows;                   /* Source rows from 1, as in "1-5,9", to keep after the split. */
  gboolean shuffle_labels;
  guint64 seed;
  KsImport import; /* Last: see ks_option_is_import(). */
} KsDataOptions;
