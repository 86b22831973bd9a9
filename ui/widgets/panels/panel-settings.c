#include "ui/widgets/panels/panel-settings.h"

#include "ui/widgets/panels/parameter-list.h"

#define SETTINGS_WIDTH 380

static GtkWidget *new_settings(KsPanel *panel) {
  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child",
                   ks_parameter_list_new_for_panel(panel, KS_LIST_ALL_WITH_HELP),
                   "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                   "max-content-height", 560, "width-request", SETTINGS_WIDTH, NULL);
  GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL);
  gtk_widget_add_css_class(popover, "settings");
  return popover;
}

/* Beside the panel where there is room, so that the plot stays in sight while sliders move. */
static void make_settings(GtkMenuButton *button, gpointer panel) {
  if (!gtk_menu_button_get_popover(button))
    gtk_menu_button_set_popover(button, new_settings(panel));
  GtkWidget *view = gtk_widget_get_ancestor(GTK_WIDGET(button), g_type_from_name("KsPanelView"));
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(view));
  graphene_rect_t in_window, in_button;
  if (!gtk_widget_compute_bounds(view, window, &in_window) ||
      !gtk_widget_compute_bounds(view, GTK_WIDGET(button), &in_button))
    return;
  float left = in_window.origin.x;
  float right = (float)gtk_widget_get_width(window) - left - in_window.size.width;
  GdkRectangle across = {(int)in_button.origin.x, 0, (int)in_button.size.width,
                         gtk_widget_get_height(GTK_WIDGET(button))};
  gboolean fits = MAX(left, right) >= SETTINGS_WIDTH;
  GtkPopover *popover = gtk_menu_button_get_popover(button);
  /* When the grid moves a wide panel, the button alone is off the screen until the panel has been
   * narrowed, and GTK then finds no monitor for the popover. */
  gtk_popover_set_pointing_to(popover, &across);
  gtk_popover_set_has_arrow(popover, fits);
  gtk_widget_set_halign(GTK_WIDGET(popover), fits ? GTK_ALIGN_FILL : GTK_ALIGN_END);
  gtk_popover_set_position(popover, !fits          ? GTK_POS_BOTTOM
                                    : right > left ? GTK_POS_RIGHT
                                                   : GTK_POS_LEFT);
}

void ks_panel_settings_attach(GtkMenuButton *button, KsPanel *panel) {
  gtk_menu_button_set_create_popup_func(button, make_settings, panel, NULL);
  /* A popover that is left open keeps its grab, and with it the panel. */
  g_signal_connect(button, "unmap", G_CALLBACK(gtk_menu_button_popdown), NULL);
}
