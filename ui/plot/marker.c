#include "ui/plot/marker.h"

#include <math.h>

typedef struct {
  int corners;
  double turn;         /* Of the first corner from straight up, in whole turns. */
  double outer, inner; /* The radii of even and odd corners. */
} Polygon;

static void trace_cross(double x, double y, double radius, cairo_t *cr) {
  double arm_x = 0.46 * radius, arm_y = 1.2 * radius, corner_x = arm_x, corner_y = arm_x;
  double back_x = arm_y, back_y = arm_x;
  for (int quarter = 0; quarter < 4; quarter++) {
    double c = cos(-quarter * G_PI_2), s = sin(-quarter * G_PI_2);
    cairo_line_to(cr, x + c * arm_x - s * arm_y, y + s * arm_x + c * arm_y);
    cairo_line_to(cr, x + c * corner_x - s * corner_y, y + s * corner_x + c * corner_y);
    cairo_line_to(cr, x + c * back_x - s * back_y, y + s * back_x + c * back_y);
  }
}

static void trace(guint shape, double x, double y, double radius, cairo_t *cr) {
  static const Polygon polygons[] = {
      {3, 0, 1.42, 1.42},   {4, 0.125, 1.25, 1.25}, {4, 0, 1.28, 1.28},
      {3, 0.5, 1.42, 1.42}, {10, 0, 1.42, 0.72},
  };
  cairo_new_path(cr);
  if (shape == 0) {
    cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
  } else if (shape > G_N_ELEMENTS(polygons)) {
    trace_cross(x, y, radius, cr);
  } else {
    const Polygon *polygon = &polygons[shape - 1];
    for (int corner = 0; corner < polygon->corners; corner++) {
      double angle = 2 * G_PI * (polygon->turn + (double)corner / polygon->corners);
      double reach = radius * (corner % 2 ? polygon->inner : polygon->outer);
      cairo_line_to(cr, x + reach * sin(angle), y - reach * cos(angle));
    }
  }
  cairo_close_path(cr);
}

void ks_marker_draw(guint shape, gboolean hollow, double x, double y, double radius, cairo_t *cr) {
  trace(shape, x, y, hollow ? 0.92 * radius : radius, cr);
  if (hollow) {
    cairo_set_line_width(cr, 0.38 * radius);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
  } else {
    cairo_fill(cr);
  }
}
