/* A window's lesson. */
#pragma once

#include "ui/widgets/window.h"

/* Starts a bundled lesson by name, or a .kslesson file once that is read. A failure is shown, and
 * changes nothing. */
void ks_window_open_lesson(KsWindow *window, const char *name);

/* Returns to the user's own work, if a lesson shows. */
void ks_window_leave_lesson(KsWindow *window);

gboolean ks_window_has_lesson(KsWindow *window);

/* Whether a step of the lesson on show uses that data. */
gboolean ks_window_is_lesson_data(KsWindow *window, const char *source);
