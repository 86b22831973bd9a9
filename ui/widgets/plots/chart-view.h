/* A chart on screen. */
#pragma once

#include "ui/plot/chart.h"

#include <gtk/gtk.h>

/* An empty view. `name` is its accessible name. */
GtkWidget *ks_chart_view_new(const char *name);

/* Shows a chart, or nothing for NULL. */
void ks_chart_view_set_chart(GtkWidget *view, const KsChart *chart);
const KsChart *ks_chart_view_get_chart(GtkWidget *view);
