#include "ui/study/history.h"

#include "ui/study/restore.h"
#include "ui/study/undo.h"

struct _KsHistory {
  GObject parent_instance;
  KsSession *session;
  KsUndo steps; /* Of KsView. */
  KsView *present;
  guint idle;
};

G_DEFINE_FINAL_TYPE(KsHistory, ks_history, G_TYPE_OBJECT)

static void forget(KsHistory *self) {
  ks_undo_clear(&self->steps);
  g_clear_pointer(&self->present, ks_shared_unref);
}

static gboolean is_slider_moving(KsSession *session) {
  for (guint i = 0; i < ks_session_count_panels(session); i++)
    if (ks_panel_is_previewing(ks_session_get_panel(session, i)))
      return TRUE;
  return FALSE;
}

/* Edits of a table in memory are not steps: whatever makes them undoes them. */
static void take_table(KsView *view, const KsView *now) {
  KS_SHARED_SET(view->options.table, now->options.table);
}

static gboolean continues_series(const KsView *before, const KsView *now) {
  const KsEdits *a = before->options.edits, *b = now->options.edits;
  return a && b && a != b && a->series > 0 && a->series == b->series;
}

static void record(KsHistory *self) {
  if (!ks_session_get_prepared(self->session) || ks_session_is_restoring(self->session))
    return;
  g_autoptr(KsView) now = ks_session_capture_panels(self->session);
  if (self->present && g_strcmp0(self->present->options.source, now->options.source) != 0)
    forget(self);
  if (self->present)
    take_table(self->present, now);
  if (self->present && !ks_view_fits_alike(self->present, now) &&
      !continues_series(self->present, now))
    ks_undo_record(&self->steps, g_steal_pointer(&self->present));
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

static gboolean is_change_loading(KsSession *session) {
  return ks_session_get_prepared(session) && ks_session_is_loading(session) &&
         !ks_session_is_restoring(session);
}

gboolean ks_history_can_undo(KsHistory *self) {
  return self->steps.past.length > 0 || is_change_loading(self->session) ||
         is_slider_moving(self->session);
}

gboolean ks_history_can_redo(KsHistory *self) {
  return self->steps.future.length > 0;
}

static void show_step(KsSession *session, const KsView *step) {
  g_autoptr(KsView) now = ks_session_capture_panels(session);
  g_autoptr(KsView) view = ks_session_capture(session);
  ks_data_options_copy(&view->options, &step->options);
  view->added = step->added;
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

static void move(KsHistory *self, gboolean back) {
  record(self);
  if ((back ? self->steps.past : self->steps.future).length == 0)
    return;
  KsView *left = self->present;
  self->present = (back ? ks_undo_go_back : ks_undo_go_forward)(&self->steps, left);
  take_table(self->present, left);
  show_step(self->session, self->present);
  g_signal_emit_by_name(self, "changed");
}

void ks_history_undo(KsHistory *self) {
  if (is_change_loading(self->session))
    ks_session_cancel_load(self->session);
  else
    move(self, TRUE);
}

void ks_history_redo(KsHistory *self) {
  move(self, FALSE);
}

static void ks_history_finalize(GObject *object) {
  KsHistory *self = KS_HISTORY(object);
  g_clear_handle_id(&self->idle, g_source_remove);
  forget(self);
  g_object_unref(self->session);
  G_OBJECT_CLASS(ks_history_parent_class)->finalize(object);
}

static void ks_history_class_init(KsHistoryClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_history_finalize;
  g_signal_new("changed", KS_TYPE_HISTORY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ks_history_init(KsHistory *self) {
  self->steps.free_step = ks_shared_unref;
}
