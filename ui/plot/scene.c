#include "ui/plot/scene.h"

#include "ui/plot/axis.h"
#include "ui/plot/class-names.h"
#include "ui/plot/heaps.h"
#include "ui/plot/points.h"
#include "ui/plot/text.h"
#include "ui/plot/thumbnails.h"

#include <math.h>
#include <string.h>

#define GUTTER KS_SCENE_GUTTER
#define PADDING 10.0
#define TEXT_SIZE 11.5
#define RINGED_SELECTION 5 /* So few points could not be found without rings. */
#define PICK_REACH 12.0
#define PICK_BLOCK 32
#define MAXIMUM_ZOOM 1000.0

KsMapping ks_scene_get_mapping(const KsScene *scene) {
  double width = scene->width - GUTTER, height = scene->height - GUTTER;
  KsPoint room = ks_thumbnails_apply(scene) ? ks_thumbnails_get_size(scene) : (KsPoint){0, 0};
  double across =
      MAX(width / 2 - MAX(PADDING, room.x / 2 + 1), 1) / MAX(scene->layout->half_width, 0.01);
  double up =
      MAX(height / 2 - MAX(PADDING, room.y / 2 + 1), 1) / MAX(scene->layout->half_height, 0.01);
  double scale = scene->viewport.zoom * MIN(across, up);
  return (KsMapping){scale, GUTTER + width / 2 - scale * scene->viewport.x,
                     height / 2 + scale * scene->viewport.y};
}

double ks_scene_get_radius(const KsScene *scene) {
  double side = MIN(scene->width, scene->height) * sqrt(scene->viewport.zoom);
  double radius = 0.62 * pow(side * side / (double)MAX(scene->layout->count, 1), 0.34);
  return CLAMP(radius, 1.0, 5.0) * ks_appearance_complete(scene->appearance).point_size;
}

/* Both axes have one scale and an arbitrary origin, so a bar says more than ticks would.
 * Returns where it starts, with its label. */
