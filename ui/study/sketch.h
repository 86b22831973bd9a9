/* Points of several classes, painted on the unit square with y upwards.
 *
 * Signal "changed". */
#pragma once

#include "datasets/preparation/prepare.h"

#define KS_SKETCH_CLASSES 6
#define KS_SKETCH_CLASS_PREFIX "Class "
#define KS_SKETCH_MAXIMUM_POINTS 1000
#define KS_SKETCH_MINIMUM_POINTS 5 /* Fewer are not worth fitting. */

typedef struct {
  double x, y;
  guint class_index;
  guint id; /* From 1. It names the point's row, and is never used again. */
} KsSketchPoint;

#define KS_TYPE_SKETCH (ks_sketch_get_type())
G_DECLARE_FINAL_TYPE(KsSketch, ks_sketch, KS, SKETCH, GObject)

KsSketch *ks_sketch_new(void);

/* The KsSketchPoint values, oldest first. */
const GArray *ks_sketch_get_points(KsSketch *self);

/* What is sprayed and erased from here on is undone as one. */
void ks_sketch_begin_stroke(KsSketch *self);

/* Scatters `count` points over a disc. Those off the square or past the limit are left out. */
void ks_sketch_spray(KsSketch *self, double x, double y, double radius, guint class_index,
                     guint count);

/* Removes the points on a disc. */
void ks_sketch_erase(KsSketch *self, double x, double y, double radius);

/* Replaces every point with `points`, or with none if that is NULL, as a stroke of its own. */
void ks_sketch_replace(KsSketch *self, const GArray *points);

gboolean ks_sketch_can_undo(KsSketch *self);
void ks_sketch_undo(KsSketch *self);
