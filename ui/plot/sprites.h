/* Markers blended straight into pixels, many times faster than filling each with Cairo. */
#pragma once

#include "ui/plot/marker.h"

typedef struct KsSprites KsSprites;

/* A clear picture of that many device pixels, for markers of `radius` device pixels. */
KsSprites *ks_sprites_new(int width, int height, double radius);

/* Blends one marker in. It may lie partly or wholly outside. */
void ks_sprites_add(KsSprites *sprites, KsMarker marker, gboolean hollow, double opacity, float x,
                    float y);

/* Paints the picture with its corner at the origin, `scale` pixels to the unit, and frees it. */
void ks_sprites_finish(KsSprites *sprites, double scale, cairo_t *cr);
