/* A panel's scatter plot on screen. It glides from each picture to the next. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

#define KS_TYPE_PLOT_VIEW (ks_plot_view_get_type())
G_DECLARE_FINAL_TYPE(KsPlotView, ks_plot_view, KS, PLOT_VIEW, GtkWidget)

GtkWidget *ks_plot_view_new(KsSession *session, KsPanel *panel);

/* What it draws at this moment, borrowed. FALSE if it has no picture. */
gboolean ks_plot_view_get_plot(KsPlotView *self, KsPlot *plot);

/* Whether the picture on screen is still to catch up with that. */
gboolean ks_plot_view_is_drawing(KsPlotView *self);

/* A slider that shows itself while the panel shows its steps. It has no parent at first. */
GtkWidget *ks_plot_view_get_steps(KsPlotView *self);
