/* A lesson's step in words, with the buttons that move through it. */
#pragma once

#include "ui/study/lesson-player.h"

#include <gtk/gtk.h>

#define KS_TYPE_LESSON_PANE (ks_lesson_pane_get_type())
G_DECLARE_FINAL_TYPE(KsLessonPane, ks_lesson_pane, KS, LESSON_PANE, GtkBox)

/* It fills in when the player next changes. */
GtkWidget *ks_lesson_pane_new(KsLessonPlayer *player);
