/* Recording the active panel: a slider's sweep, a tour, or the steps of an optimisation. */
#pragma once

#include "ui/plot/movie.h"
#include "ui/study/captured-figure.h"

typedef enum { KS_ANIMATE_SLIDER, KS_ANIMATE_TOUR, KS_ANIMATE_STEPS } KsAnimated;

typedef struct {
  KsAnimated subject;
  const KsParameter *parameter; /* With its range, for a slider. */
  KsRange range;
  KsMovieFormat format;
} KsAnimationPlan;

typedef struct {
  KsAnimationPlan plan;
  KsCapturedFigure *picture;
  KsPrepared *prepared; /* The panel's. */
} KsAnimation;
KS_DEFINE_SHARED(KsAnimation)

typedef struct {
  KsMovieFormat format;
  GByteArray *bytes;
} KsRecording;
KS_DEFINE_SHARED(KsRecording)

/* Whether the active panel, which has a picture, can be recorded so; or else a KS_ERROR_USAGE. */
gboolean ks_animation_check(KsSession *session, KsAnimated subject, GError **error);

KsAnimation *ks_animation_new(KsSession *session, KsAnimationPlan plan);

/* Each fit is aligned to the one before, so that nothing mirrors. */
KsRecording *ks_animation_record(KsContext *context, const KsAnimation *animation);
