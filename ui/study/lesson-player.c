#include "ui/study/lesson-player.h"

#include "ui/study/restore.h"

struct _KsLessonPlayer {
  GObject parent_instance;
  KsSession *session;
  KsLessonPlayerState state;
};

G_DEFINE_FINAL_TYPE(KsLessonPlayer, ks_lesson_player, G_TYPE_OBJECT)

static void announce(KsLessonPlayer *self) {
  self->state.loading = ks_session_is_loading(self->session);
  if (self->state.step)
    g_signal_emit_by_name(self, "changed");
}

KsLessonPlayer *ks_lesson_player_new(KsSession *session) {
  KsLessonPlayer *self = g_object_new(KS_TYPE_LESSON_PLAYER, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "load-changed", G_CALLBACK(announce), self, G_CONNECT_SWAPPED);
  return self;
}

const KsLessonPlayerState *ks_lesson_player_get_state(KsLessonPlayer *self) {
  return &self->state;
}

KsSession *ks_lesson_player_get_session(KsLessonPlayer *self) {
  return self->session;
}

static void on_restored(GObject *object) {
  KsLessonPlayer *self = KS_LESSON_PLAYER(object);
  self->state.ready = TRUE;
  g_signal_emit_by_name(self, "step-ready");
  announce(self);
}

void ks_lesson_player_go_to(KsLessonPlayer *self, gsize index) {
  KsLessonPlayerState *state = &self->state;
  g_return_if_fail(index < state->lesson->count);
  g_signal_emit_by_name(self, "step-left");
  state->index = index;
  state->step = ks_lesson_get_step(state->lesson, index);
  state->lacks_data = ks_lesson_step_lacks_data(&state->lesson->steps[index]);
  state->ready = FALSE;
  if (ks_lesson_step_lacks_data(state->step))
    ks_session_cancel_load(self->session);
  else
    ks_session_restore(self->session, state->step->view, KS_RESTORE_REUSE_DATA, on_restored, self);
  announce(self);
}

static char *find_sequel(const char *name) {
  g_auto(GStrv) names = ks_lesson_list_bundled();
  for (gsize i = 0; names[i]; i++)
    if (g_str_equal(names[i], name))
      return g_strdup(names[i + 1]);
  return NULL;
}

void ks_lesson_player_start(KsLessonPlayer *self, const KsLesson *lesson, const char *name) {
  g_free(self->state.sequel);
  self->state.sequel = find_sequel(name);
  g_auto(GStrv) bundled = ks_lesson_list_bundled();
  self->state.name =
      g_strv_contains((const char *const *)bundled, name) ? g_intern_string(name) : NULL;
  self->state.step = NULL;
  KS_SHARED_SET(self->state.lesson, lesson);
  ks_lesson_player_go_to(self, 0);
}

static void on_downloaded(GObject *object) {
  KsLessonPlayerState *state = &KS_LESSON_PLAYER(object)->state;
  g_signal_emit_by_name(object, "step-left");
  state->step = &state->lesson->steps[state->index];
  state->lacks_data = FALSE;
  on_restored(object);
}

void ks_lesson_player_download(KsLessonPlayer *self) {
  ks_session_restore(self->session, self->state.lesson->steps[self->state.index].view,
                     KS_RESTORE_REUSE_DATA, on_downloaded, self);
}

static void ks_lesson_player_finalize(GObject *object) {
  KsLessonPlayer *self = KS_LESSON_PLAYER(object);
  ks_shared_unref(self->state.lesson);
  g_free(self->state.sequel);
  g_object_unref(self->session);
  G_OBJECT_CLASS(ks_lesson_player_parent_class)->finalize(object);
}

static void ks_lesson_player_class_init(KsLessonPlayerClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_lesson_player_finalize;
  static const char *const signals[] = {"changed", "step-left", "step-ready"};
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_new(signals[i], KS_TYPE_LESSON_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void ks_lesson_player_init(KsLessonPlayer *self) {}
