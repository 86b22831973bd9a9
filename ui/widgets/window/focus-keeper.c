#include "ui/widgets/window/focus-keeper.h"

static void pass_focus_on(GtkWidget *focus, GtkWindow *window) {
  for (GtkWidget *heir = focus; heir; heir = gtk_widget_get_parent(heir))
    if (gtk_widget_get_mapped(heir) && gtk_widget_grab_focus(heir))
      return;
  /* GTK lets go of the old widget only when another has the focus. */
  gtk_window_set_focus(window, NULL);
  if (gtk_widget_get_mapped(GTK_WIDGET(window)))
    gtk_widget_child_focus(GTK_WIDGET(window), GTK_DIR_TAB_FORWARD);
}

static void on_focus_unmapped(GtkWidget *focus, GtkWindow *window) {
  /* A menu that turns to a submenu moves the focus itself, and would close if that left it. */
  GtkWidget *menu = gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER_MENU);
  if (menu && gtk_widget_get_mapped(menu))
    return;
  pass_focus_on(focus, window);
  /* A popover that goes with its parent, without being closed, keeps its grab for ever. */
  for (GtkWidget *each = focus; each; each = gtk_widget_get_parent(each))
    if (GTK_IS_POPOVER(each) && !gtk_widget_get_mapped(gtk_widget_get_parent(each)))
      gtk_popover_popdown(GTK_POPOVER(each));
}

/* GTK takes the focus from a widget that is disabled, and gives it to none. */
static void on_focus_changed(GtkWindow *window, GParamSpec *property, GSignalGroup *focus) {
  g_autoptr(GtkWidget) last = g_signal_group_dup_target(focus);
  g_signal_group_set_target(focus, gtk_window_get_focus(window));
  if (!last || gtk_window_get_focus(window) || gtk_widget_is_sensitive(last))
    return;
  for (GtkWidget *around = last; around; around = gtk_widget_get_parent(around))
    if (gtk_widget_get_mapped(around) && gtk_widget_child_focus(around, GTK_DIR_TAB_FORWARD))
      return;
}

void ks_focus_keeper_attach(GtkWindow *window) {
  GSignalGroup *focus = g_signal_group_new(GTK_TYPE_WIDGET);
  g_signal_group_connect(focus, "unmap", G_CALLBACK(on_focus_unmapped), window);
  g_signal_connect(window, "notify::focus-widget", G_CALLBACK(on_focus_changed), focus);
  g_object_set_data_full(G_OBJECT(window), "focus-keeper", focus, g_object_unref);
}
