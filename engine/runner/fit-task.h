/* Fitting a method in a lane, and publishing its pictures. */
#pragma once

#include "engine/core/fit.h"
#include "engine/runner/lane.h"
#include "engine/scores/neighbour-error.h"

/* What the task publishes. */
typedef struct {
  KsEmbedding *embedding;
  KsErrors errors; /* Over all the axes. */
  KsPlane plane;
  KsErrors plane_errors; /* On that plane. */
  double seconds;
} KsScoredEmbedding;
KS_DEFINE_SHARED(KsScoredEmbedding)

/* Scores an embedding's errors. */
KsScoredEmbedding *ks_scored_new(KsContext *context, const KsEmbedding *embedding,
                                 const KsPlane *plane, double seconds);

/* An embedding and a plane with no errors yet, as a request. */
KsScoredEmbedding *ks_scored_new_unscored(const KsEmbedding *embedding, const KsPlane *plane);

/* The same under other labels, with no errors yet. */
KsScoredEmbedding *ks_scored_relabel(const KsScoredEmbedding *scored, const KsProblem *problem);

/* Scores an embedding, and publishes it. */
gboolean ks_task_publish_scored(KsTask *task, const KsEmbedding *embedding, const KsPlane *plane,
                                double seconds);

/* Whether its plane's errors are those of this one. */
gboolean ks_scored_has_plane(const KsScoredEmbedding *scored, const KsPlane *plane);

/* Those errors, or KS_NO_ERRORS. */
KsErrors ks_scored_get_plane_errors(const KsScoredEmbedding *scored, const KsPlane *plane);

/* Asks for the same embedding, scored on another plane. */
void ks_lane_score_plane(KsLane *lane, const KsScoredEmbedding *scored, const KsPlane *plane);

typedef enum {
  KS_FIT_FRESH,   /* From the cold start, drawn as it converges. */
  KS_FIT_PREVIEW, /* A slider is moving: quickly, from the last picture. */
  KS_FIT_SETTLE,  /* It was released: from the cold start, and only the end is drawn. */
  KS_FIT_SWITCH,  /* To another form of the method: only the end is drawn, with no preview. */
  KS_FIT_END,     /* The same, with or without a picture to stand in meanwhile. */
} KsFitMode;

/* Asks for a fit. `previous` is the picture on show, or NULL, and `plane` is its plane. */
void ks_lane_fit(KsLane *lane, const KsProblem *problem, const KsSpec *spec, KsFitMode mode,
                 const KsEmbedding *previous, const KsPlane *plane);
