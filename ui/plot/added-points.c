#include "ui/plot/added-points.h"

#include <math.h>

#define LEAST_RADIUS 3.2
#define DIAMOND 1.55

static void clear_added(gpointer data) {
  KsAddedPoints *added = data;
  ks_shared_unref(added->rows);
  g_free(added->points);
}

KsAddedPoints *ks_added_points_new(const KsNewRows *rows, const KsPositions *positions) {
  KsAddedPoints *added = ks_shared_new(sizeof *added, clear_added);
  *added = (KsAddedPoints){ks_shared_ref(rows), ks_positions_place(positions, rows->coordinates)};
  return added;
}

void ks_added_marker_draw(KsColour colour, gboolean unusual, gboolean dark, KsPoint at,
                          double radius, cairo_t *cr) {
  double reach = DIAMOND * radius;
  cairo_new_path(cr);
  cairo_move_to(cr, at.x, at.y - reach);
  cairo_line_to(cr, at.x + reach, at.y);
  cairo_line_to(cr, at.x, at.y + reach);
  cairo_line_to(cr, at.x - reach, at.y);
  cairo_close_path(cr);
  ks_colour_use(unusual ? ks_palette_paper(dark) : colour, 1, cr);
  cairo_fill_preserve(cr);
  for (int sign = -1; unusual && sign <= 1; sign += 2) {
    cairo_move_to(cr, at.x - reach, at.y - sign * reach);
    cairo_line_to(cr, at.x + reach, at.y + sign * reach);
  }
  ks_colour_use(ks_palette_ink(dark), 1, cr);
  cairo_set_line_width(cr, 1.3);
  cairo_stroke(cr);
}

static double get_radius(const KsAddedStyle *style) {
  return fmax(style->radius, LEAST_RADIUS);
}

static KsPoint locate(const KsAddedPoints *added, const KsAddedStyle *style, gsize row) {
  KsPoint at = ks_mapping_apply(style->mapping, added->points[row]);
  cairo_rectangle_t area = style->area;
  double inset = DIAMOND * get_radius(style) + 1;
  return style->zoomed
             ? at
             : (KsPoint){(float)CLAMP(at.x, area.x + inset, area.x + area.width - inset),
                         (float)CLAMP(at.y, area.y + inset, area.y + area.height - inset)};
}

static KsColour choose_colour(const KsNewRows *rows, const KsAddedStyle *style, gsize row) {
  double label = rows->predictions ? rows->predictions[row].label : NAN;
  const KsColouring *labels = style->labels;
  if (!labels || isnan(label) || (labels->kind == KS_LABELS_CLASS) != !!rows->saved->class_names)
    return ks_palette_paper(style->dark);
  gsize group = rows->saved->class_names ? 0 : ks_colouring_find_step(labels, label);
  /* By name, since a saved model may know classes that the picture lacks. */
  while (rows->saved->class_names && labels->names[group] &&
         !g_str_equal(labels->names[group], rows->saved->class_names[(gsize)label]))
    group++;
  return ks_colouring_get_marker(labels, group, style->dark).colour;
}

void ks_added_points_draw(const KsAddedPoints *added, const KsAddedStyle *style, cairo_t *cr) {
  const KsNewRows *rows = added->rows;
  for (gsize row = 0; row < rows->count; row++)
    ks_added_marker_draw(choose_colour(rows, style, row), rows->unusual[row], style->dark,
                         locate(added, style, row), get_radius(style), cr);
}

gssize ks_added_points_pick(const KsAddedPoints *added, const KsAddedStyle *style, double x,
                            double y) {
  double nearest = DIAMOND * get_radius(style) + 2;
  gssize picked = -1;
  for (gsize row = 0; row < added->rows->count; row++) {
    KsPoint at = locate(added, style, row);
    if (hypot(at.x - x, at.y - y) < nearest) {
      nearest = hypot(at.x - x, at.y - y);
      picked = (gssize)row;
    }
  }
  return picked;
}
