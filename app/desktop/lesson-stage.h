/* What a lesson's step sets up beyond its view: its tool, and the outline of the control to try. */
#pragma once

#include "ui/study/lessons/lesson.h"
#include "ui/widgets/window/window.h"

/* The window must show the step's view. */
void ks_lesson_stage_set(KsWindow *window, const KsLessonStep *step);

/* Closes the tool that was opened for a step, if it is still there, and removes the outline. */
void ks_lesson_stage_clear(KsWindow *window);
