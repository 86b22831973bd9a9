/* A sparse matrix from entries in any order. */
#pragma once

#include "engine/core/matrix.h"

typedef struct {
  guint32 row, column;
  float value;
} KsArrayEntry;

/* Sums repeats, and may reorder `entries`. NULL if a sum is infinite. */
KsMatrix *ks_array_entries_gather(GArray *entries, gsize rows, gsize columns);
