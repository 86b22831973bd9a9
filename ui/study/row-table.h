/* Some points of the open data as a table, in some order. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/runner/lane.h"
#include "ui/plot/selection.h"

typedef enum {
  KS_FIELD_ROW,
  KS_FIELD_PICTURE,
  KS_FIELD_DOCUMENT,
  KS_FIELD_COLUMN,
  KS_FIELD_NAMELESS, /* A number of an array. */
} KsFieldKind;

typedef struct {
  KsFieldKind kind;
  const KsColumn *column;
  guint place, number; /* A nameless one's in the matrix, and its number from 1. */
} KsTableField;

typedef struct {
  KsPrepared *prepared;
  GArray *fields; /* KsTableField: the user's own and other columns come before the features. */
  gsize count;
  guint32 *points;
} KsRowTable;
KS_DEFINE_SHARED(KsRowTable)

typedef struct {
  const KsSelection *only, *without; /* Each may be NULL. */
  const char *sort_by;               /* A heading; or NULL, for the file's order. */
  gboolean descending;
} KsRowTableRequest;

/* Publishes a KsRowTable. Missing cells come last, whichever way it is sorted. */
void ks_lane_list_rows(KsLane *lane, const KsPrepared *prepared, KsRowTableRequest request);

char *ks_row_table_get_heading(const KsRowTable *table, gsize field);

/* The start of a cell's text on one line, or NULL. */
char *ks_row_table_format_cell(const KsRowTable *table, gsize index, gsize field);
