/* What the colours mean: groups that a click hides or shows, or a colour bar. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

#define KS_TYPE_LEGEND (ks_legend_get_type())
G_DECLARE_FINAL_TYPE(KsLegend, ks_legend, KS, LEGEND, GtkBox)

GtkWidget *ks_legend_new(KsSession *session);

/* A small picture of a group's marker. */
GtkWidget *ks_swatch_new(const KsColouring *colouring, gsize group, gboolean hollow);
