/* Keeps a window's focus off widgets that have left the screen or been disabled. */
#pragma once

#include <gtk/gtk.h>

/* From now on, a focused widget that is hidden or removed passes the focus on at once, and
 * any popover that went with it is closed.
 *
 * GTK 4.8 does so only after the next frame, and holds a reference to the widget until then. It
 * loses that reference if a second one goes in the same frame, as a panel and its popover do.
 *
 * One that is disabled passes the focus to the first control of its nearest container. */
void ks_focus_keeper_attach(GtkWindow *window);
