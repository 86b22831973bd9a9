/* What the pointer and the keys do on a plot: hover, zoom, pan and select. */
#pragma once

#include "ui/widgets/plots/plot-drag.h"

/* Adds the controllers. The view keeps the session and the panel alive. */
void ks_plot_gestures_attach(GtkWidget *view, KsPlotGetter get_plot, KsSession *session,
                             KsPanel *panel);
