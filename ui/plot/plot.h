/* All that decides how one scatter plot looks, and where its points fall. */
#pragma once

#include "ui/plot/added-points.h"
#include "ui/plot/appearance.h"
#include "ui/plot/colouring.h"
#include "ui/plot/compass.h"
#include "ui/plot/mechanism.h"
#include "ui/plot/positions.h"
#include "ui/plot/selection.h"

/* The part of the plot in view. */
typedef struct {
  double zoom;
  double x, y; /* The position at the centre. */
} KsViewport;

#define KS_PLOT_GUTTER 20.0 /* For the axis names, left and below. */

#define KS_PLOT_PADDING 10.0

#define KS_VIEWPORT_WHOLE ((KsViewport){1, 0, 0})

typedef struct {
  double width, height;
  const KsPositions *positions;
  const KsColouring *colouring;
  const guint8 *hidden; /* A flag a group, or NULL. */
  GStrv axis_names;     /* Of all the embedding's axes. */
  KsViewport viewport;
  gboolean dark;
  /* The rest may be left zero. */
  KsAppearance appearance;
  const KsSelection *selection; /* Drawn on top, with the rest dimmed. */
  const KsSelection *marks;     /* Ringed. */
  const KsSelection *filtered;  /* Hidden. */
  const KsAddedPoints *added;
  const KsCompass *compass; /* Drawn if the plane mixes axes. */
  const KsMechanism *mechanism;
  gsize focus;                /* The training point that the mechanism is drawn for. */
  gboolean ticks;             /* In place of the scale bar. */
  const KsPrepared *prepared; /* For thumbnails and names. */
  /* The label's colouring and its flags, when `colouring` is another. */
  const KsColouring *classes;
  const guint8 *hidden_classes;
  gboolean has_own_colours; /* No legend explains `colouring`, so the plot has a small key. */
  gboolean draft; /* It is moving: heaps go uncounted, and very many points are sampled. */
  const GArray *thumbnails; /* What ks_thumbnails_choose() gives, if that is at hand. */
} KsPlot;

KsMapping ks_plot_get_mapping(const KsPlot *plot);

/* Whether a point passes the filter, and its group and class are shown. */
static inline gboolean ks_plot_shows(const KsPlot *plot, gsize point) {
  return !ks_selection_has(plot->filtered, point) &&
         !(plot->hidden && plot->hidden[plot->colouring->groups[point]]) &&
         !(plot->hidden_classes && plot->hidden_classes[plot->classes->groups[point]]);
}

#define KS_PLOT_DIMMING 0.22

/* Whether a point is drawn faintly, because others are selected. */
static inline gboolean ks_plot_dims(const KsPlot *plot, gsize point) {
  return plot->selection && !(plot->selection->flags[point] | ks_selection_has(plot->marks, point));
}

/* The markers' radius, which shrinks as points crowd. */
double ks_plot_get_radius(const KsPlot *plot);

/* The viewport after zooming by `factor` about a place on the canvas. */
KsViewport ks_plot_zoom(const KsPlot *plot, double factor, double x, double y);

/* Whether the plot asks for thumbnails and its rows are images. */
gboolean ks_plot_has_thumbnails(const KsPlot *plot);

/* A thumbnail's width and height on the canvas. */
KsPoint ks_plot_get_thumbnail_size(const KsPlot *plot);

/* Gives it a mechanism, which may be NULL, for a training point: `pointed` if that is one, or else
 * the first that is selected, or else one of its own choice. */
void ks_plot_take_mechanism(KsPlot *plot, const KsMechanism *mechanism, gssize pointed);
