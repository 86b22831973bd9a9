/* Named arrows from one origin, with names that keep clear of each other. */
#pragma once

#include <cairo.h>
#include <glib.h>

#define KS_BIPLOT_ARROWS 8

typedef struct {
  const char *name;
  double x, y; /* Right and up, in any unit. */
} KsArrow;

/* Draws up to KS_BIPLOT_ARROWS, none of length zero, with one scale for both axes. The first get
 * the best places for their names. */
void ks_biplot_draw(const KsArrow *arrows, gsize count, double width, double height, gboolean dark,
                    cairo_t *cr);
