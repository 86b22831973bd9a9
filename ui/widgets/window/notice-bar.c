#include "ui/widgets/window/notice-bar.h"

#include "ui/widgets/common/support.h"

GtkWidget *ks_notice_bar_new(const char *name, const KsNoticeButton *buttons) {
  GtkBox *line = g_object_new(GTK_TYPE_BOX, "spacing", 12, "halign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *label = ks_label_new(NULL, NULL, 0);
  g_autofree char *label_name = g_strconcat(name, "-text", NULL);
  gtk_widget_set_name(label, label_name);
  gtk_box_append(line, label);
  for (; buttons->label; buttons++)
    gtk_box_append(line, g_object_new(GTK_TYPE_BUTTON, "label", buttons->label, "action-name",
                                      buttons->action, "tooltip-text", buttons->tooltip, NULL));
  GtkWidget *band = g_object_new(ADW_TYPE_BIN, "child", line, NULL);
  gtk_widget_add_css_class(band, "notice-bar");
  return g_object_new(GTK_TYPE_REVEALER, "name", name, "child", band, NULL);
}

void ks_notice_bar_show(GtkWidget *bar, const char *text) {
  GtkWidget *line = adw_bin_get_child(ADW_BIN(gtk_revealer_get_child(GTK_REVEALER(bar))));
  gtk_revealer_set_reveal_child(GTK_REVEALER(bar), text != NULL);
  if (text) {
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(line)), text);
    ks_widget_set_tooltip(gtk_widget_get_first_child(line), text);
  }
}
