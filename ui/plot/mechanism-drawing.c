#include "ui/plot/mechanism-drawing.h"

#include "ui/plot/contours.h"
#include "ui/plot/text.h"

#include <math.h>

#define FAINT 0.22
#define LEVELS 9
#define FALLING_POINTS 80
#define HINTED_HEIGHT 240
#define LONGEST_FORCE 0.2 /* Of the plot's shorter side. */
#define PULL 0            /* Places in the palette. */
#define PUSH 3

static KsPoint locate(const KsPlot *plot, gsize point) {
  return ks_mapping_apply(ks_plot_get_mapping(plot), plot->positions->points[point]);
}

static void put_text(const KsPlot *plot, const char *text, KsColour colour, KsPoint at,
                     double anchor, cairo_t *cr) {
  ks_text_draw(text,
               (KsTextStyle){11.5, colour, 1, .anchor_x = anchor, .anchor_y = anchor > 0 ? 0.5 : 1,
                             .width = plot->width - 2 * KS_PLOT_GUTTER, .lines = 3, .halo = 2,
                             .halo_colour = ks_palette_paper(plot->dark)},
               at.x, at.y, cr);
}

static void caption(const KsPlot *plot, const char *text, cairo_t *cr) {
  put_text(plot, text, ks_palette_ink(plot->dark),
           (KsPoint){(float)KS_PLOT_GUTTER + 5, (float)(plot->height - KS_PLOT_GUTTER - 2)}, 0, cr);
}

/* In a small plot it would cover the points. */
static void hint(const KsPlot *plot, const char *text, cairo_t *cr) {
  if (plot->height >= HINTED_HEIGHT)
    caption(plot, text, cr);
}

static void draw_arrow(const KsPlot *plot, KsPoint from, double right, double up, KsColour colour,
                       const char *name, cairo_t *cr) {
  double length = fmax(hypot(right, up), 1e-9);
  cairo_save(cr);
  cairo_translate(cr, from.x + right, from.y - up);
  cairo_rotate(cr, atan2(-up, right));
  cairo_move_to(cr, -length, 0);
  cairo_line_to(cr, 0, 0);
  cairo_move_to(cr, -8, -5);
  cairo_line_to(cr, 0, 0);
  cairo_line_to(cr, -8, 5);
  ks_colour_use(colour, 1, cr);
  cairo_set_line_width(cr, 2.5);
  cairo_stroke(cr);
  cairo_restore(cr);
  put_text(plot, name, colour,
           (KsPoint){(float)(from.x + right * (1 + 30 / length)),
                     (float)(from.y - up * (1 + 12 / length))},
           0.5, cr);
}

static void draw_links(const KsPlot *plot, cairo_t *cr) {
  const GArray *links = plot->mechanism->links;
  cairo_set_line_width(cr, 0.6);
  ks_colour_use(ks_palette_ink(plot->dark), 0.3, cr);
  for (guint i = 0; i < links->len; i++) {
    KsPoint at = locate(plot, g_array_index(links, guint32, i));
    (i % 2 ? cairo_line_to : cairo_move_to)(cr, at.x, at.y);
    if (i % 64 == 63)
      cairo_stroke(cr);
  }
  cairo_stroke(cr);
}

static void draw_levels(const KsPlot *plot, cairo_t *cr) {
  const KsDense *levels = plot->mechanism->levels;
  g_autofree float *values = g_new0(float, levels->rows);
  float low = INFINITY, high = -INFINITY;
  for (gsize k = 0; k < levels->rows; k++) {
    values[k] = (float)ks_dense_row(levels, k)[0];
    low = fminf(low, values[k]);
    high = fmaxf(high, values[k]);
  }
  cairo_set_line_width(cr, 1.3);
  for (int i = 0; i < LEVELS; i++) {
    double share = (i + 0.5) / LEVELS;
    ks_level_trace((KsField){values, KS_MECHANISM_GRID, 2}, (float)(low + share * (high - low)),
                   ks_plot_get_mapping(plot), cr);
    ks_colour_use(ks_palette_ramp(share, plot->dark), 0.8, cr);
    cairo_stroke(cr);
  }
}

