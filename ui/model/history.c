#include "ui/model/history.h"

#include "ui/model/restore.h"

#define MAXIMUM_STEPS 200

struct _KsHistory {
  GObject parent_instance;
  KsSession *session;
  GQueue past, future; /* KsView, the nearest first. */
  KsView *present;
  GQueue held_past, held_future;
  guint idle;
};

G_DEFINE_FINAL_TYPE(KsHistory, ks_history, G_TYPE_OBJECT)

static void forget(KsHistory *self) {
  g_queue_clear_full(&self->past, ks_shared_unref);
  g_queue_clear_full(&self->future, ks_shared_unref);
  g_clear_pointer(&self->present, ks_shared_unref);
}

static gboolean is_slider_moving(KsSession *session) {
  for (guint i = 0; i < ks_session_count_panels(session); i++)
    if (ks_panel_is_previewing(ks_session_get_panel(session, i)))
      return TRUE;
  return FALSE;
}

/* Edits of a source in memory are not steps: whatever makes them undoes them. */
static void take_content(KsView *view, const KsView *now) {
  g_clear_pointer(&view->options.content, g_bytes_unref);
  view->options.content = now->options.content ? g_bytes_ref(now->options.content) : NULL;
}

static void record(KsHistory *self) {
  if (!ks_session_get_prepared(self->session) || ks_session_is_restoring(self->session))
    return;
  g_autoptr(KsView) now = ks_session_capture_panels(self->session);
  if (self->present && g_strcmp0(self->present->options.source, now->options.source) != 0)
    forget(self);
  if (self->present)
    take_content(self->present, now);
  if (self->present && !ks_view_fits_alike(self->present, now)) {
    g_queue_push_head(&self->past, g_steal_pointer(&self->present));
    g_queue_clear_full(&self->future, ks_shared_unref);
    if (self->past.length > MAXIMUM_STEPS)
      ks_shared_unref(g_queue_pop_tail(&self->past));
  }
  KS_SHARED_SET(self->present, now);
}

static gboolean on_idle(gpointer data) {
  KsHistory *self = data;
  self->idle = 0;
  if (!is_slider_moving(self->session))
    record(self);
  g_signal_emit_by_name(self, "changed");
  return G_SOURCE_REMOVE;
}

/* All that one action changes makes one step. */
static void record_soon(KsHistory *self) {
  if (!self->idle)
    self->idle = g_idle_add_full(G_PRIORITY_HIGH, on_idle, self, NULL);
}

KsHistory *ks_history_new(KsSession *session) {
  KsHistory *self = g_object_new(KS_TYPE_HISTORY, NULL);
  self->session = g_object_ref(session);
  ks_session_follow_view(session, G_CALLBACK(record_soon), self);
  record(self);
  return self;
}

void ks_history_clear(KsHistory *self) {
  forget(self);
  record(self);
  g_signal_emit_by_name(self, "changed");
}

void ks_history_hold(KsHistory *self) {
  record(self);
  self->held_past = self->past;
  self->held_future = self->future;
  self->past = self->future = (GQueue)G_QUEUE_INIT;
  ks_history_clear(self);
}

void ks_history_release(KsHistory *self) {
  forget(self);
  self->past = self->held_past;
  self->future = self->held_future;
  self->held_past = self->held_future = (GQueue)G_QUEUE_INIT;
  record(self);
  g_signal_emit_by_name(self, "changed");
}

static gboolean is_change_loading(KsSession *session) {
  return ks_session_get_prepared(session) && ks_session_is_loading(session) &&
         !ks_session_is_restoring(session);
}

gboolean ks_history_can_undo(KsHistory *self) {
  return self->past.length > 0 || is_change_loading(self->session) ||
         is_slider_moving(self->session);
}

gboolean ks_history_can_redo(KsHistory *self) {
  return self->future.length > 0;
}

static void show_step(KsSession *session, const KsView *step) {
  g_autoptr(KsView) now = ks_session_capture_panels(session);
  g_autoptr(KsView) view = ks_session_capture(session);
  ks_data_options_copy(&view->options, &step->options);
  ks_view_set_panels(view, step->panels, step->panel_count);
  if (step->panel_count == now->panel_count &&
      ks_data_options_equal(&step->options, &now->options)) {
    for (gsize i = 0; i < step->panel_count; i++) {
      if (ks_panel_state_fits_alike(&step->panels[i], &now->panels[i])) {
        const char *file = view->panels[i].file;
        view->panels[i] = now->panels[i];
        view->panels[i].file = file;
      } else if (view->maximised != (gssize)i) {
        /* The change must not happen out of sight. */
        view->maximised = -1;
      }
    }
  }
  ks_session_restore(session, view, KS_RESTORE_REUSE_DATA, NULL, NULL);
}

static void move(KsHistory *self, GQueue *from, GQueue *to) {
  record(self);
  if (from->length == 0)
    return;
  g_queue_push_head(to, self->present);
  self->present = g_queue_pop_head(from);
  take_content(self->present, g_queue_peek_head(to));
  show_step(self->session, self->present);
  g_signal_emit_by_name(self, "changed");
}

void ks_history_undo(KsHistory *self) {
  if (is_change_loading(self->session))
    ks_session_cancel_load(self->session);
  else
    move(self, &self->past, &self->future);
}

void ks_history_redo(KsHistory *self) {
  move(self, &self->future, &self->past);
}

static void ks_history_finalize(GObject *object) {
  KsHistory *self = KS_HISTORY(object);
  g_clear_handle_id(&self->idle, g_source_remove);
  forget(self);
  g_queue_clear_full(&self->held_past, ks_shared_unref);
  g_queue_clear_full(&self->held_future, ks_shared_unref);
  g_object_unref(self->session);
  G_OBJECT_CLASS(ks_history_parent_class)->finalize(object);
}

static void ks_history_class_init(KsHistoryClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_history_finalize;
  g_signal_new("changed", KS_TYPE_HISTORY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ks_history_init(KsHistory *self) {}
