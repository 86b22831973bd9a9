#include "ui/widgets/panels/axis-chooser.h"

#include "ui/widgets/common/support.h"

struct _KsAxisChooser {
  GtkBox parent_instance;
  KsPanel *panel;
  GtkStringList *numbers;
  GtkDropDown *choices[2];
  gboolean showing;
};

G_DEFINE_FINAL_TYPE(KsAxisChooser, ks_axis_chooser, GTK_TYPE_BOX)

/* Aligning may have turned the picture so far that the panel's two axes have changed places. */
static const gsize *get_shown_axes(KsAxisChooser *self) {
  const KsPositions *positions = ks_panel_get_positions(self->panel);
  return positions ? positions->axes : ks_panel_get_axes(self->panel);
}

static void on_chosen(KsAxisChooser *self, GParamSpec *property, GtkDropDown *choice) {
  if (self->showing)
    return;
  const gsize *now = get_shown_axes(self);
  gsize changed = choice == self->choices[1], axes[2] = {now[0], now[1]};
  axes[changed] = gtk_drop_down_get_selected(choice);
  if (axes[0] == axes[1])
    axes[!changed] = now[changed];
  ks_panel_set_axes(self->panel, axes[0], axes[1]);
}

static void refresh(KsAxisChooser *self) {
  const KsScoredEmbedding *scored = ks_panel_get_scored(self->panel);
  guint count = scored ? (guint)scored->embedding->coordinates->columns : 0;
  gtk_widget_set_visible(GTK_WIDGET(self), count > 2);
  if (count <= 2)
    return;
  self->showing = TRUE;
  guint listed = g_list_model_get_n_items(G_LIST_MODEL(self->numbers));
  if (listed > count)
    gtk_string_list_splice(self->numbers, count, listed - count, NULL);
  while (listed < count)
    gtk_string_list_take(self->numbers, g_strdup_printf("%u", ++listed));
  for (int i = 0; i < 2; i++)
    gtk_drop_down_set_selected(self->choices[i], (guint)get_shown_axes(self)[i]);
  self->showing = FALSE;
}

GtkWidget *ks_axis_chooser_new(KsPanel *panel) {
  static const char *const titles[][2] = {{"Across", "Horizontal Axis"}, {"Up", "Vertical Axis"}};
  KsAxisChooser *self = g_object_new(KS_TYPE_AXIS_CHOOSER, "spacing", 8, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "parameter");
  gtk_widget_add_css_class(GTK_WIDGET(self), "axes");
  self->panel = g_object_ref(panel);
  self->numbers = gtk_string_list_new(NULL);
  for (int i = 0; i < 2; i++) {
    GtkWidget *choice = gtk_drop_down_new(g_object_ref(G_LIST_MODEL(self->numbers)), NULL);
    self->choices[i] = GTK_DROP_DOWN(choice);
    ks_widget_describe(choice, titles[i][1]);
    gtk_box_append(GTK_BOX(self), gtk_label_new(titles[i][0]));
    gtk_box_append(GTK_BOX(self), choice);
    KS_FOLLOW(choice, "notify::selected", on_chosen, self);
  }
  KS_FOLLOW(panel, "picture-changed", refresh, self);
  refresh(self);
  return GTK_WIDGET(self);
}

static void ks_axis_chooser_finalize(GObject *object) {
  KsAxisChooser *self = KS_AXIS_CHOOSER(object);
  g_object_unref(self->panel);
  g_object_unref(self->numbers);
  G_OBJECT_CLASS(ks_axis_chooser_parent_class)->finalize(object);
}

static void ks_axis_chooser_class_init(KsAxisChooserClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_axis_chooser_finalize;
}

static void ks_axis_chooser_init(KsAxisChooser *self) {}
