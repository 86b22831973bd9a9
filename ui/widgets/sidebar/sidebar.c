#include "ui/widgets/sidebar/sidebar.h"

#include "datasets/options/remedy.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/sidebar/appearance-controls.h"
#include "ui/widgets/sidebar/data-controls.h"
#include "ui/widgets/sidebar/legend.h"
#include "ui/widgets/sidebar/note-list.h"

/* Ten classes and the held-out rows. */
#define WHOLE_LEGEND_HEIGHT 300
#define LEAST_LEGEND_HEIGHT 128

struct _KsSidebar {
  GtkBox parent_instance;
  KsSession *session;
  GtkWidget *data_controls, *appearance, *legend, *legend_place, *notes, *import_button;
  gboolean is_under_lesson, is_presented;
};

G_DEFINE_FINAL_TYPE(KsSidebar, ks_sidebar, GTK_TYPE_BOX)

/* A long legend scrolls by itself, or many classes would push the notes out of sight. A short
 * one has no scroller, which would keep the wheel from the side bar. */
static void fit_legend(KsSidebar *self) {
  int height;
  gtk_widget_measure(self->legend, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);
  gboolean apart =
      height > WHOLE_LEGEND_HEIGHT && gtk_widget_get_visible(self->notes) &&
      (gtk_widget_get_first_child(self->notes) || gtk_widget_get_visible(self->import_button));
  AdwBin *place = ADW_BIN(self->legend_place);
  if (apart == (adw_bin_get_child(place) != self->legend))
    return;
  g_autoptr(GtkWidget) legend = g_object_ref(self->legend);
  if (apart)
    adw_bin_set_child(place, NULL);
  else
    gtk_viewport_set_child(GTK_VIEWPORT(gtk_widget_get_parent(legend)), NULL);
  /* Without its bar, a legend cut between two lines would look whole. */
  adw_bin_set_child(place, apart ? g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", legend,
                                                "hscrollbar-policy", GTK_POLICY_NEVER,
                                                "overlay-scrolling", FALSE, "min-content-height",
                                                LEAST_LEGEND_HEIGHT, "vexpand", TRUE, NULL)
                                 : legend);
}

static void arrange(KsSidebar *self) {
  const KsPrepared *prepared = ks_session_get_prepared(self->session);
  gtk_widget_set_visible(self->appearance, !self->is_presented);
  gtk_widget_set_visible(self->legend_place, !self->is_presented && !self->is_under_lesson);
  gtk_widget_set_visible(self->notes, !self->is_presented);
  gtk_widget_set_visible(self->import_button, !self->is_presented && prepared &&
                                                  prepared->split->dataset->reading.format &&
                                                  !prepared->split->options.table);
  ks_data_controls_single_out(KS_DATA_CONTROLS(self->data_controls), self->is_presented);
  fit_legend(self);
}

static void show_data(KsSidebar *self) {
  const KsPrepared *prepared = ks_session_get_prepared(self->session);
  if (prepared)
    ks_note_list_show(KS_NOTE_LIST(self->notes), prepared, !prepared->split->options.table);
  arrange(self);
}

static void on_remedy(KsSidebar *self, const KsNote *note) {
  if (!ks_note_has_ready_remedy(note)) {
    gtk_widget_activate_action(GTK_WIDGET(self), "win.import", NULL);
    return;
  }
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, &ks_session_get_prepared(self->session)->split->options);
  ks_note_apply_remedy(note, &options);
  ks_session_set_options(self->session, &options);
}

void ks_sidebar_set_setting(KsSidebar *self, gboolean is_under_lesson, gboolean is_presented) {
  self->is_under_lesson = is_under_lesson;
  self->is_presented = is_presented;
  arrange(self);
}

static GtkWidget *append(KsSidebar *self, GtkWidget *part) {
  gtk_box_append(GTK_BOX(self), part);
  return part;
}

GtkWidget *ks_sidebar_new(KsSession *session) {
  KsSidebar *self =
      g_object_new(KS_TYPE_SIDEBAR, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "data-pane");
  self->session = g_object_ref(session);
  self->data_controls = append(self, ks_data_controls_new(session));
  self->appearance = append(self, ks_appearance_controls_new(session));
  self->legend = ks_legend_new(session);
  self->legend_place = append(self, g_object_new(ADW_TYPE_BIN, "child", self->legend, NULL));
  self->notes = append(self, g_object_new(KS_TYPE_NOTE_LIST, "name", "data-notes", NULL));
  self->import_button = append(self, g_object_new(GTK_TYPE_BUTTON, "label", "Import Options…",
                                                  "action-name", "win.import", NULL));
  gtk_widget_add_css_class(self->notes, "caption");
  gtk_widget_add_css_class(self->notes, "inset");
  gtk_widget_add_css_class(self->import_button, "inset");
  KS_FOLLOW(self->notes, "remedy", on_remedy, self);
  KS_FOLLOW(session, "data-changed", show_data, self);
  KS_FOLLOW(ks_session_get_colours(session), "changed", fit_legend, self);
  show_data(self);
  return GTK_WIDGET(self);
}

static void ks_sidebar_finalize(GObject *object) {
  g_object_unref(KS_SIDEBAR(object)->session);
  G_OBJECT_CLASS(ks_sidebar_parent_class)->finalize(object);
}

static void ks_sidebar_class_init(KsSidebarClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_sidebar_finalize;
}

static void ks_sidebar_init(KsSidebar *self) {}
