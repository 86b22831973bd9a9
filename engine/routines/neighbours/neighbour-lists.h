/* Each row's nearest rows, as a search finds them. */
#pragma once

#include "engine/core/shared.h"

typedef struct {
  float squared_distance; /* Under the cosine metric, between the rows at unit length. */
  guint32 row;
} KsNeighbour;

typedef struct {
  gsize rows, count;
  KsNeighbour *entries;
  gboolean approximate; /* Some true neighbours may be missing. The distances are true. */
  double recall;        /* The share of the true ten nearest that sampled rows found, or 1. */
} KsNeighbours;
KS_DEFINE_SHARED(KsNeighbours)

/* A row's neighbours, nearest first; ties go to the earlier training row. */
static inline KsNeighbour *ks_neighbours_of(const KsNeighbours *neighbours, gsize row) {
  return neighbours->entries + row * neighbours->count;
}

/* Room for a search's answer. */
KsNeighbours *ks_neighbours_new(gsize rows, gsize count);
