#include "ui/plot/plot.h"

#include <math.h>

#define MAXIMUM_ZOOM 1000.0

gboolean ks_plot_has_thumbnails(const KsPlot *plot) {
  return plot->appearance.thumbnails && plot->prepared &&
         ks_dataset_has_pictures(plot->prepared->split->dataset);
}

KsPoint ks_plot_get_thumbnail_size(const KsPlot *plot) {
  static const KsImageShape square = {.width = 1, .height = 1};
  const KsDataset *dataset = plot->prepared->split->dataset;
  const KsImageShape *image = dataset->image.width ? &dataset->image : &square;
  double side = CLAMP(sqrt(plot->width * plot->height) / 22, 16, 32);
  /* A photograph needs more room than a glyph to be recognised. */
  side *= (image->ink_is_high ? 1 : 1.5) * ks_appearance_complete(plot->appearance).point_size;
  double scale = side / (double)MAX(image->width, image->height);
  return (KsPoint){(float)MAX(round(scale * (double)image->width), 6),
                   (float)MAX(round(scale * (double)image->height), 6)};
}

KsMapping ks_plot_get_mapping(const KsPlot *plot) {
  double width = plot->width - KS_PLOT_GUTTER, height = plot->height - KS_PLOT_GUTTER;
  KsPoint room = ks_plot_has_thumbnails(plot) ? ks_plot_get_thumbnail_size(plot) : (KsPoint){0, 0};
  double across = MAX(width / 2 - MAX(KS_PLOT_PADDING, room.x / 2 + 1), 1) /
                  MAX(plot->positions->half_width, 0.01);
  double up = MAX(height / 2 - MAX(KS_PLOT_PADDING, room.y / 2 + 1), 1) /
              MAX(plot->positions->half_height, 0.01);
  double scale = plot->viewport.zoom * MIN(across, up);
  return (KsMapping){scale, KS_PLOT_GUTTER + width / 2 - scale * plot->viewport.x,
                     height / 2 + scale * plot->viewport.y};
}

double ks_plot_get_radius(const KsPlot *plot) {
  double side = MIN(plot->width, plot->height) * sqrt(plot->viewport.zoom);
  if (plot->positions->facets)
    side *= 0.7;
  double radius = 0.62 * pow(side * side / (double)MAX(plot->positions->count, 1), 0.34);
  return CLAMP(radius, 1.0, 5.0) * ks_appearance_complete(plot->appearance).point_size;
}

KsViewport ks_plot_zoom(const KsPlot *plot, double factor, double x, double y) {
  KsViewport from = plot->viewport;
  double zoom = MIN(from.zoom * factor, MAXIMUM_ZOOM);
  if (zoom <= 1)
    return KS_VIEWPORT_WHOLE;
  KsMapping mapping = ks_plot_get_mapping(plot);
  double fixed_x = (x - mapping.x) / mapping.scale, fixed_y = (mapping.y - y) / mapping.scale;
  return (KsViewport){zoom, fixed_x + (from.x - fixed_x) * from.zoom / zoom,
                      fixed_y + (from.y - fixed_y) * from.zoom / zoom};
}

/* Arrows from there stay inside the plot. */
static gsize find_middle(const KsPoint *points, gsize count) {
  gsize middle = 0;
  for (gsize i = 1; i < count; i++)
    middle =
        hypotf(points[i].x, points[i].y) < hypotf(points[middle].x, points[middle].y) ? i : middle;
  return middle;
}

void ks_plot_take_mechanism(KsPlot *plot, const KsMechanism *mechanism, gssize pointed) {
  if (!mechanism)
    return;
  gsize training = mechanism->embedding->problem->train->rows, selected = 0;
  while (selected < training && !ks_selection_has(plot->selection, selected))
    selected++;
  if (selected == training && mechanism->kind == KS_SHOWS_FORCES && mechanism->kernel)
    selected = find_middle(plot->positions->points, training);
  plot->mechanism = mechanism;
  plot->focus = pointed >= 0 && (gsize)pointed < training ? (gsize)pointed
                : selected < training                     ? selected
                                                          : 0;
  if (mechanism->data) {
    plot->positions = mechanism->data;
    plot->axis_names = mechanism->data_names;
    plot->added = NULL;
  }
}
