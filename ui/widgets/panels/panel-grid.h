/* The session's panels, in a grid whose columns suit the room that it has. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

#define KS_TYPE_PANEL_GRID (ks_panel_grid_get_type())
G_DECLARE_FINAL_TYPE(KsPanelGrid, ks_panel_grid, KS, PANEL_GRID, GtkWidget)

GtkWidget *ks_panel_grid_new(KsSession *session);