/* The first axis as a line through the mean, with some points' feet on it. */
static void draw_directions(const KsPlot *plot, cairo_t *cr) {
  const KsDense *loadings = plot->mechanism->embedding->loadings;
  const KsColouring *colouring = plot->colouring;
  KsPoint mean = {0, 0};
  for (gsize point = 0; point < colouring->training; point++) {
    mean.x += locate(plot, point).x / (float)colouring->training;
    mean.y += locate(plot, point).y / (float)colouring->training;
  }
  for (gsize axis = 0; axis < MIN(loadings->columns, 2); axis++) {
    double x = ks_dense_row(loadings, 0)[axis], y = ks_dense_row(loadings, 1)[axis],
           length = hypot(x, y);
    for (gsize i = 0; axis == 0 && length > 0 && i < MIN(FALLING_POINTS, colouring->count); i++) {
      KsPoint at = locate(plot, colouring->order[i]);
      double along = ((at.x - mean.x) * x - (at.y - mean.y) * y) / (length * length);
      KsMarker marker =
          ks_colouring_get_marker(colouring, colouring->groups[colouring->order[i]], plot->dark);
      cairo_move_to(cr, at.x, at.y);
      cairo_line_to(cr, mean.x + along * x, mean.y - along * y);
      cairo_set_line_width(cr, 0.8);
      ks_colour_use(marker.colour, 0.45, cr);
      cairo_stroke(cr);
      ks_colour_use(marker.colour, 1, cr);
      ks_marker_draw(marker.shape, FALSE, mean.x + along * x, mean.y - along * y, 3.5, cr);
    }
    double scale = (axis ? 0.2 : 0.36) * fmin(plot->width, plot->height) / length;
    if (length > 0)
      draw_arrow(plot, mean, scale * x, scale * y, ks_palette_ink(plot->dark),
                 axis ? "Axis 2" : "Axis 1", cr);
  }
}

/* Each training point in its own colour, as strongly as it is like the focus. */
static void shade(const KsPlot *plot, const double *likeness, gsize count, cairo_t *cr) {
  double most = 0;
  for (gsize point = 0; point < count; point++)
    most = fmax(most, likeness[point]);
  for (gsize point = 0; most > 0 && point < count; point++) {
    if (likeness[point] < 0.02 * most || !ks_plot_shows(plot, point))
      continue;
    KsMarker marker =
        ks_colouring_get_marker(plot->colouring, plot->colouring->groups[point], plot->dark);
    double share = likeness[point] / most;
    ks_colour_use(marker.colour, sqrt(share), cr);
    ks_marker_draw(marker.shape, FALSE, locate(plot, point).x, locate(plot, point).y,
                   ks_plot_get_radius(plot) * (0.8 + share), cr);
  }
}

static void draw_forces(const KsPlot *plot, cairo_t *cr) {
  const KsDense *kernel = plot->mechanism->kernel;
  const double *weights = ks_dense_row(kernel, plot->focus);
  KsPoint from = locate(plot, plot->focus);
  double most = 0, forces[2][2];
  for (gsize k = 0; k < kernel->columns; k++)
    most = fmax(most, weights[k]);
  for (gsize k = 0; k < kernel->columns; k++) {
    if (weights[k] <= 0.01 * most)
      continue;
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, locate(plot, k).x, locate(plot, k).y);
    cairo_set_line_width(cr, 0.4 + 2 * weights[k] / most);
    ks_colour_use(ks_palette_class(PULL, plot->dark), 0.5, cr);
    cairo_stroke(cr);
  }
  ks_mechanism_find_forces(plot->mechanism, plot->focus, forces[0], forces[1]);
  double scale =
      LONGEST_FORCE * fmin(plot->width, plot->height) /
      fmax(fmax(hypot(forces[0][0], forces[0][1]), hypot(forces[1][0], forces[1][1])), 1e-300);
  KsOrientation turn = plot->positions->orientation;
  for (int i = 0; i < 2; i++)
    draw_arrow(plot, from, scale * (turn.xx * forces[i][0] + turn.xy * forces[i][1]),
               scale * (turn.yx * forces[i][0] + turn.yy * forces[i][1]),
               ks_palette_class(i ? PUSH : PULL, plot->dark), i ? "Repulsion" : "Attraction", cr);
  hint(plot, "Point at a row. Lines join it to the rows that attract it.", cr);
}

