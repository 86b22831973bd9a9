#include "ui/widgets/common/choice-menu.h"

#include "ui/widgets/common/support.h"

#define LINE_CHARACTERS 54
#define TITLE_CHARACTERS 26

static void on_activated(GtkPopover *menu, GtkWidget *row) {
  const char *action = g_object_get_data(G_OBJECT(row), "action");
  const char *target = g_object_get_data(G_OBJECT(row), "target");
  gtk_popover_popdown(menu);
  gtk_widget_activate_action_variant(GTK_WIDGET(menu), action,
                                     target ? g_variant_new_string(target) : NULL);
}

static void update_heading(GtkListBoxRow *row, GtkListBoxRow *before, gpointer unused) {
  const char *group = g_object_get_data(G_OBJECT(row), "group");
  if (group && (!before || g_strcmp0(group, g_object_get_data(G_OBJECT(before), "group")) != 0))
    gtk_list_box_row_set_header(row, ks_label_new(group, "caption-heading dim-label group", 0));
}

GtkWidget *ks_choice_menu_new(void) {
  GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_list_box_set_header_func(GTK_LIST_BOX(list), update_heading, NULL, NULL);
  GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                     "max-content-height", 560, "width-request", 400, NULL);
  gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(gtk_widget_get_parent(list)), TRUE);
  GtkWidget *menu = g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL);
  gtk_widget_add_css_class(menu, "choices");
  g_object_set_data(G_OBJECT(menu), "list", list);
  KS_FOLLOW(list, "row-activated", on_activated, menu);
  return menu;
}

void ks_choice_menu_add(GtkWidget *menu, const KsChoice *choice) {
  GtkBox *lines = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
  GtkBox *top = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *title = ks_label_new(choice->title, "heading", TITLE_CHARACTERS);
  gtk_widget_set_hexpand(title, TRUE);
  gtk_box_append(top, title);
  if (choice->badge)
    gtk_box_append(top,
                   g_object_new(GTK_TYPE_LABEL, "label", choice->badge, "valign", GTK_ALIGN_START,
                                "css-classes", (const char *[]){"caption", "badge", NULL}, NULL));
  gtk_box_append(lines, GTK_WIDGET(top));
  if (choice->description)
    gtk_box_append(lines, ks_label_new(choice->description, "caption", LINE_CHARACTERS));
  if (choice->formula)
    gtk_box_append(lines, ks_label_new(choice->formula, "caption dim-label", LINE_CHARACTERS));

  GObject *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", lines, "name", choice->target, NULL);
  ks_widget_set_accessible_name(GTK_WIDGET(row), choice->title);
  g_object_set_data_full(row, "group", g_strdup(choice->group), g_free);
  g_object_set_data_full(row, "action", g_strdup(choice->action), g_free);
  g_object_set_data_full(row, "target", g_strdup(choice->target), g_free);
  gtk_list_box_append(g_object_get_data(G_OBJECT(menu), "list"), GTK_WIDGET(row));
}
