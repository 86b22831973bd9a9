/* Fitting a method in a lane, and publishing its pictures. */
#pragma once

#include "engine/core/fit.h"
#include "engine/runner/lane.h"
#include "engine/scores/neighbour-error.h"

/* What the task publishes. */
typedef struct {
  KsSnapshot *snapshot;
  KsErrors errors;
  double seconds;
} KsFrame;
KS_DEFINE_SHARED(KsFrame)

/* Scores a snapshot's errors. */
KsFrame *ks_frame_new(KsContext *context, const KsSnapshot *snapshot, double seconds);

/* Does that, and publishes it. */
gboolean ks_task_publish_frame(KsTask *task, const KsSnapshot *snapshot, double seconds);

typedef enum {
  KS_FIT_FRESH,   /* From the cold start, drawn as it converges. */
  KS_FIT_PREVIEW, /* A slider is moving: quickly, from the last picture. */
  KS_FIT_SETTLE,  /* It was released: from the cold start, and only the end is drawn. */
} KsFitMode;

/* Asks for a fit. `previous` is the picture on show, or NULL. */
void ks_lane_fit(KsLane *lane, const KsProblem *problem, const KsSpec *spec, KsFitMode mode,
                 const KsSnapshot *previous);
