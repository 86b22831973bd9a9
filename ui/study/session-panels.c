/* A session's panels: their order, and which is active or maximised. */
#include "ui/study/session-private.h"

#include "ui/study/session.h"

KsPanel *ks_session_get_active(KsSession *self) {
  return self->active;
}

void ks_session_set_active(KsSession *self, KsPanel *panel) {
  if (self->active != panel) {
    self->active = panel;
    g_signal_emit_by_name(self, "active-changed");
  }
}

KsPanel *ks_session_get_maximised(KsSession *self) {
  return self->maximised;
}

void ks_session_set_maximised(KsSession *self, KsPanel *panel) {
  if (self->maximised != panel) {
    self->maximised = panel;
    g_signal_emit_by_name(self, "arrangement-changed");
  }
}

GListModel *ks_session_get_panels(KsSession *self) {
  return G_LIST_MODEL(self->panels);
}

guint ks_session_count_panels(KsSession *self) {
  return g_list_model_get_n_items(G_LIST_MODEL(self->panels));
}

KsPanel *ks_session_get_panel(KsSession *self, guint index) {
  /* The list keeps it alive. */
  g_autoptr(KsPanel) panel = g_list_model_get_item(G_LIST_MODEL(self->panels), index);
  return panel;
}

void ks_session_fit_on_request(KsSession *self) {
  self->on_request = TRUE;
}

static void announce_added(KsSession *self) {
  g_signal_emit_by_name(self, "added-changed");
}

void ks_session_set_added(KsSession *self, const char *path) {
  if (self->added == g_intern_string(path))
    return;
  self->added = g_intern_string(path);
  ks_highlights_set_hovered_added(self->highlights, NULL, -1);
  for (guint i = 0; i < ks_session_count_panels(self); i++)
    ks_panel_set_added(ks_session_get_panel(self, i), self->added);
}

const char *ks_session_get_added(KsSession *self) {
  return self->added;
}

KsPanel *ks_session_add_panel(KsSession *self, const KsSpec *spec) {
  KsPanelState state = ks_panel_state_new(*spec, NULL);
  return ks_session_add_panel_as(self, &state);
}

KsPanel *ks_session_add_panel_as(KsSession *self, const KsPanelState *state) {
  if (ks_session_count_panels(self) >= KS_MAXIMUM_PANELS && !self->on_request)
    return NULL;
  g_autoptr(KsPanel) panel = ks_panel_new(self->runner, state);
  if (self->on_request)
    ks_panel_fit_on_request(panel);
  ks_panel_set_added(panel, self->added);
  g_signal_connect_object(panel, "added-changed", G_CALLBACK(announce_added), self,
                          G_CONNECT_SWAPPED);
  if (self->prepared)
    ks_panel_set_data(panel, self->prepared);
  g_list_store_append(self->panels, panel);
  ks_session_set_maximised(self, NULL);
  if (!self->active)
    ks_session_set_active(self, panel);
  return panel;
}

void ks_session_move_panel(KsSession *self, KsPanel *panel, guint index) {
  guint from;
  if (!g_list_store_find(self->panels, panel, &from) || from == index)
    return;
  g_autoptr(KsPanel) held = g_object_ref(panel);
  g_list_store_remove(self->panels, from);
  g_list_store_insert(self->panels, index, held);
}

void ks_session_remove_panel(KsSession *self, KsPanel *panel) {
  guint index;
  if (ks_session_count_panels(self) > 1 && g_list_store_find(self->panels, panel, &index)) {
    if (self->active == panel)
      ks_session_set_active(self, ks_session_get_panel(self, index ? index - 1 : 1));
    ks_session_set_maximised(self, NULL);
    ks_panel_close(panel);
    g_list_store_remove(self->panels, index);
  }
}

void ks_session_remove_all_panels(KsSession *self) {
  ks_session_set_active(self, NULL);
  ks_session_set_maximised(self, NULL);
  for (guint i = 0; i < ks_session_count_panels(self); i++)
    ks_panel_close(ks_session_get_panel(self, i));
  g_list_store_remove_all(self->panels);
}
