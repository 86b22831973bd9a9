/* Reading one step, for lesson.c. */
#pragma once

#include "ui/study/lessons/lesson.h"
#include "ui/study/workspace/view-json.h"

/* Fills a zeroed step, which needs clearing even after a failure. `previous` may be NULL. */
gboolean ks_lesson_step_read(JsonObject *object, const KsLessonStep *previous, KsViewFile file,
                             KsLessonStep *step, GError **error);

void ks_lesson_step_clear(KsLessonStep *step);

/* Reads text of at most `limit` characters. If it is `required`, it may not be absent or blank. */
gboolean ks_lesson_read_text(JsonObject *object, const char *key, glong limit, gboolean required,
                             char **text, GError **error);
