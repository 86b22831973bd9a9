/* Panels side by side on white, with titles and a legend. Any thread may draw one. */
#pragma once

#include "ui/plot/figure-parts.h"
#include "ui/plot/page.h"

/* The widths that a PNG may have, in pixels. */
#define KS_FIGURE_MINIMUM_WIDTH 200
#define KS_FIGURE_MAXIMUM_WIDTH 8000

/* Parses a width within the limits, or else a KS_ERROR_USAGE. NULL gives 0. */
gboolean ks_figure_parse_width(const char *text, int *width, GError **error);

/* The figure as an opaque ARGB32 image. */
cairo_surface_t *ks_figure_draw_image(const KsFigure *figure, GError **error);

/* Writes PNG, SVG or PDF, as the path's ending says, atomically. */
gboolean ks_figure_write(const KsFigure *figure, const char *path, GError **error);

/* The columns of the grid that `count` panels are set in, here and in the window. */
gsize ks_figure_count_columns(gsize count);
