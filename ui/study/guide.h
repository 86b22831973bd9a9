/* Takes a session through a lesson, a step at a time.
 *
 * Signals: "changed" (the step or its state); "step-left" (before another is set up); "step-ready"
 * (its view shows). */
#pragma once

#include "ui/study/lessons/lesson.h"
#include "ui/study/session.h"

#define KS_TYPE_GUIDE (ks_guide_get_type())
G_DECLARE_FINAL_TYPE(KsGuide, ks_guide, KS, GUIDE, GObject)

typedef struct {
  KsLesson *lesson;
  char *sequel; /* The name of the bundled lesson that follows, or NULL. */
  gsize index;
  const KsLessonStep *step; /* The lesson's step at that index, or its offline variant. */
  gboolean lacks_data;      /* The step's own data was not on disk. */
  gboolean ready;           /* The view of `step` has been set up. */
  gboolean loading;
} KsGuideState;

/* It has no lesson until it is started. */
KsGuide *ks_guide_new(KsSession *session);

const KsGuideState *ks_guide_get_state(KsGuide *self);

/* Shows a lesson's first step. `name` is its bundled name or its path. */
void ks_guide_start(KsGuide *self, const KsLesson *lesson, const char *name);

/* Shows a step, counted from 0. It downloads nothing. */
void ks_guide_go_to(KsGuide *self, gsize index);

/* Loads the step's own data, downloading it. The step changes only if that succeeds. */
void ks_guide_download(KsGuide *self);
