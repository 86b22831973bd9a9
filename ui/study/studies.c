#include "ui/study/studies.h"

#include "datasets/catalogue/catalogue.h"

struct _KsStudies {
  GObject parent_instance;
  KsStudy *own, *lesson;
  KsPaintedStudy *painted;
  KsStudy *shown, *before_lesson; /* Borrowed. */
  KsLessonPlayer *player;
  GCancellable *reading;
};

G_DEFINE_FINAL_TYPE(KsStudies, ks_studies, G_TYPE_OBJECT)

KsStudies *ks_studies_new(KsRunner *runner) {
  KsStudies *self = g_object_new(KS_TYPE_STUDIES, NULL);
  self->shown = self->own = ks_study_new(runner);
  return self;
}

static void show(KsStudies *self, KsStudy *study) {
  if (self->shown != study) {
    self->shown = study;
    g_signal_emit_by_name(self, "shown-changed");
  }
}

/* A window that was started on a lesson has no data of its own yet. */
static void return_to(KsStudies *self, KsStudy *study) {
  KsSession *session = ks_study_get_session(study);
  show(self, study);
  if (study == self->own && !ks_session_get_prepared(session) && !ks_session_is_loading(session) &&
      !ks_document_is_opening(ks_study_get_document(study)))
    ks_study_open(study, KS_DEFAULT_DATASET);
}

static void stop_reading(KsStudies *self) {
  g_cancellable_cancel(self->reading);
  g_clear_object(&self->reading);
}

void ks_studies_close(KsStudies *self) {
  stop_reading(self);
  ks_study_close(self->own);
  if (self->lesson)
    ks_study_close(self->lesson);
  if (self->painted)
    ks_painted_study_close(self->painted);
}

KsStudy *ks_studies_get_shown(KsStudies *self) {
  return self->shown;
}

KsStudy *ks_studies_get_own(KsStudies *self) {
  return self->own;
}

static void end_lesson(KsStudies *self, KsStudy *next) {
  g_autoptr(KsStudy) lesson = g_steal_pointer(&self->lesson);
  G_GNUC_UNUSED g_autoptr(KsLessonPlayer) player = g_steal_pointer(&self->player);
  stop_reading(self);
  return_to(self, next);
  if (!lesson)
    return;
  g_signal_emit_by_name(self, "lesson-left");
  ks_study_close(lesson);
}

void ks_studies_show_own(KsStudies *self) {
  end_lesson(self, self->own);
}

void ks_studies_leave_lesson(KsStudies *self) {
  end_lesson(self, self->lesson ? self->before_lesson : self->shown);
}

static void show_lesson(KsStudies *self) {
  show(self, self->lesson);
}

static void start_lesson(KsStudies *self, const KsLesson *lesson, const char *name) {
  if (!self->lesson) {
    self->before_lesson = self->shown;
    self->lesson = ks_study_new(ks_session_get_runner(ks_study_get_session(self->own)));
    self->player = ks_lesson_player_new(ks_study_get_session(self->lesson));
    g_signal_connect_object(self->player, "step-left", G_CALLBACK(show_lesson), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->player, "step-ready", G_CALLBACK(ks_history_clear),
                            ks_study_get_history(self->lesson), G_CONNECT_SWAPPED);
    g_signal_emit_by_name(self, "lesson-started", self->player);
  }
  ks_lesson_player_start(self->player, lesson, name);
}

static void read_lesson(GTask *task, gpointer unused, gpointer path, GCancellable *cancellable) {
  GError *error = NULL;
  KsLesson *lesson = ks_lesson_load(path, &error);
  if (lesson)
    g_task_return_pointer(task, lesson, ks_shared_unref);
  else
    g_task_return_error(task, error);
}

/* The reading is cancelled before the studies go. */
static void on_lesson_read(GObject *unused, GAsyncResult *result, gpointer self) {
  g_autoptr(GError) error = NULL;
  g_autoptr(KsLesson) lesson = g_task_propagate_pointer(G_TASK(result), &error);
  const char *path = g_task_get_task_data(G_TASK(result));
  if (lesson) {
    g_signal_emit_by_name(self, "lesson-read", path);
    start_lesson(self, lesson, path);
  } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_signal_emit_by_name(self, "lesson-failed", error->message);
  }
}

void ks_studies_open_lesson(KsStudies *self, const char *name) {
  stop_reading(self);
  if (ks_lesson_is_path(name) || strchr(name, G_DIR_SEPARATOR)) {
    self->reading = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->reading, on_lesson_read, self);
    g_task_set_task_data(task, g_canonicalize_filename(name, NULL), g_free);
    g_task_run_in_thread(task, read_lesson);
    return;
  }
  g_autoptr(GError) error = NULL;
  g_autoptr(KsLesson) lesson = ks_lesson_load_bundled(name, &error);
  if (lesson)
    start_lesson(self, lesson, name);
  else
    g_signal_emit_by_name(self, "lesson-failed", error->message);
}

KsLessonPlayer *ks_studies_get_player(KsStudies *self) {
  return self->player;
}

KsStudy *ks_studies_get_lesson(KsStudies *self) {
  return self->lesson;
}

gboolean ks_studies_is_lesson_data(KsStudies *self, const char *source) {
  const KsLesson *lesson = self->player ? ks_lesson_player_get_state(self->player)->lesson : NULL;
  for (gsize i = 0; lesson && i < lesson->count; i++)
    for (const KsLessonStep *step = &lesson->steps[i]; step; step = step->offline)
      if (g_strcmp0(step->view->options.source, source) == 0)
        return TRUE;
  return FALSE;
}

void ks_studies_show_painting(KsStudies *self) {
  if (ks_studies_shows_painting(self))
    return;
  if (!self->painted)
    self->painted = ks_painted_study_new(self->shown);
  ks_painted_study_resume(self->painted, self->shown);
  show(self, ks_painted_study_get_study(self->painted));
}

void ks_studies_leave_painting(KsStudies *self) {
  if (ks_studies_shows_painting(self))
    return_to(self, self->lesson ? self->lesson : self->own);
}

KsPaintedStudy *ks_studies_get_painted_study(KsStudies *self) {
  return self->painted;
}

gboolean ks_studies_shows_painting(KsStudies *self) {
  return self->painted && self->shown == ks_painted_study_get_study(self->painted);
}

static void ks_studies_finalize(GObject *object) {
  KsStudies *self = KS_STUDIES(object);
  ks_studies_close(self);
  g_clear_object(&self->player);
  g_clear_object(&self->lesson);
  g_clear_object(&self->painted);
  g_object_unref(self->own);
  G_OBJECT_CLASS(ks_studies_parent_class)->finalize(object);
}

static void ks_studies_class_init(KsStudiesClass *class) {
  static const struct {
    const char *name;
    GType argument;
  } signals[] = {{"shown-changed", G_TYPE_NONE},
                 {"lesson-started", G_TYPE_OBJECT},
                 {"lesson-read", G_TYPE_STRING},
                 {"lesson-left", G_TYPE_NONE},
                 {"lesson-failed", G_TYPE_STRING}};
  G_OBJECT_CLASS(class)->finalize = ks_studies_finalize;
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_new(signals[i].name, KS_TYPE_STUDIES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, signals[i].argument != G_TYPE_NONE, signals[i].argument);
}

static void ks_studies_init(KsStudies *self) {}
