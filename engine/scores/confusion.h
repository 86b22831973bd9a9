/* Which classes a picture mistakes for which. */
#pragma once

#include "engine/core/fit.h"
#include "engine/core/plane.h"

typedef struct {
  KsEmbedding *embedding;
  gboolean held_out; /* It counts the held-out points, or if there are none the training points. */
  gint32 *guesses;   /* Each point's nearest training point's class, or KS_UNLABELLED if it is not
                        counted. */
  KsDense *counts;   /* A row for each true class, and a column for each guess. */
} KsConfusion;
KS_DEFINE_SHARED(KsConfusion)

/* On one plane. The labels must be classes. Of neighbours that tie, the first decides. */
KsConfusion *ks_confusion_new(KsContext *context, const KsEmbedding *embedding,
                              const KsPlane *plane);
