/* What the two directions of a linear picture are made of: as images, words or arrows. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/fit.h"
#include "ui/plot/positions.h"

#include <cairo.h>

typedef struct {
  KsPrepared *prepared;
  KsDense *weights; /* Two rows, a column a feature: how far it moves a point right, and up. */
} KsLoadings;
KS_DEFINE_SHARED(KsLoadings)

/* An embedding's loadings on a plane, turned as its picture is. */
KsLoadings *ks_loadings_new(const KsPrepared *prepared, const KsEmbedding *embedding,
                            const KsPlane *plane, KsOrientation turn);

/* A sentence on how to read the drawing. */
const char *ks_loadings_describe(const KsLoadings *loadings);

/* The height that the drawing takes at a width. */
double ks_loadings_get_height(const KsLoadings *loadings, double width);

/* Draws it from the origin. */
void ks_loadings_draw(const KsLoadings *loadings, double width, gboolean dark, cairo_t *cr);
