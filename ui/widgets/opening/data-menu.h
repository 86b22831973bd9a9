/* The Open menu: ways to open a file, the recent files and the catalogue. */
#pragma once

#include <gtk/gtk.h>

/* It shows what is on disk now, and does not follow changes. */
GtkWidget *ks_data_menu_new(void);
