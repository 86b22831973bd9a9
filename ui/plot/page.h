/* A drawing as a PNG, SVG or PDF file. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct {
  double width, height; /* In the drawing's units. */
  int scaled_width;     /* In pixels for PNG, and in points for SVG and PDF; 0 for the usual. */
  void (*draw)(gconstpointer subject, cairo_t *cr);
  gconstpointer subject;
  double points,
      dpi; /* Its printed width, which `scaled_width` overrules, and a PNG's fineness; or 0. */
} KsPage;

/* Whether the path ends as a figure's may, or else a KS_ERROR_USAGE. */
gboolean ks_figure_check_path(const char *path, GError **error);

/* The page as an ARGB32 image. */
cairo_surface_t *ks_page_draw_image(const KsPage *page, GError **error);

/* Writes the format that the path's ending names, atomically. */
gboolean ks_page_write(const KsPage *page, const char *path, GError **error);
