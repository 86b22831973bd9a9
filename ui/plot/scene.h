/* One scatter plot. The screen and every exported figure are drawn from here. */
#pragma once

#include "ui/plot/colouring.h"
#include "ui/plot/layout.h"

/* The part of a layout in view. */
typedef struct {
  double zoom;
  double x, y; /* The layout's position at the centre. */
} KsViewport;

#define KS_VIEWPORT_WHOLE ((KsViewport){1, 0, 0})

typedef struct {
  double width, height;
  const KsLayout *layout;
  const KsColouring *colouring;
  const guint8 *hidden; /* A flag a group, or NULL. */
  GStrv axis_names;     /* Of all the embedding's axes. */
  KsViewport viewport;
  gboolean dark;
} KsScene;

/* Layout to canvas, with one scale for both axes: x + scale·px, y − scale·py. */
typedef struct {
  double scale, x, y;
} KsMapping;

KsMapping ks_scene_get_mapping(const KsScene *scene);

/* Where a point is on the canvas. */
static inline KsPoint ks_mapping_apply(KsMapping mapping, KsPoint point) {
  return (KsPoint){(float)(mapping.x + mapping.scale * point.x),
                   (float)(mapping.y - mapping.scale * point.y)};
}

/* Whether a point's group is shown. */
static inline gboolean ks_scene_shows(const KsScene *scene, gsize point) {
  return !scene->hidden || !scene->hidden[scene->colouring->groups[point]];
}

/* The markers' radius, which shrinks as points crowd. */
double ks_scene_get_radius(const KsScene *scene);

/* Draws it from the origin, on whatever background is there. */
void ks_scene_draw(const KsScene *scene, cairo_t *cr);

/* Draws one point enlarged and ringed. */
void ks_scene_draw_highlight(const KsScene *scene, gsize point, cairo_t *cr);

/* The shown point closest to a place on the canvas and within reach of a pointer, or -1. */
gssize ks_scene_pick(const KsScene *scene, double x, double y);

/* The viewport after zooming by `factor` about a place on the canvas. */
KsViewport ks_scene_zoom(const KsScene *scene, double factor, double x, double y);
