/* Panels side by side on white, with titles and a legend. Any thread may draw one. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/fit.h"
#include "engine/scores/neighbour-error.h"
#include "ui/plot/appearance.h"
#include "ui/plot/chart.h"
#include "ui/plot/page.h"
#include "ui/plot/panel-state.h"
#include "ui/plot/selection.h"

/* The widths that a PNG may have, in pixels. */
#define KS_FIGURE_MINIMUM_WIDTH 200
#define KS_FIGURE_MAXIMUM_WIDTH 8000

typedef struct {
  KsSpec spec;
  const KsEmbedding *embedding;  /* NULL if the fit failed. */
  const char *failure;           /* Then, why. */
  KsErrors errors, plane_errors; /* Over all the axes, and on the two that are drawn. */
  /* These may be NULL. */
  const KsPanelState *view;     /* Its spec and file are not read. */
  const KsColouring *colouring; /* In place of the figure's. */
  const guint8 *hidden;         /* A flag for each of its groups. */
  const KsAddedPoints *added;
  const KsPositions *positions; /* In place of those of the view. */
  const KsCompass *compass;
  GStrv axis_names; /* In place of the embedding's. */
} KsFigurePanel;

/* It borrows everything. */
typedef struct {
  const KsPrepared *prepared;
  const KsFigurePanel *panels;
  gsize count;
  /* These may be left zero. */
  const KsColouring *colouring; /* The label's, if that is at hand. */
  const KsAppearance *appearance;
  const guint8 *hidden; /* A flag for each group of the colouring. */
  const KsSelection *selection, *marks, *filtered;
  int width;                /* In pixels for PNG, and in points for SVG and PDF. */
  const KsChart *intervals; /* A dot plot to go under the panels. */
} KsFigure;

/* Parses a width within the limits, or else a KS_ERROR_USAGE. NULL gives 0. */
gboolean ks_figure_parse_width(const char *text, int *width, GError **error);

/* The figure as an opaque ARGB32 image. */
cairo_surface_t *ks_figure_draw_image(const KsFigure *figure, GError **error);

/* Writes PNG, SVG or PDF, as the path's ending says, atomically. */
gboolean ks_figure_write(const KsFigure *figure, const char *path, GError **error);

/* The columns of the grid that `count` panels are set in, here and in the window. */
gsize ks_figure_count_columns(gsize count);
