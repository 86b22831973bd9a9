#include "ui/plot/points.h"

#include "ui/plot/density.h"
#include "ui/plot/sprites.h"

#include <math.h>

#define DRAFT_POINTS 200000
#define FINEST_DENSITY 3.0 /* Pixels to the unit. */
#define BATCH 256
#define DEPTH_BANDS 5
/* In SVG and PDF, more markers than this are an image of so many pixels to the unit. */
#define MOST_VECTORS 5000
#define PRINTED_SCALE 4.0

/* The points to draw. */
typedef struct {
  gsize count;
  guint32 *points; /* Rising. */
  double depth;    /* From −1 to 1. Far points are small and pale. */
} Layer;

/* Layout to pixels, in single precision for the inner loops. */
typedef struct {
  float scale, x, y;
} Placing;

static Placing get_placing(const KsPlot *plot, double scale) {
  KsMapping mapping = ks_plot_get_mapping(plot);
  return (Placing){(float)(mapping.scale * scale), (float)(mapping.x * scale),
                   (float)(mapping.y * scale)};
}

static inline KsPoint place(Placing placing, KsPoint point) {
  return (KsPoint){placing.x + placing.scale * point.x, placing.y - placing.scale * point.y};
}

gsize ks_points_get_draft_step(const KsPlot *plot) {
  return MAX(plot->positions->count / DRAFT_POINTS, 1);
}

/* Whether a point is taken follows no pattern, so nothing here branches on it. */
static void gather(const KsPlot *plot, gboolean dimmed, gsize step, Layer *layer) {
  Placing placing = get_placing(plot, 1);
  const float above = (float)-KS_PLOT_GUTTER, right = (float)(plot->width + KS_PLOT_GUTTER);
  const float bottom = (float)plot->height;
  const KsPoint *points = plot->positions->points;
  gsize count = 0, blocks = plot->positions->count / step;
  for (gsize block = 0; block < blocks; block++) {
    gsize point = step > 1 ? ks_points_sample(block, step) : block;
    KsPoint at = place(placing, points[point]);
    layer->points[count] = (guint32)point;
    count += (at.x >= 0) & (at.x <= right) & (at.y >= above) & (at.y <= bottom) &
             (ks_plot_dims(plot, point) == dimmed) & ks_plot_shows(plot, point);
  }
  layer->count = count;
}

/* Puts the points in the colouring's order, so that no class lies on top. */
static void shuffle(const KsColouring *colouring, Layer *layer) {
  g_autofree guint8 *taken = g_new0(guint8, colouring->count);
  for (gsize i = 0; i < layer->count; i++)
    taken[layer->points[i]] = 1;
  for (gsize i = 0, count = 0; count < layer->count; i++) {
    layer->points[count] = colouring->order[i];
    count += taken[colouring->order[i]];
  }
}

/* Device pixels to the unit, or 0 on a vector surface. */
static double get_pixel_scale(cairo_t *cr) {
  cairo_surface_t *target = cairo_get_target(cr);
  if (cairo_surface_get_type(target) != CAIRO_SURFACE_TYPE_IMAGE)
    return 0;
  double scale = 1, unused = 0;
  cairo_user_to_device_distance(cr, &scale, &unused);
  return scale;
}

