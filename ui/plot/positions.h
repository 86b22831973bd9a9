/* Two axes of an embedding as they are shown: centred, turned and scaled alike to fit ±1. A few
 * points far from the rest are drawn in to the edge, so that the bulk fills the plot.
 * This is a view transform only, and never reaches exported coordinates. */
#pragma once

#include "engine/core/plane.h"

typedef struct {
  float x, y;
} KsPoint;

/* A rotation or reflection, which takes (u, v) to (xx·u + xy·v, yx·u + yy·v). */
typedef struct {
  double xx, xy, yx, yy;
} KsOrientation;

#define KS_ORIENTATION_UPRIGHT ((KsOrientation){1, 0, 0, 1})

/* The small multiples that a plot is split into. */
typedef struct {
  char *title;
  GStrv names;
  gsize count, columns;
  guint8 *cells; /* Each point's. */
  gsize points;
} KsFacets;
KS_DEFINE_SHARED(KsFacets)

typedef struct {
  gsize count;
  KsPoint *points;
  double half_width, half_height;
  double unit;   /* The embedding's distance that 1 stands for. */
  gsize axes[2]; /* The embedding's axes that lie closest to across and up. */
  KsOrientation orientation;
  KsPlane plane;    /* What `orientation` turns. */
  double centre[2]; /* The turned place that the origin stands for. */
  gsize far_count;
  guint32 *far;     /* The points that were drawn in, each along its line to the centre. */
  float *depths;    /* From −1, the farthest, to 1; or NULL. */
  KsFacets *facets; /* Or NULL. Its cells fill the half width and height. */
} KsPositions;
KS_DEFINE_SHARED(KsPositions)

typedef enum {
  KS_ALIGN_NONE,
  KS_ALIGN_FLIP,   /* Mirror each axis, so that both keep their meaning. */
  KS_ALIGN_ROTATE, /* Any rotation or reflection. */
} KsAlign;

/* Lays out `axes` of the coordinates, as close to `reference` (or NULL) as `align` allows. */
KsPositions *ks_positions_new(const KsDense *coordinates, const gsize axes[2],
                              const KsPositions *reference, KsAlign align);

/* The same, turned as given. */
KsPositions *ks_positions_new_oriented(const KsDense *coordinates, const gsize axes[2],
                                       KsOrientation turn);

/* Lays out any plane. All mixtures of the same axes share one centre and scale, and are upright. */
KsPositions *ks_positions_new_on_plane(const KsDense *coordinates, const KsPlane *plane,
                                       KsOrientation turn);

/* A copy, for the caller to move. */
KsPositions *ks_positions_copy(const KsPositions *positions);

/* Where further rows of the same embedding lie, without moving any point. Free with g_free(). */
KsPoint *ks_positions_place(const KsPositions *positions, const KsDense *coordinates);

/* The points `position` of the way from one set of places to another. */
KsPositions *ks_positions_blend(const KsPositions *from, const KsPositions *to, double position);

/* Positions to canvas, with one scale for both axes: x + scale·px, y − scale·py. */
typedef struct {
  double scale, x, y;
} KsMapping;

/* Where a point is on the canvas. */
static inline KsPoint ks_mapping_apply(KsMapping mapping, KsPoint point) {
  return (KsPoint){(float)(mapping.x + mapping.scale * point.x),
                   (float)(mapping.y - mapping.scale * point.y)};
}
