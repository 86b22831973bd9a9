/* Presenting: the magnified window on the whole screen, and the keys of a presenter's remote. */
#include "app/desktop/actions.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/window/magnifier.h"

static GtkWidget *get_magnifier(GtkWindow *window) {
  return adw_application_window_get_content(ADW_APPLICATION_WINDOW(window));
}

static gboolean is_presenting(GtkWindow *window) {
  return ks_is_magnified(get_magnifier(window));
}

static void leave(GtkWindow *window) {
  g_object_set(get_magnifier(window), "active", FALSE, NULL);
}

static void on_presenting(GtkWindow *window) {
  ks_widget_set_class(GTK_WIDGET(window), "presenting", is_presenting(window));
  if (is_presenting(window)) {
    /* An entry that was last used long ago would keep the arrow keys. */
    gtk_window_set_focus(window, NULL);
    gtk_window_fullscreen(window);
  } else {
    gtk_window_unfullscreen(window);
  }
}

/* The desktop has its own ways out of full screen. */
static void on_fullscreened(GtkWindow *window) {
  if (is_presenting(window) && !gtk_window_is_fullscreen(window))
    leave(window);
}

static gboolean is_focus_in(GtkWindow *window, GType type) {
  GtkWidget *focus = gtk_window_get_focus(window);
  return focus && gtk_widget_get_mapped(focus) && gtk_widget_get_ancestor(focus, type);
}

static gboolean is_enabled(GtkWindow *window, const char *action) {
  return g_action_group_get_action_enabled(G_ACTION_GROUP(window), action);
}

/* At either end of a lesson the key is still taken, or it would move the last slider used. */
static gboolean step(GtkWindow *window, const char *action, gboolean by_arrow) {
  if ((by_arrow && is_focus_in(window, GTK_TYPE_TEXT)) ||
      !(is_enabled(window, "lesson-next") || is_enabled(window, "lesson-previous")))
    return GDK_EVENT_PROPAGATE;
  /* If the focused slider went with the step, GTK would pass the focus on, perhaps to an entry. */
  gtk_window_set_focus(window, NULL);
  g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
  return GDK_EVENT_STOP;
}

/* Escape first closes the search and clears the selection, as it does at other times. */
static gboolean escape(GtkWindow *window) {
  if (is_focus_in(window, GTK_TYPE_SEARCH_BAR) || is_enabled(window, "select-none"))
    return GDK_EVENT_PROPAGATE;
  leave(window);
  return GDK_EVENT_STOP;
}

static gboolean on_key(GtkWindow *window, guint key, guint code, GdkModifierType modifiers) {
  if (modifiers & gtk_accelerator_get_default_mod_mask() || is_focus_in(window, GTK_TYPE_POPOVER))
    return GDK_EVENT_PROPAGATE;
  /* The page keys step any lesson, but at a desk the arrows stay with sliders and plots. */
  gboolean presenting = is_presenting(window);
  if (key == GDK_KEY_Page_Down || (presenting && key == GDK_KEY_Right))
    return step(window, "lesson-next", key == GDK_KEY_Right);
  if (key == GDK_KEY_Page_Up || (presenting && key == GDK_KEY_Left))
    return step(window, "lesson-previous", key == GDK_KEY_Left);
  return presenting && key == GDK_KEY_Escape && escape(window);
}

static gboolean is_typing_value(GtkWindow *window) {
  return is_presenting(window) && is_focus_in(window, GTK_TYPE_TEXT) &&
         !is_focus_in(window, GTK_TYPE_POPOVER) && !is_focus_in(window, GTK_TYPE_SEARCH_BAR);
}

/* A value that has been accepted gives the keys back to the lesson. */
static void on_key_released(GtkWindow *window, guint key) {
  if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && is_typing_value(window) &&
      !gtk_widget_has_css_class(gtk_widget_get_parent(gtk_window_get_focus(window)), "error"))
    gtk_window_set_focus(window, NULL);
}

static gboolean is_under_pointer(GtkWidget *widget) {
  return (gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_PRELIGHT) != 0;
}

static gboolean leave_spin_button(gpointer window) {
  if (is_typing_value(window) && is_focus_in(window, GTK_TYPE_SPIN_BUTTON))
    gtk_window_set_focus(window, NULL);
  return G_SOURCE_REMOVE;
}

/* The wheel and a spin button's + and − put the focus in its text, though nobody means to type. */
static gboolean on_event(GtkWindow *window, gpointer unused, GtkEventController *controller) {
  GdkEvent *event = gtk_event_controller_get_current_event(controller);
  GtkWidget *text = gtk_window_get_focus(window);
  GdkEventType type = gdk_event_get_event_type(event);
  gboolean clicked_beside_text = type == GDK_BUTTON_RELEASE && is_typing_value(window) &&
                                 !is_under_pointer(text) &&
                                 is_under_pointer(gtk_widget_get_parent(text));
  if (clicked_beside_text || (type == GDK_SCROLL && is_presenting(window)))
    g_idle_add_full(G_PRIORITY_HIGH, leave_spin_button, g_object_ref(window), g_object_unref);
  return GDK_EVENT_PROPAGATE;
}

/* Ahead of the focused widget, for sliders and plots have their own use for arrows. */
static GtkEventController *capture(KsWindow *window, GtkEventController *controller) {
  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller(GTK_WIDGET(window), controller);
  return controller;
}

static void on_change(GtkWidget *magnifier, GVariant *wanted) {
  g_object_set(magnifier, "active", g_variant_get_boolean(wanted), NULL);
}

static void follow_magnifier(GSimpleAction *action, GParamSpec *property, GtkWidget *magnifier) {
  g_simple_action_set_state(action, g_variant_new_boolean(ks_is_magnified(magnifier)));
}

void ks_present_actions_add(KsWindow *window) {
  GtkWidget *magnifier = get_magnifier(GTK_WINDOW(window));
  g_autoptr(GSimpleAction) action =
      g_simple_action_new_stateful("present", NULL, g_variant_new_boolean(FALSE));
  g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(action));
  KS_FOLLOW(action, "change-state", on_change, magnifier);
  KS_FOLLOW(magnifier, "notify::active", follow_magnifier, action);
  KS_FOLLOW(magnifier, "notify::active", on_presenting, window);
  g_signal_connect(window, "notify::fullscreened", G_CALLBACK(on_fullscreened), NULL);
  GtkEventController *keys = capture(window, gtk_event_controller_key_new());
  gtk_event_controller_set_name(keys, "presenter-keys");
  KS_FOLLOW(keys, "key-pressed", on_key, window);
  KS_FOLLOW(keys, "key-released", on_key_released, window);
  KS_FOLLOW(capture(window, gtk_event_controller_legacy_new()), "event", on_event, window);
}
