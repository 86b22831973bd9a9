/* The files opened lately, kept in the desktop's own list. */
#pragma once

#include <gtk/gtk.h>

/* Records a file or a folder. */
void ks_recent_files_add(const char *path);

/* Adds the latest few to a choice menu, as "win.open" with their URIs. */
void ks_recent_files_fill_menu(GtkWidget *menu);
