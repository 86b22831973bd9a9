/* The window's size from one run to the next. */
#pragma once

#include <gtk/gtk.h>

/* From now on, the application's main windows open at the size that the last one closed at, and
 * maximised if it was. That is kept in GSettings, so nothing is kept where the schema is not
 * installed. */
void ks_window_size_remember(GtkApplication *application);
