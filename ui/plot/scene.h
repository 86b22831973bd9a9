/* One scatter plot. The screen and every exported figure are drawn from here. */
#pragma once

#include "ui/plot/added-points.h"
#include "ui/plot/appearance.h"
#include "ui/plot/colouring.h"
#include "ui/plot/layout.h"
#include "ui/plot/selection.h"

/* The part of a layout in view. */
typedef struct {
  double zoom;
  double x, y; /* The layout's position at the centre. */
} KsViewport;

#define KS_SCENE_GUTTER 20.0 /* For the axis names, left and below. */

#define KS_VIEWPORT_WHOLE ((KsViewport){1, 0, 0})

typedef struct {
  double width, height;
  const KsLayout *layout;
  const KsColouring *colouring;
  const guint8 *hidden; /* A flag a group, or NULL. */
  GStrv axis_names;     /* Of all the embedding's axes. */
  KsViewport viewport;
  gboolean dark;
  /* The rest may be left zero. */
  KsAppearance appearance;
  const KsSelection *selection; /* Drawn on top, with the rest dimmed. */
  const KsSelection *marks;     /* Ringed. */
  const KsAddedPoints *added;
  const KsPrepared *prepared; /* For thumbnails. */
  /* The label's colouring and its flags, when `colouring` is another. */
  const KsColouring *classes;
  const guint8 *hidden_classes;
  gboolean draft;           /* It is moving, so a fixed subset may stand for very many points. */
  const GArray *thumbnails; /* What ks_thumbnails_choose() gives, if that is at hand. */
} KsScene;

KsMapping ks_scene_get_mapping(const KsScene *scene);

/* Whether a point's group and class are shown. */
static inline gboolean ks_scene_shows(const KsScene *scene, gsize point) {
  return !(scene->hidden && scene->hidden[scene->colouring->groups[point]]) &&
         !(scene->hidden_classes && scene->hidden_classes[scene->classes->groups[point]]);
}

#define KS_SCENE_DIMMING 0.22

/* Whether a point is drawn faintly, because others are selected. */
static inline gboolean ks_scene_dims(const KsScene *scene, gsize point) {
  return scene->selection &&
         !(scene->selection->flags[point] | ks_selection_has(scene->marks, point));
}

/* The markers' radius, which shrinks as points crowd. */
double ks_scene_get_radius(const KsScene *scene);

/* Draws it from the origin, on whatever background is there. */
void ks_scene_draw(const KsScene *scene, cairo_t *cr);

/* Draws one point enlarged and ringed. */
void ks_scene_draw_highlight(const KsScene *scene, gsize point, cairo_t *cr);

/* How far from its point a highlight may extend. */
double ks_scene_get_highlight_reach(const KsScene *scene);

/* The shown point closest to a place on the canvas and within reach of a pointer, or -1. */
gssize ks_scene_pick(const KsScene *scene, double x, double y);

/* The same among the added rows. */
gssize ks_scene_pick_added(const KsScene *scene, double x, double y);

/* The viewport after zooming by `factor` about a place on the canvas. */
KsViewport ks_scene_zoom(const KsScene *scene, double factor, double x, double y);
