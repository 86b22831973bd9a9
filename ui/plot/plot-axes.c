#include "ui/plot/plot-axes.h"

#include "ui/plot/axis.h"
#include "ui/plot/text.h"

#include <math.h>
#include <string.h>

#define GUTTER KS_PLOT_GUTTER
#define TEXT_SIZE 11.5

/* Both axes have one scale and an arbitrary origin, so a bar says more than ticks would.
 * Returns where it starts, with its label. */
static double draw_scale_bar(const KsPlot *plot, KsTextStyle style, cairo_t *cr) {
  double per_pixel = plot->positions->unit / ks_plot_get_mapping(plot).scale;
  double length = ks_round_down(MIN(44, plot->width / 9) * per_pixel);
  double right = plot->width - 4, left = right - length / per_pixel;
  double y = round(plot->height - GUTTER / 2) + 0.5;
  cairo_move_to(cr, left, y - 3);
  cairo_line_to(cr, left, y);
  cairo_line_to(cr, right, y);
  cairo_line_to(cr, right, y - 3);
  ks_colour_use(style.colour, 0.45, cr);
  cairo_stroke(cr);
  g_autofree char *text = g_strdup_printf("%g", length);
  style.anchor_x = 1;
  style.size -= 1.5;
  return left - 4 - ks_text_draw(text, style, left - 4, y - 1, cr);
}

/* Where "PC 2 · 14% of variance" would be cut short, it ends at the percentage. */
static char *fit_name(const char *name, KsTextStyle style, cairo_t *cr) {
  const char *share = strstr(name, "% of ");
  double room = style.width;
  style.width = 0;
  return share && ks_text_measure(name, style, cr) > room ? g_strndup(name, share + 1 - name)
                                                          : g_strdup(name);
}

/* NULL if it has none. */
static char *name_side(const KsPlot *plot, int side) {
  const KsPositions *positions = plot->positions;
  if (!plot->axis_names || positions->axes[side] >= g_strv_length(plot->axis_names))
    return NULL;
  return positions->plane.count ? ks_plane_name_side(&positions->plane, side, plot->axis_names)
                                : g_strdup(plot->axis_names[positions->axes[side]]);
}

/* In the gutter, which pushes the axes' names out by as much. */
static void draw_ticks(const KsPlot *plot, int side, KsTextStyle style, cairo_t *cr) {
  const KsPositions *positions = plot->positions;
  KsMapping mapping = ks_plot_get_mapping(plot);
  double bottom = plot->height - GUTTER, per_pixel = positions->unit / mapping.scale;
  double length = side == KS_UP ? bottom : plot->width - GUTTER;
  double first = positions->centre[side] +
                 per_pixel * (side == KS_UP ? mapping.y - bottom : GUTTER - mapping.x);
  double step = ks_round_down(per_pixel * fmax(length / 3, 40));
  style.size -= 1.5;
  style.upright = side == KS_UP;
  for (int i = 0; i < KS_MAXIMUM_TICKS; i++) {
    double value = (ceil(first / step) + i) * step, along = (value - first) / per_pixel;
    if (!(along < length - 8))
      break;
    g_autofree char *text = ks_rounded_format(value + 0.0, 6);
    double x = side == KS_UP ? GUTTER : GUTTER + along, y = side == KS_UP ? bottom - along : bottom;
    cairo_move_to(cr, x, y);
    cairo_rel_line_to(cr, style.upright ? -3 : 0, style.upright ? 0 : 3);
    ks_colour_use(style.colour, 0.6, cr);
    cairo_stroke(cr);
    ks_text_draw(text, style, style.upright ? x - 10 : x, style.upright ? y : y + 10, cr);
  }
}

void ks_plot_draw_axes(const KsPlot *plot, cairo_t *cr) {
  double bottom = round(plot->height - GUTTER) + 0.5;
  KsTextStyle style = {TEXT_SIZE, ks_palette_ink(plot->dark), 0.72, .anchor_x = 0.5,
                       .anchor_y = 0.5};
  cairo_set_line_width(cr, 1);
  cairo_move_to(cr, GUTTER - 0.5, 2);
  cairo_line_to(cr, GUTTER - 0.5, bottom);
  cairo_line_to(cr, plot->width - 2, bottom);
  ks_colour_use(style.colour, 0.16, cr);
  cairo_stroke(cr);
  gboolean ticks = plot->ticks && !plot->positions->facets;
  for (int side = KS_ACROSS; ticks && side <= KS_UP; side++)
    draw_ticks(plot, side, style, cr);
  double room = ticks ? plot->width : draw_scale_bar(plot, style, cr) - 8;
  double shift = ticks ? KS_PLOT_TICK_ROOM : 0;

  g_autofree char *across = name_side(plot, KS_ACROSS), *up = name_side(plot, KS_UP);
  style.width = MAX(room - GUTTER, 40);
  if (across) {
    g_autofree char *name = fit_name(across, style, cr);
    /* Centred, unless that would run into the scale bar. */
    double half = MIN(ks_text_measure(name, style, cr), style.width) / 2;
    ks_text_draw(name, style, MIN((GUTTER + plot->width) / 2, room - half),
                 plot->height - GUTTER / 2 + shift, cr);
  }
  style.upright = TRUE;
  style.width = MAX(bottom, 40);
  if (up) {
    g_autofree char *name = fit_name(up, style, cr);
    ks_text_draw(name, style, GUTTER / 2 - 1 - shift, bottom / 2, cr);
  }
}
