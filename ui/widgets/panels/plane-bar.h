/* Turn, Tour and Best Plane: the controls over a plot that has more than two axes. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

GtkWidget *ks_plane_bar_new(KsSession *session, KsPanel *panel);

/* Starts "turn", "tour" or "best". A fit with two axes is first given more, if its method can. */
void ks_plane_bar_start(GtkWidget *bar, const char *motion);
