/* Every score of a picture: against the labels, and against the distances in the data. */
#pragma once

#include "engine/core/fit.h"
#include "engine/scores/neighbour-error.h"

#define KS_SCORE_NEIGHBOURS 10
/* With more training rows than the first, scores of distances come from a sample: of the second,
 * or of fewer where each row costs much to rank against all the others. */
#define KS_SCORE_EXACT_ROWS 3000
#define KS_SCORE_SAMPLE_ROWS 2000

/* All but the errors are over the training rows, and 1 at best. NaN where one does not apply. */
typedef struct {
  KsErrors errors; /* Over all the axes. */
  /* Venna and Kaski's measures, which need more than 2 × KS_SCORE_NEIGHBOURS rows. */
  double trustworthiness; /* Neighbours in the plot are close in the data. */
  double continuity;      /* Neighbours in the data are close in the plot. */
  double shepard;         /* The rank correlation of pair distances in the data and in the plot. */
  gsize sampled;          /* The rows that those three come from, or 0 if from all. */
  double hsic;            /* With the labels; it has no fixed best. */
  gsize hsic_sampled;
} KsScores;

#define KS_NO_SCORES ((KsScores){KS_NO_ERRORS, NAN, NAN, NAN, 0, NAN, 0})

/* Scores an embedding. It measures distances in the data, so it is too slow for every frame. */
gboolean ks_score_embedding(KsContext *context, const KsEmbedding *embedding, KsScores *scores);
