/* What a plane that mixes axes is made of: an arrow for each axis, or each feature of a linear fit.
 */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/fit.h"
#include "ui/plot/positions.h"

#include <cairo.h>

typedef struct {
  gsize count;
  char *names[KS_PLANE_AXES];
  double directions[KS_PLANE_AXES][KS_PLANE_AXES]; /* Of length 1. */
  double lengths[KS_PLANE_AXES];                   /* At most 1. */
} KsCompass;
KS_DEFINE_SHARED(KsCompass)

KsCompass *ks_compass_new(const KsPrepared *prepared, const KsEmbedding *embedding);

/* The circle that it takes in a plot of some size. */
KsMapping ks_compass_get_mapping(double width, double height);

/* The arrow whose tip is near a place on the canvas, or -1. */
gssize ks_compass_pick(const KsCompass *compass, const KsPlane *plane, KsMapping circle,
                       KsPoint at);

void ks_compass_draw(const KsCompass *compass, const KsPlane *plane, KsMapping circle,
                     gboolean dark, cairo_t *cr);

/* Names one side of the plane by its largest parts, as in “0.8 PC 1 − 0.5 PC 3”. */
char *ks_plane_name_side(const KsPlane *plane, int side, GStrv axis_names);

/* The names of an embedding's axes. Those that are features take the features' own. */
GStrv ks_embedding_name_axes(const KsEmbedding *embedding, const KsPrepared *prepared);