static void draw_features(const KsPlot *plot, cairo_t *cr) {
  const KsMatrix *projections = plot->mechanism->projections;
  const float *own = ks_matrix_row(projections, plot->focus).values;
  gsize side = (gsize)ceil(sqrt((double)projections->columns)), on = 0;
  double size = fmin(128, plot->height / 3), cell = size / (double)side,
         left = plot->width - size - 3;
  g_autofree double *shared = g_new0(double, projections->rows);
  for (gsize k = 0; k < projections->columns; k++)
    for (gsize row = 0; own[k] > plot->mechanism->bias && row < projections->rows; row++)
      shared[row] += projections->values[row * projections->columns + k] > plot->mechanism->bias;
  /* What chance would give is no likeness. */
  double chance = shared[plot->focus] * shared[plot->focus] / (double)projections->columns;
  for (gsize row = 0; row < projections->rows; row++)
    shared[row] -= chance;
  shade(plot, shared, projections->rows, cr);
  cairo_rectangle(cr, left, 3, size, size);
  ks_colour_use(ks_colour_mix(ks_palette_paper(plot->dark), ks_palette_ink(plot->dark), 0.08), 1,
                cr);
  cairo_fill(cr);
  for (gsize k = 0; k < projections->columns; k++) {
    gsize line = k / side;
    if (own[k] > plot->mechanism->bias) {
      cairo_rectangle(cr, left + cell * (double)(k % side), 3 + cell * (double)line, fmax(cell, 1),
                      fmax(cell, 1));
      on++;
    }
  }
  ks_colour_use(ks_palette_ink(plot->dark), 1, cr);
  cairo_fill(cr);
  g_autofree char *text =
      g_strdup_printf("The ringed row turns on %zu of %zu features. Strong points share them.", on,
                      projections->columns);
  caption(plot, text, cr);
}

double ks_mechanism_draw_under(const KsPlot *plot, cairo_t *cr) {
  const KsMechanism *mechanism = plot->mechanism;
  if (mechanism->links)
    draw_links(plot, cr);
  if (mechanism->levels && !mechanism->embedding->loadings)
    draw_levels(plot, cr);
  if (mechanism->levels && mechanism->embedding->loadings)
    return 2 * FAINT;
  return mechanism->kernel || mechanism->projections
             ? (mechanism->kind == KS_SHOWS_FORCES ? 2 * FAINT : FAINT)
             : 1;
}

void ks_mechanism_draw_over(const KsPlot *plot, cairo_t *cr) {
  const KsMechanism *mechanism = plot->mechanism;
  if (mechanism->refusal) {
    caption(plot, mechanism->refusal, cr);
  } else if (mechanism->levels && mechanism->embedding->loadings) {
    draw_directions(plot, cr);
  } else if (mechanism->levels) {
    hint(plot, "Along each line, the first axis has one value.", cr);
  } else if (mechanism->projections) {
    draw_features(plot, cr);
  } else if (mechanism->kind == KS_SHOWS_FORCES) {
    draw_forces(plot, cr);
  } else if (mechanism->kernel) {
    shade(plot, ks_dense_row(mechanism->kernel, plot->focus), mechanism->kernel->columns, cr);
    hint(plot, "Point at a row. The stronger a point, the more like it.", cr);
  }
  if (!mechanism->kernel && !mechanism->projections)
    return;
  cairo_new_path(cr);
  cairo_arc(cr, locate(plot, plot->focus).x, locate(plot, plot->focus).y,
            2 * ks_plot_get_radius(plot) + 3, 0, 2 * G_PI);
  cairo_set_line_width(cr, 1.8);
  ks_colour_use(ks_palette_ink(plot->dark), 1, cr);
  cairo_stroke(cr);
}
