/* A plot that holds all that it shows, so that another thread can draw it. */
#pragma once

#include "ui/plot/plot.h"

/* A copy, without the chosen thumbnails. Free it with ks_shared_unref(). */
KsPlot *ks_plot_copy(const KsPlot *plot);
KS_DEFINE_SHARED(KsPlot)
