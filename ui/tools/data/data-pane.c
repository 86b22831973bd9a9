#include "ui/tools/data/data-pane.h"

#include "ui/widgets/common/support.h"

#define HEIGHT 176

typedef struct {
  KsSession *session;
  KsLane *lane;
  GtkWidget *heading;
} KsDataPagePrivate;
G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(KsDataPage, ks_data_page, ADW_TYPE_BIN)

static KsDataPagePrivate *get_parts(gpointer page) {
  return ks_data_page_get_instance_private(KS_DATA_PAGE(page));
}

static GtkWidget *new_switcher(void) {
  static const char *const pages[][2] = {{"Rows", "win.rows"},
                                         {"Groups", "win.groups"},
                                         {"Markers", "win.markers"},
                                         {"Suspects", "win.suspects"}};
  GtkWidget *switcher = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  for (gsize i = 0; i < G_N_ELEMENTS(pages); i++)
    gtk_box_append(GTK_BOX(switcher),
                   g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", pages[i][0], "action-name",
                                pages[i][1], "has-frame", FALSE, NULL));
  gtk_widget_set_margin_end(switcher, 8);
  return switcher;
}

void ks_data_page_start(gpointer page, KsSession *session, KsUpdateFunc update) {
  KsDataPagePrivate *parts = get_parts(page);
  parts->session = g_object_ref(session);
  parts->lane = ks_lane_new(ks_session_get_runner(session), FALSE, update, page);
  parts->heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_widget_add_css_class(parts->heading, "data-heading");
  gtk_box_append(GTK_BOX(parts->heading), new_switcher());
  /* In a narrow pane it scrolls, so that the plots are never squeezed for it. */
  GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", parts->heading, "hexpand",
                                     TRUE, "hscrollbar-policy", GTK_POLICY_EXTERNAL,
                                     "vscrollbar-policy", GTK_POLICY_NEVER, NULL);
  g_object_set_data_full(page, "dock-heading", g_object_ref_sink(scroller), g_object_unref);
  gtk_widget_set_size_request(page, -1, HEIGHT);
  gtk_widget_add_css_class(page, "data-page");
}

KsSession *ks_data_page_get_session(gpointer page) {
  return get_parts(page)->session;
}

KsLane *ks_data_page_get_lane(gpointer page) {
  return get_parts(page)->lane;
}

gpointer ks_data_page_add_control(gpointer page, GtkWidget *control) {
  gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
  gtk_box_append(GTK_BOX(get_parts(page)->heading), control);
  return control;
}

GtkWidget *ks_data_page_new_button(gpointer page, const char *name, const char *label,
                                   const char *tooltip, GCallback handler) {
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "name", name, "label", label, "tooltip-text", tooltip, NULL);
  KS_FOLLOW(button, "clicked", handler, page);
  return button;
}

static void ks_data_page_dispose(GObject *object) {
  g_clear_pointer(&get_parts(object)->lane, ks_lane_close);
  G_OBJECT_CLASS(ks_data_page_parent_class)->dispose(object);
}

static void ks_data_page_finalize(GObject *object) {
  g_object_unref(get_parts(object)->session);
  G_OBJECT_CLASS(ks_data_page_parent_class)->finalize(object);
}

static void ks_data_page_class_init(KsDataPageClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_data_page_dispose;
  G_OBJECT_CLASS(class)->finalize = ks_data_page_finalize;
}

static void ks_data_page_init(KsDataPage *self) {}
