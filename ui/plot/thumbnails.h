/* Rows drawn as their images, thinned so that none overlaps another. */
#pragma once

#include "ui/plot/scene.h"

/* Whether the scene asks for thumbnails and its rows are images. */
gboolean ks_thumbnails_apply(const KsScene *scene);

/* A thumbnail's width and height on the canvas. */
KsPoint ks_thumbnails_get_size(const KsScene *scene);

/* The points that get one, as guint32, in view or not: panning changes nothing. */
GArray *ks_thumbnails_choose(const KsScene *scene);

void ks_thumbnails_draw(const KsScene *scene, cairo_t *cr);

/* The point whose thumbnail covers a place on the canvas, or -1. */
gssize ks_thumbnails_pick(const KsScene *scene, double x, double y);
