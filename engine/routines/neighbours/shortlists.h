/* For each of some rows, the nearest candidates offered so far. */
#pragma once

#include "engine/routines/neighbours/neighbours.h"

typedef struct KsShortlists KsShortlists;
KS_DEFINE_SHARED(KsShortlists)

/* Empty lists for `rows` rows from `first`, each to end with `count` entries. With `skip_own`, a
 * row does not take the candidate of its own number. */
KsShortlists *ks_shortlists_new(gsize first, gsize rows, gsize count, gboolean skip_own);

/* Training rows: those listed, or else those from `first`. */
typedef struct {
  const guint32 *listed;
  gsize first, count;
} KsCandidates;

/* Offers a row candidates that it has not seen, with their squared distances. Call from any thread:
 * the outcome does not depend on the order. */
void ks_shortlists_offer(KsShortlists *lists, gsize row, KsCandidates candidates,
                         const float *distances);

/* Writes the lists, each of which must have been offered enough, to their rows of `found`. */
gboolean ks_shortlists_finish(KsContext *context, KsShortlists *lists, KsNeighbours *found);
