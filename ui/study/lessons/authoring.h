/* Adding a step to a lesson's file. */
#pragma once

#include "ui/study/lessons/lesson.h"

/* `words` holds the step's keys, all but its view. A lesson is begun if there is no such file. A
 * file that is no lesson of this version is refused, and left as it is. */
gboolean ks_lesson_append_step(const char *path, JsonObject *words, const KsView *view,
                               GError **error);
