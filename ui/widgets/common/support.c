#include "ui/widgets/common/support.h"

#include "ui/widgets/ui-resources.h"

void ks_widgets_init(void) {
  /* Naming the resource makes the linker keep it, and it then registers itself. */
  (void)ks_ui_get_resource();
  GdkDisplay *display = gdk_display_get_default();
  g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
  gtk_css_provider_load_from_resource(style, KS_RESOURCE("widgets.css"));
  gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(style),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

gboolean ks_is_dark(void) {
  return adw_style_manager_get_dark(adw_style_manager_get_default());
}

GtkWidget *ks_label_new(const char *text, const char *classes, int wrap_characters) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);
  if (wrap_characters)
    g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars",
                 wrap_characters, NULL);
  else
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL);
  if (classes) {
    g_auto(GStrv) names = g_strsplit(classes, " ", -1);
    gtk_widget_set_css_classes(label, (const char **)names);
  }
  return label;
}

void ks_widget_set_accessible_name(GtkWidget *widget, const char *name) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  /* It is the button inside these that takes the focus. */
  if (GTK_IS_DROP_DOWN(widget) || GTK_IS_MENU_BUTTON(widget))
    gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_first_child(widget)),
                                   GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void ks_widget_set_tooltip(GtkWidget *widget, const char *text) {
  if (g_strcmp0(text, gtk_widget_get_tooltip_text(widget)) != 0)
    gtk_widget_set_tooltip_text(widget, text);
}

void ks_widget_describe(GtkWidget *widget, const char *name) {
  ks_widget_set_tooltip(widget, name);
  ks_widget_set_accessible_name(widget, name);
}

void ks_widget_set_class(GtkWidget *widget, const char *name, gboolean present) {
  if (present)
    gtk_widget_add_css_class(widget, name);
  else
    gtk_widget_remove_css_class(widget, name);
}

int ks_widget_measure_least(GtkWidget *widget, GtkOrientation orientation, int other) {
  int least;
  gtk_widget_measure(widget, orientation, other, &least, NULL, NULL, NULL);
  return least;
}

void ks_widget_remove_children(GtkWidget *widget) {
  for (GtkWidget *child; (child = gtk_widget_get_first_child(widget));)
    gtk_widget_unparent(child);
}

void ks_box_clear(GtkBox *box) {
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
    gtk_box_remove(box, child);
}

static void make_item(GtkListItemFactory *factory, GtkListItem *item, gpointer characters) {
  GtkWidget *label = ks_label_new(NULL, NULL, 0);
  gtk_label_set_max_width_chars(GTK_LABEL(label), GPOINTER_TO_INT(characters));
  gtk_widget_set_hexpand(label, TRUE);
  gtk_list_item_set_child(item, label);
}

static void fill_item(GtkListItemFactory *factory, GtkListItem *item, gpointer unused) {
  GtkLabel *label = GTK_LABEL(gtk_list_item_get_child(item));
  const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));
  gtk_label_set_text(label, text);
  /* The list is only as wide as its labels insist on. */
  gtk_label_set_width_chars(
      label, (int)MIN(g_utf8_strlen(text, -1), gtk_label_get_max_width_chars(label)));
}

static GtkListItemFactory *new_factory(int characters) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(make_item), GINT_TO_POINTER(characters));
  g_signal_connect(factory, "bind", G_CALLBACK(fill_item), NULL);
  return factory;
}

void ks_drop_down_shorten(GtkDropDown *drop_down) {
  g_autoptr(GtkListItemFactory) button = new_factory(1);
  g_autoptr(GtkListItemFactory) list = new_factory(40);
  gtk_drop_down_set_factory(drop_down, button);
  gtk_drop_down_set_list_factory(drop_down, list);
}

void ks_drop_down_offer(GtkDropDown *drop_down, GtkStringList *strings) {
  GListModel *old = gtk_drop_down_get_model(drop_down);
  guint count = g_list_model_get_n_items(G_LIST_MODEL(strings));
  gboolean same = old && g_list_model_get_n_items(old) == count;
  for (guint i = 0; same && i < count; i++)
    same = g_str_equal(gtk_string_list_get_string(GTK_STRING_LIST(old), i),
                       gtk_string_list_get_string(strings, i));
  if (!same)
    gtk_drop_down_set_model(drop_down, G_LIST_MODEL(strings));
}

static void pick_match(GtkDropDown *drop_down, GtkEditable *search) {
  GtkStringList *strings = GTK_STRING_LIST(gtk_drop_down_get_model(drop_down));
  g_autofree char *typed = g_utf8_casefold(gtk_editable_get_text(search), -1);
  guint best = GTK_INVALID_LIST_POSITION;
  for (guint i = g_list_model_get_n_items(G_LIST_MODEL(strings)), best_fit = 1;
       *typed && i-- > 0;) {
    g_autofree char *text = g_utf8_casefold(gtk_string_list_get_string(strings, i), -1);
    guint fit =
        (strstr(text, typed) != NULL) + g_str_has_prefix(text, typed) + g_str_equal(text, typed);
    best = fit >= best_fit ? i : best;
    best_fit = MAX(best_fit, fit);
  }
  if (best == GTK_INVALID_LIST_POSITION)
    return;
  gtk_editable_set_text(search, "");
  gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(GTK_WIDGET(search), GTK_TYPE_POPOVER)));
  gtk_drop_down_set_selected(drop_down, best);
}

/* GTK has no function for the entry, which is the first leaf of the popover's contents. */
void ks_drop_down_pick_on_enter(GtkDropDown *drop_down) {
  GtkWidget *child = gtk_widget_get_last_child(GTK_WIDGET(drop_down));
  while (child && !GTK_IS_SEARCH_ENTRY(child))
    child = gtk_widget_get_first_child(child);
  if (child)
    KS_FOLLOW(child, "activate", pick_match, drop_down);
}

static GtkSizeRequestMode get_height_for_width(GtkWidget *bin) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure_child(GtkWidget *bin, GtkOrientation orientation, int size, int *minimum,
                          int *natural, int *minimum_baseline, int *natural_baseline) {
  GtkWidget *child = gtk_widget_get_first_child(bin);
  if (child)
    gtk_widget_measure(child, orientation, orientation == GTK_ORIENTATION_HORIZONTAL ? -1 : size,
                       minimum, natural, NULL, NULL);
}

static void allocate_child(GtkWidget *bin, int width, int height, int baseline) {
  if (gtk_widget_get_first_child(bin))
    gtk_widget_allocate(gtk_widget_get_first_child(bin), width, height, baseline, NULL);
}

void ks_bin_ignore_height(GtkWidget *bin) {
  gtk_widget_set_layout_manager(
      bin, gtk_custom_layout_new(get_height_for_width, measure_child, allocate_child));
}
