/* What a press on a plot does: a click selects, and a drag pans or draws a box or a lasso. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

/* Gives the plot that a view shows now, or FALSE if it has none. */
typedef gboolean (*KsPlotGetter)(GtkWidget *view, KsPlot *plot);

typedef struct KsPlotDrag KsPlotDrag;

/* Adds the controllers, which follow the window's "tool" action. The view owns the result. */
KsPlotDrag *ks_plot_drag_attach(GtkWidget *view, KsPlotGetter get_plot, KsSession *session,
                                KsPanel *panel);

/* Whether the pointer is down and has moved. */
gboolean ks_plot_drag_is_active(const KsPlotDrag *drag);

/* Abandons the box or lasso being drawn. FALSE if there is none. */
gboolean ks_plot_drag_abandon(KsPlotDrag *drag);

/* Moves the picture by so many pixels. */
void ks_plot_drag_pan(const KsPlotDrag *drag, double right, double down);

/* Draws the box or lasso, if one is being dragged on the view. */
void ks_plot_drag_snapshot(GtkWidget *view, GtkSnapshot *snapshot);
