/* The menu of the Lessons button. */
#pragma once

#include <gtk/gtk.h>

/* A popover of the bundled lessons, a way to open another, and the experiments. */
GtkWidget *ks_lesson_menu_new(void);
