#include "ui/plot/plot-drawing.h"

#include "ui/plot/class-names.h"
#include "ui/plot/contours.h"
#include "ui/plot/facets.h"
#include "ui/plot/heaps.h"
#include "ui/plot/mechanism-drawing.h"
#include "ui/plot/own-key.h"
#include "ui/plot/plot-axes.h"
#include "ui/plot/points.h"
#include "ui/plot/text.h"
#include "ui/plot/thumbnails.h"

#include <math.h>

#define GUTTER KS_PLOT_GUTTER
#define PADDING KS_PLOT_PADDING
#define MOST_NAMED 100
#define UNDER_CONTOURS 0.5
#define RINGED_SELECTION 5 /* So few points could not be found without rings. */
#define PICK_REACH 12.0
#define PICK_BLOCK 32

static void clip_to_plot(const KsPlot *plot, cairo_t *cr) {
  cairo_rectangle(cr, GUTTER, 0, plot->width - GUTTER, round(plot->height - GUTTER));
  cairo_clip(cr);
}

static void draw_rings(const KsPlot *plot, const KsSelection *points, double gap, double width,
                       cairo_t *cr) {
  KsMapping mapping = ks_plot_get_mapping(plot);
  double radius = MAX(ks_plot_get_radius(plot), 2) + gap;
  if (ks_plot_has_thumbnails(plot) && points == plot->selection) {
    KsPoint size = ks_plot_get_thumbnail_size(plot);
    radius = hypotf(size.x, size.y) / 2 + width;
  }
  for (gsize point = 0; point < points->count; point++) {
    if (points->flags[point] && ks_plot_shows(plot, point)) {
      KsPoint at = ks_mapping_apply(mapping, plot->positions->points[point]);
      cairo_new_sub_path(cr);
      cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
    }
  }
  ks_colour_use(ks_palette_ink(!plot->dark), 0.7, cr);
  cairo_set_line_width(cr, width + 1.5);
  cairo_stroke_preserve(cr);
  ks_colour_use(ks_palette_ink(plot->dark), 0.9, cr);
  cairo_set_line_width(cr, width);
  cairo_stroke(cr);
}

/* An arrowhead outside each point that was drawn in to the edge. */
static void draw_far_marks(const KsPlot *plot, cairo_t *cr) {
  const KsPositions *positions = plot->positions;
  KsMapping mapping = ks_plot_get_mapping(plot);
  double gap = MIN(ks_plot_get_radius(plot), 4);
  for (gsize i = 0; i < positions->far_count; i++) {
    if (!ks_plot_shows(plot, positions->far[i]))
      continue;
    KsPoint point = positions->points[positions->far[i]], at = ks_mapping_apply(mapping, point);
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    cairo_rotate(cr, atan2f(-point.y, point.x));
    cairo_move_to(cr, gap + 1, -4);
    cairo_line_to(cr, gap + 5, 0);
    cairo_line_to(cr, gap + 1, 4);
    cairo_restore(cr);
  }
  ks_colour_use(ks_palette_ink(plot->dark), 0.7, cr);
  cairo_set_line_width(cr, 1.3);
  cairo_stroke(cr);
}

/* Faded as one picture, or a crowd of faint points would add up to a solid one. */
static void draw_faded(const KsPlot *plot, gboolean dimmed, double opacity, cairo_t *cr) {
  cairo_push_group(cr);
  ks_points_draw(plot, dimmed, cr);
  cairo_pop_group_to_source(cr);
  cairo_paint_with_alpha(cr, opacity);
}

static char *name_row(const KsDataset *dataset, gsize row) {
  const KsColumn *names = ks_dataset_find_role(dataset, KS_ROLE_NAME);
  return names ? ks_dataset_spell_cell(dataset, names, row) : g_strdup_printf("Row %zu", row + 1);
}

/* A name that would cover another is left out. */
static void draw_point_names(const KsPlot *plot, cairo_t *cr) {
  const KsSplit *split = plot->prepared->split;
  KsTextStyle style = {10.5,
                       ks_palette_ink(plot->dark),
                       1,
                       .anchor_y = 0.5,
                       .width = 140,
                       .halo = 1.5,
                       .halo_colour = ks_palette_paper(plot->dark)};
  cairo_region_t *taken = cairo_region_create();
  for (gsize point = 0, tried = 0; point < split->points && tried < MOST_NAMED; point++) {
    if (!ks_selection_has(plot->selection, point) || !ks_plot_shows(plot, point))
      continue;
    tried++;
    g_autofree char *name = name_row(split->dataset, split->source_rows[point]);
    KsPoint at = ks_mapping_apply(ks_plot_get_mapping(plot), plot->positions->points[point]);
    double width = ks_text_measure(name, style, cr), gap = ks_plot_get_radius(plot) + 4;
    double x = at.x + gap + width < plot->width ? at.x + gap : at.x - gap - width;
    cairo_rectangle_int_t box = {(int)x, (int)at.y, (int)width, 12};
    if (cairo_region_contains_rectangle(taken, &box) == CAIRO_REGION_OVERLAP_OUT) {
      cairo_region_union_rectangle(taken, &box);
      ks_text_draw(name, style, x, at.y, cr);
    }
  }
  cairo_region_destroy(taken);
}

