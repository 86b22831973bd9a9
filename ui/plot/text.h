/* Plain text on a Cairo canvas. Nothing here is markup, so users' text stays text. */
#pragma once

#include "ui/plot/palette.h"

typedef struct {
  double size; /* In the canvas's units. */
  KsColour colour;
  double opacity;
  gboolean bold;
  double anchor_x, anchor_y; /* The share of the text left of and above its position. */
  double width;              /* Longer text is cut short; 0 for no limit. */
  int lines;                 /* It wraps to this many first. */
  gboolean upright;          /* Reads from bottom to top. */
  double halo;               /* The width of an outline that keeps it legible over points. */
  KsColour halo_colour;
} KsTextStyle;

/* Draws the text, and returns its width. */
double ks_text_draw(const char *text, KsTextStyle style, double x, double y, cairo_t *cr);

/* The width that it would be drawn at. */
double ks_text_measure(const char *text, KsTextStyle style, cairo_t *cr);
