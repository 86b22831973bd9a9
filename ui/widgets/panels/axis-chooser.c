#include "ui/widgets/panels/axis-chooser.h"

#include "engine/methods/registry.h"
#include "ui/widgets/common/support.h"

struct _KsAxisChooser {
  GtkBox parent_instance;
  KsPanel *panel;
  GtkDropDown *choices[2];
  gboolean showing;
};

G_DEFINE_FINAL_TYPE(KsAxisChooser, ks_axis_chooser, GTK_TYPE_BOX)

/* Aligning may have turned the picture so far that the panel's two axes have changed places. */
static const gsize *get_shown_axes(KsAxisChooser *self) {
  const KsPositions *positions = ks_panel_get_positions(self->panel);
  return positions ? positions->axes : ks_panel_get_plane(self->panel)->axes;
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
  gboolean is_mixed = ks_panel_get_plane(self->panel)->count > 0;
  if (count <= 2)
    return;
  self->showing = TRUE;
  g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
  for (guint axis = 0; axis < count; axis++)
    gtk_string_list_take(names, scored->embedding->spec.method == &ks_method_features
                                    ? g_strdup(ks_panel_get_axis_names(self->panel)[axis])
                                    : g_strdup_printf("%u", axis + 1));
  for (int i = 0; i < 2; i++)
    ks_drop_down_offer(self->choices[i], names);
  for (int i = 0; i < 2; i++)
    gtk_drop_down_set_selected(self->choices[i], (guint)get_shown_axes(self)[i]);
  gtk_widget_set_sensitive(GTK_WIDGET(self), !is_mixed);
  self->showing = FALSE;
}

static void disable(GtkWidget *self) {
  gtk_widget_set_sensitive(self, FALSE);
}

GtkWidget *ks_axis_chooser_new(KsPanel *panel) {
  static const char *const titles[][2] = {{"Across", "Horizontal Axis"}, {"Up", "Vertical Axis"}};
  KsAxisChooser *self = g_object_new(KS_TYPE_AXIS_CHOOSER, "spacing", 8, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "parameter");
  gtk_widget_add_css_class(GTK_WIDGET(self), "axes");
  self->panel = g_object_ref(panel);
  for (int i = 0; i < 2; i++) {
    GtkWidget *choice = gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)), NULL);
    self->choices[i] = GTK_DROP_DOWN(choice);
    ks_widget_describe(choice, titles[i][1]);
    gtk_box_append(GTK_BOX(self), gtk_label_new(titles[i][0]));
    gtk_box_append(GTK_BOX(self), choice);
    KS_FOLLOW(choice, "notify::selected", on_chosen, self);
  }
  KS_FOLLOW(panel, "plane-moved", disable, self);
  KS_FOLLOW(panel, "picture-changed", refresh, self);
  refresh(self);
  return GTK_WIDGET(self);
}

static void ks_axis_chooser_finalize(GObject *object) {
  KsAxisChooser *self = KS_AXIS_CHOOSER(object);
  g_object_unref(self->panel);
  G_OBJECT_CLASS(ks_axis_chooser_parent_class)->finalize(object);
}

static void ks_axis_chooser_class_init(KsAxisChooserClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_axis_chooser_finalize;
}

static void ks_axis_chooser_init(KsAxisChooser *self) {}
