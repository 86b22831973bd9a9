/* The menu of every method, by family. */
#pragma once

#include <gtk/gtk.h>

/* Its choices activate `action` with the method's name. `stored` lists the KsStoredEmbedding to
 * offer first, and may be NULL. */
GtkWidget *ks_method_menu_new(const char *action, const GArray *stored);