static double draw_scale_bar(const KsScene *scene, KsTextStyle style, cairo_t *cr) {
  double per_pixel = scene->layout->unit / ks_scene_get_mapping(scene).scale;
  double length = ks_round_down(MIN(44, scene->width / 9) * per_pixel);
  double right = scene->width - 4, left = right - length / per_pixel;
  double y = round(scene->height - GUTTER / 2) + 0.5;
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

static void draw_axes(const KsScene *scene, cairo_t *cr) {
  double bottom = round(scene->height - GUTTER) + 0.5;
  KsTextStyle style = {TEXT_SIZE, ks_palette_ink(scene->dark), 0.62, .anchor_x = 0.5,
                       .anchor_y = 0.5};
  cairo_set_line_width(cr, 1);
  cairo_move_to(cr, GUTTER - 0.5, 2);
  cairo_line_to(cr, GUTTER - 0.5, bottom);
  cairo_line_to(cr, scene->width - 2, bottom);
  ks_colour_use(style.colour, 0.16, cr);
  cairo_stroke(cr);
  double room = draw_scale_bar(scene, style, cr) - 8;

  guint named = scene->axis_names ? g_strv_length(scene->axis_names) : 0;
  const gsize *axes = scene->layout->axes;
  style.width = MAX(room - GUTTER, 40);
  if (axes[0] < named) {
    g_autofree char *name = fit_name(scene->axis_names[axes[0]], style, cr);
    /* Centred, unless that would run into the scale bar. */
    double half = MIN(ks_text_measure(name, style, cr), style.width) / 2;
    ks_text_draw(name, style, MIN((GUTTER + scene->width) / 2, room - half),
                 scene->height - GUTTER / 2, cr);
  }
  style.upright = TRUE;
  style.width = MAX(bottom, 40);
  if (axes[1] < named) {
    g_autofree char *name = fit_name(scene->axis_names[axes[1]], style, cr);
    ks_text_draw(name, style, GUTTER / 2 - 1, bottom / 2, cr);
  }
}

static void clip_to_plot(const KsScene *scene, cairo_t *cr) {
  cairo_rectangle(cr, GUTTER, 0, scene->width - GUTTER, round(scene->height - GUTTER));
  cairo_clip(cr);
}

static void draw_rings(const KsScene *scene, const KsSelection *points, double gap, double width,
                       cairo_t *cr) {
  KsMapping mapping = ks_scene_get_mapping(scene);
  double radius = MAX(ks_scene_get_radius(scene), 2) + gap;
  if (ks_thumbnails_apply(scene) && points == scene->selection) {
    KsPoint size = ks_thumbnails_get_size(scene);
    radius = hypotf(size.x, size.y) / 2 + width;
  }
  for (gsize point = 0; point < points->count; point++) {
    if (points->flags[point] && ks_scene_shows(scene, point)) {
      KsPoint at = ks_mapping_apply(mapping, scene->layout->points[point]);
      cairo_new_sub_path(cr);
      cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
    }
  }
  ks_colour_use(ks_palette_ink(!scene->dark), 0.7, cr);
  cairo_set_line_width(cr, width + 1.5);
  cairo_stroke_preserve(cr);
  ks_colour_use(ks_palette_ink(scene->dark), 0.9, cr);
  cairo_set_line_width(cr, width);
  cairo_stroke(cr);
}

/* An arrowhead outside each point that was drawn in to the edge. */
static void draw_far_marks(const KsScene *scene, cairo_t *cr) {
  const KsLayout *layout = scene->layout;
  KsMapping mapping = ks_scene_get_mapping(scene);
  double gap = MIN(ks_scene_get_radius(scene), 4);
  for (gsize i = 0; i < layout->far_count; i++) {
    if (!ks_scene_shows(scene, layout->far[i]))
      continue;
    KsPoint point = layout->points[layout->far[i]], at = ks_mapping_apply(mapping, point);
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    cairo_rotate(cr, atan2f(-point.y, point.x));
    cairo_move_to(cr, gap + 1, -4);
    cairo_line_to(cr, gap + 5, 0);
    cairo_line_to(cr, gap + 1, 4);
    cairo_restore(cr);
  }
  ks_colour_use(ks_palette_ink(scene->dark), 0.7, cr);
  cairo_set_line_width(cr, 1.3);
  cairo_stroke(cr);
}

/* Faded as one picture, or a crowd of faint points would add up to a solid one. */
static void draw_faded(const KsScene *scene, gboolean dimmed, double opacity, cairo_t *cr) {
  cairo_push_group(cr);
  ks_points_draw(scene, dimmed, cr);
  cairo_pop_group_to_source(cr);
  cairo_paint_with_alpha(cr, opacity);
}

static KsAddedStyle get_added_style(const KsScene *scene) {
  return (KsAddedStyle){
      ks_scene_get_mapping(scene), {GUTTER, 0, scene->width - GUTTER, scene->height - GUTTER},
      scene->viewport.zoom > 1,    scene->dark,
      ks_scene_get_radius(scene),  scene->classes ? NULL : scene->colouring};
}

gssize ks_scene_pick_added(const KsScene *scene, double x, double y) {
  KsAddedStyle style = get_added_style(scene);
  return scene->added ? ks_added_points_pick(scene->added, &style, x, y) : -1;
}

void ks_scene_draw(const KsScene *scene, cairo_t *cr) {
  cairo_save(cr);
  draw_axes(scene, cr);
  clip_to_plot(scene, cr);
  if (ks_thumbnails_apply(scene)) {
    /* The points that find no room still show the plot's shape. */
    draw_faded(scene, FALSE, 0.28, cr);
    ks_thumbnails_draw(scene, cr);
  } else {
    if (scene->selection)
      draw_faded(scene, TRUE, KS_SCENE_DIMMING, cr);
    ks_points_draw(scene, FALSE, cr);
  }
  draw_far_marks(scene, cr);
  if (!scene->draft)
    ks_heaps_draw(scene, cr);
  KsAddedStyle style = get_added_style(scene);
  if (scene->added)
    ks_added_points_draw(scene->added, &style, cr);
  if (scene->appearance.class_names)
    ks_class_names_draw(
        scene, (cairo_rectangle_t){GUTTER, 0, scene->width - GUTTER, scene->height - GUTTER}, cr);
  if (scene->marks)
    draw_rings(scene, scene->marks, 2.5, 1, cr);
  if (scene->selection && scene->selection->size <= RINGED_SELECTION)
    draw_rings(scene, scene->selection, 6, 2, cr);
  cairo_restore(cr);
}

double ks_scene_get_highlight_reach(const KsScene *scene) {
  return KS_MARKER_REACH * MAX(ks_scene_get_radius(scene), 4) + 5;
}

void ks_scene_draw_highlight(const KsScene *scene, gsize point, cairo_t *cr) {
  KsPoint at = ks_mapping_apply(ks_scene_get_mapping(scene), scene->layout->points[point]);
  KsMarker marker =
      ks_colouring_get_marker(scene->colouring, scene->colouring->groups[point], scene->dark);
  double radius = MAX(ks_scene_get_radius(scene), 4);
  cairo_save(cr);
  clip_to_plot(scene, cr);
  cairo_arc(cr, at.x, at.y, radius + 4.5, 0, 2 * G_PI);
  ks_colour_use(ks_palette_ink(!scene->dark), 0.9, cr);
  cairo_fill_preserve(cr);
  ks_colour_use(ks_palette_ink(scene->dark), 1, cr);
  cairo_set_line_width(cr, 1.5);
  cairo_stroke(cr);
  ks_colour_use(marker.colour, 1, cr);
  ks_marker_draw(marker.shape, point >= scene->colouring->training, at.x, at.y, radius, cr);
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

gssize ks_scene_pick(const KsScene *scene, double x, double y) {
  gssize picked = ks_thumbnails_apply(scene) ? ks_thumbnails_pick(scene, x, y) : -1;
  if (picked >= 0)
    return picked;
  KsMapping mapping = ks_scene_get_mapping(scene);
  KsPoint target = {(float)((x - mapping.x) / mapping.scale),
                    (float)((mapping.y - y) / mapping.scale)};
  float nearest = (float)pow(PICK_REACH / mapping.scale, 2);
  const KsPoint *points = scene->layout->points;
  for (gsize first = 0; first < scene->layout->count; first += PICK_BLOCK) {
    gsize end = MIN(first + PICK_BLOCK, scene->layout->count);
    if (end - first == PICK_BLOCK && !has_nearer(points + first, target, nearest))
      continue;
    for (gsize point = first; point < end; point++) {
      float distance = square_distance(points[point], target);
      if (distance < nearest && ks_scene_shows(scene, point)) {
        nearest = distance;
        picked = (gssize)point;
      }
    }
  }
  return picked;
}

KsViewport ks_scene_zoom(const KsScene *scene, double factor, double x, double y) {
  KsViewport from = scene->viewport;
  double zoom = MIN(from.zoom * factor, MAXIMUM_ZOOM);
  if (zoom <= 1)
    return KS_VIEWPORT_WHOLE;
  KsMapping mapping = ks_scene_get_mapping(scene);
  double fixed_x = (x - mapping.x) / mapping.scale, fixed_y = (mapping.y - y) / mapping.scale;
  return (KsViewport){zoom, fixed_x + (from.x - fixed_x) * from.zoom / zoom,
                      fixed_y + (from.y - fixed_y) * from.zoom / zoom};
}
