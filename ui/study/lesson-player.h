/* Takes a session through a lesson, a step at a time.
 *
 * Signals: "changed" (the step or its state); "step-left" (before another is set up); "step-ready"
 * (its view shows). */
#pragma once

#include "ui/study/lessons/lesson.h"
#include "ui/study/session.h"

#define KS_TYPE_LESSON_PLAYER (ks_lesson_player_get_type())
G_DECLARE_FINAL_TYPE(KsLessonPlayer, ks_lesson_player, KS, LESSON_PLAYER, GObject)

typedef struct {
  KsLesson *lesson;
  char *sequel;     /* The name of the bundled lesson that follows, or NULL. */
  const char *name; /* Its own, if it is bundled; otherwise NULL. Interned. */
  gsize index;
  const KsLessonStep *step; /* The lesson's step at that index, or its offline variant. */
  gboolean lacks_data;      /* The step's own data was not on disk. */
  gboolean ready;           /* The view of `step` has been set up. */
  gboolean loading;
} KsLessonPlayerState;

/* It has no lesson until it is started. */
KsLessonPlayer *ks_lesson_player_new(KsSession *session);

const KsLessonPlayerState *ks_lesson_player_get_state(KsLessonPlayer *self);

/* Shows a lesson's first step. `name` is its bundled name or its path. */
void ks_lesson_player_start(KsLessonPlayer *self, const KsLesson *lesson, const char *name);

/* Shows a step, counted from 0. It downloads nothing. */
void ks_lesson_player_go_to(KsLessonPlayer *self, gsize index);

/* Loads the step's own data, downloading it. The step changes only if that succeeds. */
void ks_lesson_player_download(KsLessonPlayer *self);

KsSession *ks_lesson_player_get_session(KsLessonPlayer *self);