static void draw_markers(const KsPlot *plot, const Layer *layer, gboolean selected, cairo_t *cr) {
  const KsColouring *colouring = plot->colouring;
  g_autofree KsMarker *markers = g_new(KsMarker, colouring->group_count);
  for (gsize group = 0; group < colouring->group_count; group++)
    markers[group] = ks_colouring_get_marker(colouring, group, plot->dark);
  for (gsize group = 0; layer->depth < 0 && group < colouring->group_count; group++)
    markers[group].colour =
        ks_colour_mix(markers[group].colour, ks_palette_paper(plot->dark), -0.6 * layer->depth);
  double radius = ks_plot_get_radius(plot) * (1 + 0.3 * layer->depth), scale = get_pixel_scale(cr);
  if (scale == 0 && layer->count > MOST_VECTORS)
    scale = PRINTED_SCALE;
  double solid = ks_appearance_complete(plot->appearance).opacity;
  const double opacities[] = {solid, MIN(1.25 * solid, 1)};
  Placing placing = get_placing(plot, scale > 0 ? scale : 1);
  KsSprites *sprites = scale > 0 ? ks_sprites_new((int)ceil(plot->width * scale),
                                                  (int)ceil(plot->height * scale), radius * scale)
                                 : NULL;
  for (gsize first = 0; first < layer->count; first += BATCH) {
    /* Fetching a batch first lets its cache misses overlap. */
    const guint32 *points = layer->points + first;
    gsize count = MIN(BATCH, layer->count - first);
    KsPoint at[BATCH];
    KsMarker looks[BATCH];
    for (gsize i = 0; i < count; i++) {
      at[i] = place(placing, plot->positions->points[points[i]]);
      looks[i] = markers[colouring->groups[points[i]]];
    }
    for (gsize i = 0; i < count; i++) {
      gboolean hollow = points[i] >= colouring->training;
      double opacity = opacities[hollow | selected];
      if (sprites) {
        ks_sprites_add(sprites, looks[i], hollow, opacity, at[i].x, at[i].y);
      } else {
        ks_colour_use(looks[i].colour, opacity, cr);
        ks_marker_draw(looks[i].shape, hollow, at[i].x, at[i].y, radius, cr);
      }
    }
  }
  if (sprites)
    ks_sprites_finish(sprites, scale, cr);
}

/* From the farthest to the nearest. */
static void draw_bands(const KsPlot *plot, const Layer *layer, gboolean selected, cairo_t *cr) {
  g_autofree guint32 *points = g_new0(guint32, layer->count);
  for (int index = 0; index < DEPTH_BANDS; index++) {
    Layer band = {0, points, 2.0 * index / (DEPTH_BANDS - 1) - 1};
    for (gsize i = 0; i < layer->count; i++) {
      /* Most points lie within two thirds of the way out. */
      int place = (int)((0.75F * plot->positions->depths[layer->points[i]] + 0.5F) * DEPTH_BANDS);
      points[band.count] = layer->points[i];
      band.count += CLAMP(place, 0, DEPTH_BANDS - 1) == index;
    }
    draw_markers(plot, &band, selected, cr);
  }
}

static void draw_density(const KsPlot *plot, const Layer *layer, cairo_t *cr) {
  const KsColouring *colouring = plot->colouring;
  KsDensity looks = ks_density_new((int)colouring->group_count, 1);
  for (gsize group = 0; group < colouring->group_count; group++)
    looks.cells[group] =
        ks_density_cell(ks_colouring_get_marker(colouring, group, plot->dark).colour);
  double scale = get_pixel_scale(cr);
  scale = scale > 0 ? MIN(scale, FINEST_DENSITY) : FINEST_DENSITY;
  Placing placing = get_placing(plot, scale);
  KsDensity density =
      ks_density_new((int)ceil(plot->width * scale), (int)ceil(plot->height * scale));
  for (gsize i = 0; i < layer->count; i++) {
    guint32 point = layer->points[i];
    KsPoint at = place(placing, plot->positions->points[point]);
    ks_density_add(&density, looks.cells[colouring->groups[point]], at.x, at.y);
  }
  g_aligned_free(looks.cells);
  KsDensityStyle style = {
      .radius = ks_plot_get_radius(plot) * scale,
      .opacity = 0.55 * ks_appearance_complete(plot->appearance).opacity,
      .ink = ks_palette_ink(plot->dark),
      /* On a ramp, lightness already stands for the number. */
      .depth = colouring->kind == KS_LABELS_NUMBER ? 0 : 0.45,
  };
  ks_density_finish(&density, style, scale, cr);
}

void ks_points_draw(const KsPlot *plot, gboolean dimmed, cairo_t *cr) {
  g_autofree guint32 *points = g_new0(guint32, plot->positions->count);
  Layer layer = {0, points, 0};
  gsize step = plot->draft ? ks_points_get_draft_step(plot) : 1;
  gather(plot, dimmed, step, &layer);
  /* Thinning so few would show. */
  if (step > 1 && layer.count <= KS_POINTS_MOST_MARKERS)
    gather(plot, dimmed, 1, &layer);
  if (layer.count > KS_POINTS_MOST_MARKERS) {
    draw_density(plot, &layer, cr);
  } else if (layer.count > 0) {
    shuffle(plot->colouring, &layer);
    (plot->positions->depths ? draw_bands : draw_markers)(plot, &layer, plot->selection && !dimmed,
                                                          cr);
  }
}
