#include "ui/study/restore.h"

#define PENDING_KEY "pending-view"

KsView *ks_session_capture_panels(KsSession *session) {
  KsView *view = ks_view_new();
  ks_data_options_copy(&view->options, &ks_session_get_prepared(session)->split->options);
  view->added = ks_session_get_added(session);
  KsPanelState states[KS_MAXIMUM_PANELS] = {0};
  guint count = ks_session_count_panels(session);
  for (guint i = 0; i < count; i++)
    states[i] = ks_panel_get_state(ks_session_get_panel(session, i));
  ks_view_set_panels(view, states, count);
  for (guint i = 0; i < count; i++) {
    if (ks_session_get_panel(session, i) == ks_session_get_active(session))
      view->active = i;
    if (ks_session_get_panel(session, i) == ks_session_get_maximised(session))
      view->maximised = i;
  }
  return view;
}

KsView *ks_session_capture(KsSession *session) {
  const KsPrepared *prepared = ks_session_get_prepared(session);
  KsView *view = ks_session_capture_panels(session);
  ks_view_set_appearance(view, prepared, ks_session_get_appearance(session));
  view->filter = g_strdup(ks_session_get_filter(session));
  ks_view_set_hidden(view, ks_session_get_colouring(session), ks_session_get_hidden(session));
  ks_view_set_selection(view, prepared,
                        ks_highlights_get_selection(ks_session_get_highlights(session)));
  return view;
}

/* Takes the first spare panel that fits like `state`, or any if that is NULL. */
static KsPanel *take_panel(GPtrArray *spare, const KsPanelState *state) {
  for (guint i = 0; i < spare->len; i++) {
    KsPanelState own = ks_panel_get_state(spare->pdata[i]);
    if (!state || ks_panel_state_fits_alike(&own, state))
      return g_ptr_array_steal_index(spare, i);
  }
  return NULL;
}

static void show_panels(KsSession *session, const KsPanelState *states, gsize count) {
  g_autoptr(GPtrArray) spare = g_ptr_array_new();
  for (guint i = 0; i < ks_session_count_panels(session); i++)
    g_ptr_array_add(spare, ks_session_get_panel(session, i));
  KsPanel *panels[KS_MAXIMUM_PANELS];
  for (gsize i = 0; i < count; i++)
    panels[i] = take_panel(spare, &states[i]);
  for (gsize i = 0; i < count; i++) {
    if (panels[i] || (panels[i] = take_panel(spare, NULL)))
      ks_panel_set_state(panels[i], &states[i]);
    else
      panels[i] = ks_session_add_panel_as(session, &states[i]);
  }
  for (guint i = 0; i < spare->len; i++)
    ks_session_remove_panel(session, spare->pdata[i]);
  for (guint i = 0; i < count; i++)
    ks_session_move_panel(session, panels[i], i);
}

static void show_first_view(KsSession *session, const KsView *view) {
  KsSpec specs[KS_FIRST_VIEW_PANELS];
  KsPanelState states[KS_FIRST_VIEW_PANELS];
  gsize count =
      ks_view_get_first_specs(view, &ks_session_get_prepared(session)->problem->shape, specs);
  for (gsize i = 0; i < count; i++)
    states[i] = ks_panel_state_new(specs[i], NULL);
  show_panels(session, states, count);
}

static void show_view(KsSession *session, const KsView *view) {
  const KsPrepared *prepared = ks_session_get_prepared(session);
  const KsColouring *colouring = ks_session_get_colouring(session);
  if (view->panel_count)
    show_panels(session, view->panels, view->panel_count);
  else
    show_first_view(session, view);
  ks_session_set_added(session, view->added);
  ks_session_set_active(session, ks_session_get_panel(session, view->active));
  ks_session_set_maximised(
      session, view->maximised < 0 ? NULL : ks_session_get_panel(session, view->maximised));
  ks_session_set_appearance(session, ks_view_get_appearance(view, prepared));
  ks_session_set_filter(session, view->filter);
  g_autofree guint8 *hidden = ks_view_get_hidden(view, colouring);
  for (gsize group = 0; group < colouring->group_count; group++)
    ks_session_set_hidden(session, group, hidden[group]);

  /* Setting the same selection again would look like a new one to whatever follows it. */
  KsHighlights *highlights = ks_session_get_highlights(session);
  const KsSelection *old = ks_highlights_get_selection(highlights);
  g_autoptr(KsSelection) selection = ks_view_get_selection(view, prepared);
  if (!old || !selection || memcmp(old->flags, selection->flags, old->count) != 0)
    ks_highlights_set_selection(highlights, selection);
}

