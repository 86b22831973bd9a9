#include "ui/widgets/window/dock.h"

#include "ui/widgets/common/support.h"

#include <adwaita.h>

struct _KsDock {
  GtkBox parent_instance;
  GtkWidget *title, *heading, *tool;
};

G_DEFINE_FINAL_TYPE(KsDock, ks_dock, GTK_TYPE_BOX)

static void replace_tool(KsDock *self, GtkWidget *tool) {
  if (self->tool)
    gtk_box_remove(GTK_BOX(self), g_steal_pointer(&self->tool));
  self->tool = tool;
  GtkWidget *heading = tool ? g_object_get_data(G_OBJECT(tool), "dock-heading") : NULL;
  adw_bin_set_child(ADW_BIN(self->heading), heading);
  gtk_widget_set_visible(self->heading, heading != NULL);
  gtk_widget_set_visible(self->title, heading == NULL);
  if (tool)
    gtk_box_append(GTK_BOX(self), tool);
  gtk_widget_set_visible(GTK_WIDGET(self), tool != NULL);
  g_signal_emit_by_name(self, "changed");
}

void ks_dock_show(KsDock *self, const char *name, const char *title, GtkWidget *tool) {
  g_object_set(tool, "name", name, "vexpand", TRUE, NULL);
  gtk_label_set_text(GTK_LABEL(self->title), title);
  replace_tool(self, tool);
}

void ks_dock_retitle(GtkWidget *tool, const char *title) {
  GtkWidget *dock = gtk_widget_get_ancestor(tool, KS_TYPE_DOCK);
  if (dock)
    gtk_label_set_text(GTK_LABEL(KS_DOCK(dock)->title), title);
}

void ks_dock_close(KsDock *self) {
  replace_tool(self, NULL);
}

GtkWidget *ks_dock_take_tool(KsDock *self) {
  GtkWidget *tool = self->tool ? g_object_ref(self->tool) : NULL;
  if (tool)
    g_object_set_data_full(G_OBJECT(tool), "dock-title",
                           g_strdup(gtk_label_get_text(GTK_LABEL(self->title))), g_free);
  ks_dock_close(self);
  return tool;
}

void ks_dock_put_back(KsDock *self, GtkWidget *tool) {
  if (!tool)
    return;
  gtk_label_set_text(GTK_LABEL(self->title), g_object_get_data(G_OBJECT(tool), "dock-title"));
  replace_tool(self, tool);
}

GtkWidget *ks_dock_get_tool(KsDock *self, const char *name) {
  return self->tool && (!name || g_str_equal(gtk_widget_get_name(self->tool), name)) ? self->tool
                                                                                     : NULL;
}

static void on_close(GtkWidget *widget, const char *action, GVariant *unused) {
  ks_dock_close(KS_DOCK(widget));
}

static void ks_dock_class_init(KsDockClass *class) {
  g_signal_new("changed", KS_TYPE_DOCK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "dock.close", NULL, on_close);
}

static void ks_dock_init(KsDock *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "visible", FALSE, "overflow",
               GTK_OVERFLOW_HIDDEN, "hexpand", FALSE, "vexpand", FALSE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "panel");
  gtk_widget_add_css_class(GTK_WIDGET(self), "dock");
  self->title = ks_label_new(NULL, "heading", 0);
  g_object_set(self->title, "hexpand", TRUE, "max-width-chars", 1, "margin-start", 8, NULL);
  GtkWidget *close = g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic",
                                  "has-frame", FALSE, "action-name", "dock.close", NULL);
  ks_widget_describe(close, "Close This Pane");
  GtkWidget *header = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_widget_add_css_class(header, "panel-header");
  gtk_box_append(GTK_BOX(header), self->title);
  self->heading = adw_bin_new();
  gtk_box_append(GTK_BOX(header), self->heading);
  gtk_box_append(GTK_BOX(header), close);
  gtk_box_append(GTK_BOX(self), header);
}
