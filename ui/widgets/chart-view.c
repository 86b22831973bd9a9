#include "ui/widgets/chart-view.h"

#include "ui/widgets/support.h"

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused) {
  const KsChart *chart = ks_chart_view_get_chart(GTK_WIDGET(area));
  if (chart)
    ks_chart_draw(chart, width, height, ks_is_dark(), cr);
}

GtkWidget *ks_chart_view_new(const char *name) {
  GtkWidget *view = g_object_new(GTK_TYPE_DRAWING_AREA, "name", "chart", "content-height", 150,
                                 "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(view), draw, NULL, NULL);
  ks_widget_set_accessible_name(view, name);
  KS_FOLLOW(adw_style_manager_get_default(), "notify::dark", gtk_widget_queue_draw, view);
  return view;
}

void ks_chart_view_set_chart(GtkWidget *view, const KsChart *chart) {
  g_object_set_data_full(G_OBJECT(view), "chart", ks_shared_ref(chart), ks_shared_unref);
  gtk_widget_queue_draw(view);
}

const KsChart *ks_chart_view_get_chart(GtkWidget *view) {
  return g_object_get_data(G_OBJECT(view), "chart");
}
