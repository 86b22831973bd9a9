#include "tests/ui/stress/user.h"

#include "tests/ui/stress/journal.h"

static GdkEventType pretended;

GdkEventType get_real_type(GdkEvent *event) __asm__("__real_gdk_event_get_event_type");
GdkEventType get_pretended_type(GdkEvent *event) __asm__("__wrap_gdk_event_get_event_type");

/* GTK 4 lets nobody make an event, and a slider asks only what kind it has been sent. */
GdkEventType get_pretended_type(GdkEvent *event) {
  return event ? get_real_type(event) : pretended;
}

static void send_event(GtkWidget *scale, GdkEventType type) {
  gboolean handled;
  pretended = type;
  g_signal_emit_by_name(ks_test_find_controller(scale, GTK_TYPE_EVENT_CONTROLLER_LEGACY), "event",
                        NULL, &handled);
}

static void send_drag(GtkWidget *plot, const char *signal, double x, double y) {
  g_signal_emit_by_name(ks_test_find_controller(plot, GTK_TYPE_GESTURE_DRAG), signal, x, y);
}

/* As in GTK, a widget that leaves the screen loses the pointer, and never hears of the release. */
static void drop(KsUser *user) {
  g_signal_handlers_disconnect_by_data(user->held, user);
  g_clear_weak_pointer(&user->held);
}

void ks_user_press(KsUser *user, GtkWidget *widget) {
  ks_user_release(user);
  ks_journal_note("press on %s", gtk_widget_get_name(gtk_widget_get_parent(widget)));
  g_set_weak_pointer(&user->held, widget);
  g_signal_connect_swapped(widget, "unmap", G_CALLBACK(drop), user);
  if (GTK_IS_SCALE(widget))
    send_event(widget, GDK_BUTTON_PRESS);
  else
    send_drag(widget, "drag-begin", g_rand_double(user->random) * gtk_widget_get_width(widget),
              g_rand_double(user->random) * gtk_widget_get_height(widget));
}

gboolean ks_user_release(KsUser *user) {
  if (!user->held)
    return FALSE;
  g_autoptr(GtkWidget) widget = g_object_ref(user->held);
  ks_journal_note("release");
  drop(user);
  if (GTK_IS_SCALE(widget))
    send_event(widget, GDK_BUTTON_RELEASE);
  else
    send_drag(widget, "drag-end", 0, 0);
  return TRUE;
}

static void collect(GtkWidget *widget, GType type, GPtrArray *found) {
  if (!gtk_widget_get_mapped(widget) || !gtk_widget_get_sensitive(widget) ||
      !gtk_widget_get_can_target(widget))
    return;
  if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
    g_ptr_array_add(found, g_object_ref(widget));
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    collect(child, type, found);
}

static GPtrArray *list(gpointer root, GType type) {
  GPtrArray *found = g_ptr_array_new_with_free_func(g_object_unref);
  collect(root, type, found);
  return found;
}

GPtrArray *ks_user_list(KsUser *user, GType type) {
  g_autoptr(GPtrArray) popovers = list(user->window, GTK_TYPE_POPOVER);
  return list(popovers->len ? popovers->pdata[0] : user->window, type);
}

static void close_popovers(KsUser *user) {
  g_autoptr(GPtrArray) popovers = list(user->window, GTK_TYPE_POPOVER);
  for (guint i = 0; i < popovers->len; i++)
    gtk_popover_popdown(popovers->pdata[i]);
}

gboolean ks_user_act(KsUser *user, const char *action, const char *target) {
  GActionGroup *actions = G_ACTION_GROUP(user->window);
  g_assert_true(g_action_group_has_action(actions, action));
  if (!g_action_group_get_action_enabled(actions, action))
    return FALSE;
  ks_journal_note("win.%s %s", action, target ? target : "");
  close_popovers(user);
  g_action_group_activate_action(actions, action, target ? g_variant_new_string(target) : NULL);
  return TRUE;
}

void ks_user_hesitate(KsUser *user) {
  /* Mostly no time at all, so that requests overtake each other; now and then a few frames. */
  double chance = g_rand_double(user->random);
  gint64 gap = chance < 0.6 ? 0 : g_rand_int_range(user->random, 1, chance < 0.98 ? 10000 : 150000);
  for (gint64 end = g_get_monotonic_time() + gap; g_get_monotonic_time() < end;)
    ks_test_iterate();
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  for (const GList *each = windows; each; each = each->next)
    if (ADW_IS_MESSAGE_DIALOG(each->data))
      gtk_window_close(each->data);
}

void ks_user_let_go(KsUser *user) {
  ks_user_release(user);
  close_popovers(user);
  g_autoptr(GPtrArray) buttons = ks_user_list(user, GTK_TYPE_BUTTON);
  for (guint i = 0; i < buttons->len; i++)
    if (g_strcmp0(gtk_button_get_icon_name(buttons->pdata[i]), "media-playback-stop-symbolic") == 0)
      g_signal_emit_by_name(buttons->pdata[i], "clicked");
  for (guint i = 0; ks_test_get_panel_view(user->window, i); i++)
    if (ks_panel_get_status(ks_test_get_panel(user->window, i))->paused)
      gtk_widget_activate_action(ks_test_get_panel_view(user->window, i), "panel.pause", NULL);
}
