/* Lays out a panel's heading. Its children are a title, a caption and buttons. The title has first
 * call on the room, and the caption moves to a line of its own when too little is left. */
#pragma once

#include <gtk/gtk.h>

#define KS_TYPE_PANEL_HEADING (ks_panel_heading_get_type())
G_DECLARE_FINAL_TYPE(KsPanelHeading, ks_panel_heading, KS, PANEL_HEADING, GtkWidget)
