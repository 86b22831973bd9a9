/* The studies of one window, and which of them shows: the user's own, a lesson's or a painting's.
 *
 * Signals: "shown-changed"; "lesson-started" (the KsLessonPlayer, before its first step);
 * "lesson-read" (a file's path); "lesson-left"; "lesson-failed" (a message). */
#pragma once

#include "ui/study/lesson-player.h"
#include "ui/study/painted-study.h"

#define KS_TYPE_STUDIES (ks_studies_get_type())
G_DECLARE_FINAL_TYPE(KsStudies, ks_studies, KS, STUDIES, GObject)

KsStudies *ks_studies_new(KsRunner *runner);

/* Stops all their work for good. */
void ks_studies_close(KsStudies *self);

KsStudy *ks_studies_get_shown(KsStudies *self);
KsStudy *ks_studies_get_own(KsStudies *self);

/* Shows the user's own study, leaving any lesson. */
void ks_studies_show_own(KsStudies *self);

/* Starts a bundled lesson by name, or a .kslesson file once that is read. A failure changes
 * nothing.
 */
void ks_studies_open_lesson(KsStudies *self, const char *name);

/* Returns to the study that showed before the lesson, if there is one. */
void ks_studies_leave_lesson(KsStudies *self);

/* Both NULL outside a lesson. */
KsLessonPlayer *ks_studies_get_player(KsStudies *self);
KsStudy *ks_studies_get_lesson(KsStudies *self);

/* Whether a step of the lesson uses that data. */
gboolean ks_studies_is_lesson_data(KsStudies *self, const char *source);

/* Shows the painting, which starts blank or from a saved one that is on show. */
void ks_studies_show_painting(KsStudies *self);

/* If the painting shows, returns to the lesson or else to the user's own study. The painting is
 * kept.
 */
void ks_studies_leave_painting(KsStudies *self);

/* NULL until it has first been shown. */
KsPaintedStudy *ks_studies_get_painted_study(KsStudies *self);
gboolean ks_studies_shows_painting(KsStudies *self);
