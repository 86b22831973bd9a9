#include "ui/widgets/panel-grid.h"

#include "ui/plot/figure.h"
#include "ui/widgets/panel-view.h"
#include "ui/widgets/support.h"

struct _KsPanelGrid {
  GtkGrid parent_instance;
  KsSession *session;
  GPtrArray *views; /* In the order of the panels. */
};

G_DEFINE_FINAL_TYPE(KsPanelGrid, ks_panel_grid, GTK_TYPE_GRID)

static void arrange(KsPanelGrid *self) {
  GtkLayoutManager *layout = gtk_widget_get_layout_manager(GTK_WIDGET(self));
  KsPanel *alone = ks_session_get_maximised(self->session);
  guint columns = ks_figure_count_columns(self->views->len);
  for (guint i = 0; i < self->views->len; i++) {
    gtk_widget_set_visible(self->views->pdata[i],
                           !alone || ks_session_get_panel(self->session, i) == alone);
    g_object_set(gtk_layout_manager_get_layout_child(layout, self->views->pdata[i]), "column",
                 alone ? 0 : i % columns, "row", alone ? 0 : i / columns, NULL);
  }
}

static void on_panels_changed(KsPanelGrid *self, guint position, guint removed, guint added) {
  for (guint i = 0; i < removed; i++)
    gtk_grid_remove(GTK_GRID(self), g_ptr_array_steal_index(self->views, position));
  for (guint i = position; i < position + added; i++) {
    GtkWidget *view = ks_panel_view_new(self->session, ks_session_get_panel(self->session, i));
    gtk_grid_attach(GTK_GRID(self), view, 0, 0, 1, 1);
    /* Screen readers go by the children's order. */
    gtk_widget_insert_after(view, GTK_WIDGET(self), i ? self->views->pdata[i - 1] : NULL);
    g_ptr_array_insert(self->views, (int)i, view);
  }
  arrange(self);
}

GtkWidget *ks_panel_grid_new(KsSession *session) {
  KsPanelGrid *self =
      g_object_new(KS_TYPE_PANEL_GRID, "row-homogeneous", TRUE, "column-homogeneous", TRUE,
                   "row-spacing", 8, "column-spacing", 8, "hexpand", TRUE, NULL);
  self->session = g_object_ref(session);
  gtk_widget_add_css_class(GTK_WIDGET(self), "panels");
  KS_FOLLOW(ks_session_get_panels(session), "items-changed", on_panels_changed, self);
  KS_FOLLOW(session, "arrangement-changed", arrange, self);
  on_panels_changed(self, 0, 0, ks_session_count_panels(session));
  return GTK_WIDGET(self);
}

static void ks_panel_grid_finalize(GObject *object) {
  KsPanelGrid *self = KS_PANEL_GRID(object);
  g_object_unref(self->session);
  g_ptr_array_unref(self->views);
  G_OBJECT_CLASS(ks_panel_grid_parent_class)->finalize(object);
}

static void ks_panel_grid_class_init(KsPanelGridClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_panel_grid_finalize;
}

static void ks_panel_grid_init(KsPanelGrid *self) {
  self->views = g_ptr_array_new();
}
