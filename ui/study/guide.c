#include "ui/study/guide.h"

#include "ui/study/restore.h"

struct _KsGuide {
  GObject parent_instance;
  KsSession *session;
  KsGuideState state;
};

G_DEFINE_FINAL_TYPE(KsGuide, ks_guide, G_TYPE_OBJECT)

static void announce(KsGuide *self) {
  self->state.loading = ks_session_is_loading(self->session);
  if (self->state.step)
    g_signal_emit_by_name(self, "changed");
}

KsGuide *ks_guide_new(KsSession *session) {
  KsGuide *self = g_object_new(KS_TYPE_GUIDE, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "load-changed", G_CALLBACK(announce), self, G_CONNECT_SWAPPED);
  return self;
}

const KsGuideState *ks_guide_get_state(KsGuide *self) {
  return &self->state;
}

static void on_restored(GObject *object) {
  KsGuide *self = KS_GUIDE(object);
  self->state.ready = TRUE;
  g_signal_emit_by_name(self, "step-ready");
  announce(self);
}

void ks_guide_go_to(KsGuide *self, gsize index) {
  KsGuideState *state = &self->state;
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

void ks_guide_start(KsGuide *self, const KsLesson *lesson, const char *name) {
  g_free(self->state.sequel);
  self->state.sequel = find_sequel(name);
  self->state.step = NULL;
  KS_SHARED_SET(self->state.lesson, lesson);
  ks_guide_go_to(self, 0);
}

static void on_downloaded(GObject *object) {
  KsGuideState *state = &KS_GUIDE(object)->state;
  g_signal_emit_by_name(object, "step-left");
  state->step = &state->lesson->steps[state->index];
  state->lacks_data = FALSE;
  on_restored(object);
}

void ks_guide_download(KsGuide *self) {
  ks_session_restore(self->session, self->state.lesson->steps[self->state.index].view,
                     KS_RESTORE_REUSE_DATA, on_downloaded, self);
}

static void ks_guide_finalize(GObject *object) {
  KsGuide *self = KS_GUIDE(object);
  ks_shared_unref(self->state.lesson);
  g_free(self->state.sequel);
  g_object_unref(self->session);
  G_OBJECT_CLASS(ks_guide_parent_class)->finalize(object);
}

static void ks_guide_class_init(KsGuideClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_guide_finalize;
  static const char *const signals[] = {"changed", "step-left", "step-ready"};
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_new(signals[i], KS_TYPE_GUIDE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ks_guide_init(KsGuide *self) {}
