/* Keeps a widget's plot drawn. A small one is drawn at once. A large one is drawn on another
 * thread, the newest request winning, and the last image stands in meanwhile. */
#pragma once

#include "ui/plot/plot.h"

#include <gtk/gtk.h>

typedef struct {
  KsPlot *plot; /* As it was drawn. */
  cairo_surface_t *surface;
  GskRenderNode *node; /* Of the same pixels, at the plot's size. */
  GArray *thumbnails;  /* Those that were drawn, or NULL. */
} KsPlotImage;

/* This many take about a millisecond, which is not worth a frame's delay. */
#define KS_MOST_POINTS_AT_ONCE 10000

typedef struct KsPlotRenderer KsPlotRenderer;

/* It queues a draw of the widget whenever there is something new to show. */
KsPlotRenderer *ks_plot_renderer_new(GtkWidget *widget);
void ks_plot_renderer_free(KsPlotRenderer *renderer);

/* Says that the plot has changed. Its size and the widget's scale need no telling. */
void ks_plot_renderer_invalidate(KsPlotRenderer *renderer);

/* The same, for a step of a movement: drafts are drawn until that stops. */
void ks_plot_renderer_move(KsPlotRenderer *renderer);

/* Forgets the last image and any under way, as they show other data. */
void ks_plot_renderer_clear(KsPlotRenderer *renderer);

/* Call while drawing the widget. Returns the newest image, or NULL before the first. If `from`
 * is not NULL, the points are drawn `position` of the way from there to the plot's positions. */
const KsPlotImage *ks_plot_renderer_update(KsPlotRenderer *renderer, const KsPlot *plot,
                                           const KsPositions *from, double position);

/* The newest image, or NULL. */
const KsPlotImage *ks_plot_renderer_get_image(const KsPlotRenderer *renderer);

/* Whether an image is under way, or a draft is still to be replaced. */
gboolean ks_plot_renderer_is_busy(const KsPlotRenderer *renderer);