static KsAddedStyle get_added_style(const KsPlot *plot) {
  return (KsAddedStyle){
      ks_plot_get_mapping(plot), {GUTTER, 0, plot->width - GUTTER, plot->height - GUTTER},
      plot->viewport.zoom > 1,   plot->dark,
      ks_plot_get_radius(plot),  plot->classes ? NULL : plot->colouring};
}

gssize ks_plot_pick_added(const KsPlot *plot, double x, double y) {
  KsAddedStyle style = get_added_style(plot);
  return plot->added ? ks_added_points_pick(plot->added, &style, x, y) : -1;
}

void ks_plot_draw(const KsPlot *plot, cairo_t *cr) {
  cairo_save(cr);
  ks_plot_draw_axes(plot, cr);
  clip_to_plot(plot, cr);
  ks_facets_draw(plot, cr);
  double opacity = plot->mechanism             ? ks_mechanism_draw_under(plot, cr)
                   : plot->appearance.contours ? UNDER_CONTOURS
                                               : 1;
  if (ks_plot_has_thumbnails(plot)) {
    /* The points that find no room still show the plot's shape. */
    draw_faded(plot, FALSE, 0.28, cr);
    ks_thumbnails_draw(plot, cr);
  } else {
    if (plot->selection)
      draw_faded(plot, TRUE, KS_PLOT_DIMMING, cr);
    if (opacity < 1)
      draw_faded(plot, FALSE, opacity, cr);
    else
      ks_points_draw(plot, FALSE, cr);
  }
  if (plot->appearance.contours)
    ks_contours_draw(plot, cr);
  if (plot->mechanism)
    ks_mechanism_draw_over(plot, cr);
  draw_far_marks(plot, cr);
  if (!plot->draft)
    ks_heaps_draw(plot, cr);
  KsAddedStyle style = get_added_style(plot);
  if (plot->added)
    ks_added_points_draw(plot->added, &style, cr);
  if (plot->appearance.class_names || ks_own_key_needs_names(plot))
    ks_class_names_draw(
        plot, (cairo_rectangle_t){GUTTER, 0, plot->width - GUTTER, plot->height - GUTTER}, cr);
  if (plot->marks)
    draw_rings(plot, plot->marks, 2.5, 1, cr);
  if (plot->selection && plot->selection->size <= RINGED_SELECTION)
    draw_rings(plot, plot->selection, 6, 2, cr);
  if (plot->has_own_colours)
    ks_own_key_draw(plot, cr);
  if (plot->appearance.point_names && plot->selection && plot->prepared)
    draw_point_names(plot, cr);
  if (plot->compass && plot->positions->plane.count)
    ks_compass_draw(plot->compass, &plot->positions->plane,
                    ks_compass_get_mapping(plot->width, plot->height), plot->dark, cr);
  cairo_restore(cr);
}

double ks_plot_get_highlight_reach(const KsPlot *plot) {
  return KS_MARKER_REACH * MAX(ks_plot_get_radius(plot), 4) + 5;
}

void ks_plot_draw_highlight(const KsPlot *plot, gsize point, cairo_t *cr) {
  KsPoint at = ks_mapping_apply(ks_plot_get_mapping(plot), plot->positions->points[point]);
  KsMarker marker =
      ks_colouring_get_marker(plot->colouring, plot->colouring->groups[point], plot->dark);
  double radius = MAX(ks_plot_get_radius(plot), 4);
  cairo_save(cr);
  clip_to_plot(plot, cr);
  cairo_arc(cr, at.x, at.y, radius + 4.5, 0, 2 * G_PI);
  ks_colour_use(ks_palette_ink(!plot->dark), 0.9, cr);
  cairo_fill_preserve(cr);
  ks_colour_use(ks_palette_ink(plot->dark), 1, cr);
  cairo_set_line_width(cr, 1.5);
  cairo_stroke(cr);
  ks_colour_use(marker.colour, 1, cr);
  ks_marker_draw(marker.shape, point >= plot->colouring->training, at.x, at.y, radius, cr);
  cairo_restore(cr);
}

static inline float square_distance(KsPoint a, KsPoint b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/* With no branch, so that it is vectorised. */
static gboolean has_nearer(const KsPoint *block, KsPoint target, float nearest) {
  int nearer = 0;
  for (int i = 0; i < PICK_BLOCK; i++)
    nearer += square_distance(block[i], target) < nearest;
  return nearer > 0;
}

gssize ks_plot_pick(const KsPlot *plot, double x, double y) {
  gssize picked = ks_plot_has_thumbnails(plot) ? ks_thumbnails_pick(plot, x, y) : -1;
  if (picked >= 0)
    return picked;
  KsMapping mapping = ks_plot_get_mapping(plot);
  KsPoint target = {(float)((x - mapping.x) / mapping.scale),
                    (float)((mapping.y - y) / mapping.scale)};
  float nearest = (float)pow(PICK_REACH / mapping.scale, 2);
  const KsPoint *points = plot->positions->points;
  for (gsize first = 0; first < plot->positions->count; first += PICK_BLOCK) {
    gsize end = MIN(first + PICK_BLOCK, plot->positions->count);
    if (end - first == PICK_BLOCK && !has_nearer(points + first, target, nearest))
      continue;
    for (gsize point = first; point < end; point++) {
      float distance = square_distance(points[point], target);
      if (distance < nearest && ks_plot_shows(plot, point)) {
        nearest = distance;
        picked = (gssize)point;
      }
    }
  }
  return picked;
}