typedef struct {
  KsView *view;
  KsPrepared *before;
  KsRestoredFunc restored;
  gpointer owner; /* Weak. */
} Pending;

static void free_pending(Pending *pending) {
  ks_shared_unref(pending->view);
  ks_shared_unref(pending->before);
  g_clear_weak_pointer(&pending->owner);
  g_free(pending);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pending, free_pending)

static Pending *take_pending(KsSession *session, GCallback handler) {
  g_signal_handlers_disconnect_by_func(session, handler, NULL);
  return g_object_steal_data(G_OBJECT(session), PENDING_KEY);
}

static void on_load_changed(KsSession *session) {
  const Pending *waiting = g_object_get_data(G_OBJECT(session), PENDING_KEY);
  gboolean wanted = ks_data_options_equal(ks_session_get_options(session), &waiting->view->options);
  if (wanted && ks_session_is_loading(session))
    return;
  g_autoptr(Pending) pending = take_pending(session, G_CALLBACK(on_load_changed));
  if (!wanted || ks_session_get_prepared(session) == pending->before)
    return;
  show_view(session, pending->view);
  if (pending->owner)
    pending->restored(pending->owner);
}

void ks_session_restore(KsSession *session, const KsView *view, KsRestoreMode mode,
                        KsRestoredFunc restored, gpointer owner) {
  ks_session_cancel_load(session);
  const KsPrepared *prepared = ks_session_get_prepared(session);
  if (mode == KS_RESTORE_REUSE_DATA && prepared &&
      ks_data_options_equal(&prepared->split->options, &view->options)) {
    show_view(session, view);
    if (restored)
      restored(owner);
    return;
  }
  (mode == KS_RESTORE_READ_DATA ? ks_session_open : ks_session_set_options)(session,
                                                                            &view->options);
  Pending *pending = g_new(Pending, 1);
  *pending = (Pending){ks_shared_ref(view), ks_shared_ref(prepared), restored, NULL};
  g_set_weak_pointer(&pending->owner, restored ? owner : NULL);
  g_object_set_data_full(G_OBJECT(session), PENDING_KEY, pending, (GDestroyNotify)free_pending);
  g_signal_connect(session, "load-changed", G_CALLBACK(on_load_changed), NULL);
}

gboolean ks_session_is_restoring(KsSession *session) {
  return g_object_get_data(G_OBJECT(session), PENDING_KEY) != NULL;
}

typedef struct {
  GCallback handler;
  gpointer object;
} Follower;

static void follow(gpointer instance, const char *signal, const Follower *follower) {
  g_signal_connect_object(instance, signal, follower->handler, follower->object, G_CONNECT_SWAPPED);
}

static void follow_panels(GListModel *panels, guint position, guint removed, guint added,
                          const Follower *follower) {
  for (guint i = position; i < position + added; i++) {
    g_autoptr(KsPanel) panel = g_list_model_get_item(panels, i);
    /* A panel that was only moved is followed already. */
    g_signal_handlers_disconnect_by_func(panel, follower->handler, follower->object);
    follow(panel, "spec-changed", follower);
    follow(panel, "picture-changed", follower);
    follow(panel, "viewport-changed", follower);
  }
}

static void free_follower(gpointer follower, GClosure *closure) {
  g_free(follower);
}

void ks_session_follow_view(KsSession *session, GCallback handler, gpointer object) {
  Follower *follower = g_memdup2(&(Follower){handler, object}, sizeof(Follower));
  GListModel *panels = ks_session_get_panels(session);
  GClosure *closure = g_cclosure_new(G_CALLBACK(follow_panels), follower, free_follower);
  g_object_watch_closure(object, closure);
  g_signal_connect_closure(panels, "items-changed", closure, FALSE);
  follow_panels(panels, 0, 0, ks_session_count_panels(session), follower);
  follow(panels, "items-changed", follower);
  follow(session, "load-changed", follower);
  follow(session, "style-changed", follower);
  follow(session, "added-changed", follower);
  follow(session, "arrangement-changed", follower);
  follow(ks_session_get_highlights(session), "selection-changed", follower);
}
