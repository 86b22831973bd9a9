/* The user's own columns, which name groups of rows or correct a column of the data. The data
 * itself never changes. Both types are immutable once shared, so an undo step is a reference. */
#pragma once

#include "datasets/table/dataset.h"

#define KS_NO_GROUP (-1)

typedef struct {
  char *name;
  KsColumnOrigin origin;
  char *basis;       /* The column that it corrects or suggests for, or NULL. */
  GPtrArray *groups; /* Their names, all different. */
  GArray *looks;     /* guint: each group's place in the palette. */
  gsize rows;        /* Of the data that it is bound to; 0 if to none. */
  /* The keys (see row-keys.h) of edited rows that this data lacks, and the ids that keys are from.
   */
  GPtrArray *unmatched;
  char *id_column;
  gint32 *codes;      /* The group of each row, and then of each unmatched key. */
  float *confidences; /* A row each, for suggestions; or NULL. */
} KsOwnColumn;
KS_DEFINE_SHARED(KsOwnColumn)

typedef struct {
  KsDataset *dataset; /* As it was loaded. NULL for edits that have only been read from a file. */
  GPtrArray *columns; /* KsOwnColumn. */
  guint series; /* Edits that share a number above 0 are one undo step, as in a slider's drag. */
} KsEdits;
KS_DEFINE_SHARED(KsEdits)

/* A column in which no row has a group. `name` and `basis`, which may be NULL, are copied. */
KsOwnColumn *ks_own_column_new(const char *name, KsColumnOrigin origin, const char *basis,
                               gsize rows);

/* A copy to change. */
KsOwnColumn *ks_own_column_copy(const KsOwnColumn *column);

/* The group of that name, which is added if need be. An empty name is KS_NO_GROUP. */
gint32 ks_own_column_add_group(KsOwnColumn *column, const char *name);

/* Gives every row the value that a column of the same data has. FALSE if it has too many. */
gboolean ks_own_column_take_values(KsOwnColumn *column, const KsDataset *dataset,
                                   const KsColumn *source);

/* Renames a group. Another group's name merges the two, and an empty one deletes it. */
void ks_own_column_rename_group(KsOwnColumn *column, guint group, const char *name);

/* No columns yet. */
KsEdits *ks_edits_new(const KsDataset *dataset);

/* A copy in which `column` replaces the one called `name`, or is added if there is none. NULL
 * deletes that one. */
KsEdits *ks_edits_replace(const KsEdits *edits, const char *name, const KsOwnColumn *column);

/* The column of that name, or NULL. `edits` and `name` may be NULL. */
const KsOwnColumn *ks_edits_find(const KsEdits *edits, const char *name);

/* `wanted`, with a number after it if the data or the edits have such a column. */
char *ks_edits_choose_name(const KsEdits *edits, const char *wanted);
