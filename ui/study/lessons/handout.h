/* A lesson as a PDF, with each step's text and figures. */
#pragma once

#include "engine/core/context.h"
#include "ui/study/lessons/lesson.h"

/* It fits every step, and downloads nothing. */
gboolean ks_handout_write(KsContext *context, const KsLesson *lesson, const char *path);
