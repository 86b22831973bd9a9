/* One step of a lesson, and reading it. */
#pragma once

#include "ui/study/workspace/view-json.h"

#define KS_LESSON_MAXIMUM_TITLE 100 /* In characters. */
#define KS_LESSON_MAXIMUM_TEXT 2000

typedef enum {
  KS_LESSON_TOOL_NONE,
  KS_LESSON_TOOL_SCORES,
  KS_LESSON_TOOL_EXPLAIN,
  KS_LESSON_TOOL_KERNEL, /* Explain, on its kernel matrix. */
  KS_LESSON_TOOL_INSPECTOR,
  KS_LESSON_TOOL_SWEEP,
  KS_LESSON_TOOL_TUNE,
  KS_LESSON_TOOL_ROWS,
  KS_LESSON_TOOL_GROUPS,
  KS_LESSON_TOOL_MARKERS,
  KS_LESSON_TOOL_SUSPECTS,
  KS_LESSON_TOOL_COUNT,
} KsLessonTool;

/* As a lesson names them. The first is NULL. */
extern const char *const ks_lesson_tool_names[KS_LESSON_TOOL_COUNT];

/* No text is Pango markup. */
typedef struct KsLessonStep KsLessonStep;
struct KsLessonStep {
  char *title, *text;
  char *look_for;    /* May be NULL. */
  char *ask;         /* A question to answer before `look_for` is shown, or NULL. */
  char *try_control; /* The name of any other control to outline, or NULL. */
  gboolean is_rich;  /* Its text may have emphasis and formulas. */
  gboolean alone;    /* Its experiment has the window, without the panels. */
  KsView *view;      /* Never NULL: a step that gives none shares the last step's. */
  /* The control to try, or NULL. It belongs to that panel, counted from 0. If that is -1, it is
   * the experiment's parameter of that name, or else "holdout" or "shuffle-labels". */
  char *try_parameter;
  gssize try_panel;
  KsLessonTool tool;
  gboolean has_experiment;
  KsSpec experiment;
  KsLessonStep *offline; /* A whole step, with every member filled in, or NULL. */
};

/* Fills a zeroed step, which needs clearing even after a failure. `previous` may be NULL. */
gboolean ks_lesson_step_read(JsonObject *object, const KsLessonStep *previous, KsViewFile file,
                             KsLessonStep *step, GError **error);

void ks_lesson_step_clear(KsLessonStep *step);

/* Reads text of at most `limit` characters. If it is `required`, it may not be absent or blank. */
gboolean ks_lesson_read_text(JsonObject *object, const char *key, glong limit, gboolean required,
                             char **text, GError **error);
