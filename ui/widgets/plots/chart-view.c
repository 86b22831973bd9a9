#include "ui/widgets/plots/chart-view.h"

#include "ui/widgets/common/support.h"

#include <math.h>

/* A chart's own sizes suit a font of this many pixels, and it is cramped in less than this room. */
#define USUAL_FONT_SIZE 14.7
#define LEAST_WIDTH 240.0
#define LEAST_HEIGHT 150

/* The whole chart grows with the widget's font, as far as there is room. */
static double find_scale(GtkWidget *view, int width, int height) {
  const PangoFontDescription *font =
      pango_context_get_font_description(gtk_widget_get_pango_context(view));
  double size = pango_units_to_double(pango_font_description_get_size(font));
  if (!pango_font_description_get_size_is_absolute(font))
    size *= 96.0 / 72;
  double room = fmin(width / LEAST_WIDTH, (double)height / LEAST_HEIGHT);
  return fmax(fmin(size / USUAL_FONT_SIZE, room), 1);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused) {
  const KsChart *chart = ks_chart_view_get_chart(GTK_WIDGET(area));
  double scale = find_scale(GTK_WIDGET(area), width, height);
  cairo_scale(cr, scale, scale);
  if (chart)
    ks_chart_draw(chart, width / scale, height / scale, ks_is_dark(), cr);
}

GtkWidget *ks_chart_view_new(const char *name) {
  GtkWidget *view = g_object_new(GTK_TYPE_DRAWING_AREA, "name", "chart", "content-height",
                                 LEAST_HEIGHT, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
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
