/* Points of several classes, painted on the unit square with y upwards.
 *
 * Signal "changed". */
#pragma once

#include "datasets/preparation/prepare.h"

#define KS_PAINTING_CLASSES 6
#define KS_PAINTING_CLASS_PREFIX "Class "
#define KS_PAINTING_MAXIMUM_POINTS 1000
#define KS_PAINTING_MINIMUM_POINTS 5 /* Fewer are not worth fitting. */

typedef struct {
  double x, y;
  guint class_index;
  guint id; /* From 1. It names the point's row, and is never used again. */
} KsPaintingPoint;

#define KS_TYPE_PAINTING (ks_painting_get_type())
G_DECLARE_FINAL_TYPE(KsPainting, ks_painting, KS, PAINTING, GObject)

KsPainting *ks_painting_new(void);

/* The KsPaintingPoint values, oldest first. */
const GArray *ks_painting_get_points(KsPainting *self);

/* What is sprayed and erased from here on is undone as one. */
void ks_painting_begin_stroke(KsPainting *self);

/* Scatters `count` points over a disc. Those off the square or past the limit are left out. */
void ks_painting_spray(KsPainting *self, double x, double y, double radius, guint class_index,
                       guint count);

/* Removes the points on a disc. */
void ks_painting_erase(KsPainting *self, double x, double y, double radius);

/* Replaces every point with `points`, or with none if that is NULL, as a stroke of its own. */
void ks_painting_replace(KsPainting *self, const GArray *points);

gboolean ks_painting_can_undo(KsPainting *self);
void ks_painting_undo(KsPainting *self);
