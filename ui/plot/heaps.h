/* Points that coincide, and so would pass for one. */
#pragma once

#include "ui/plot/scene.h"

typedef struct {
  KsPoint at; /* In the scene. */
  guint32 count;
} KsHeap;

/* The heaps in view that hold enough of its points to mention: an array of KsHeap.
 */
GArray *ks_heaps_find(const KsScene *scene);

/* Writes each one's count beside it, where there is room. */
void ks_heaps_draw(const KsScene *scene, cairo_t *cr);
