/* How a figure is laid out for print. Zero is every default. */
#pragma once

#include "engine/core/parameter.h"
#include "ui/plot/palette.h"

typedef struct {
  double width, height; /* In millimetres. Without a width, it is laid out for a screen. */
  double dpi, font_size;
  gboolean letters, ticks, omits_heading, omits_scores;
  guint repeats; /* The splits of the intervals that it shows, or 0 for none. */
  KsPalette palette;
  /* These are interned, or NULL. */
  const char *title;   /* In place of the data's name. */
  const char *colours; /* Of single classes, as the text of a GVariant of type a{su}. */
} KsFigureStyle;

/* The names, limits and defaults of its first four members. */
enum { KS_FIGURE_WIDTH, KS_FIGURE_HEIGHT, KS_FIGURE_DPI, KS_FIGURE_FONT, KS_FIGURE_SIZES };
extern const KsParameter ks_figure_sizes[KS_FIGURE_SIZES];

double *ks_figure_style_locate(KsFigureStyle *style, int size);

/* That size, or its default. */
double ks_figure_style_get(KsFigureStyle style, int size);

gboolean ks_figure_styles_equal(const KsFigureStyle *a, const KsFigureStyle *b);

/* The classes' own colours. */
GVariant *ks_figure_style_list_colours(const KsFigureStyle *style);

/* A class's own colour, or else the palette's at `look`. */
KsColour ks_figure_style_get_colour(const KsFigureStyle *style, const char *name, gsize look);
void ks_figure_style_set_colour(KsFigureStyle *style, const char *name, KsColour colour);
