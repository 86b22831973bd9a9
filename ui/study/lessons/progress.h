/* The step that each bundled lesson was left at, kept in the user's state folder. */
#pragma once

#include <glib.h>

/* From 0, which is also the answer for a lesson that was never opened. */
gsize ks_lesson_progress_get(const char *name);
void ks_lesson_progress_set(const char *name, gsize step);

/* Whether the welcome has been dismissed. */
gboolean ks_welcome_is_dismissed(void);
void ks_welcome_dismiss(void);
