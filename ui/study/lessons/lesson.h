/* A lesson: steps that each pair some text with a view. docs/lesson-format.md has the format. */
#pragma once

#include "ui/study/lessons/step.h"

#define KS_LESSON_SUFFIX ".kslesson"
#define KS_LESSON_VERSION KS_VIEW_VERSION
#define KS_LESSON_MAXIMUM_MEGABYTES 1
#define KS_LESSON_MAXIMUM_STEPS 100

typedef struct {
  char *title;
  char *summary, *recap; /* Either may be NULL. */
  gsize count;           /* At least 1. */
  KsLessonStep *steps;
} KsLesson;
KS_DEFINE_SHARED(KsLesson)

/* Whether the name ends in .kslesson. Takes NULL too. */
gboolean ks_lesson_is_path(const char *path);

/* Reads a lesson, or sets a KS_ERROR_DATA that gives `name`, the step and the key. Paths are
 * relative to `folder`; when that is NULL, the lesson may name no files. */
KsLesson *ks_lesson_parse(const char *text, gsize length, const char *name, const char *folder,
                          GError **error);

/* Reads a lesson file, and checks that the files it names are there. It blocks. */
KsLesson *ks_lesson_load(const char *path, GError **error);

/* The names of the bundled lessons in order, as in "01-variance". */
GStrv ks_lesson_list_bundled(void);

/* The bundled lesson of that name. It reads no file. */
KsLesson *ks_lesson_load_bundled(const char *name, GError **error);

/* Whether the step's data is in the catalogue but has yet to be downloaded or installed. */
gboolean ks_lesson_step_lacks_data(const KsLessonStep *step);

/* The step to show, counted from 0: its offline variant, if it has one and lacks its data. */
const KsLessonStep *ks_lesson_get_step(const KsLesson *lesson, gsize index);
