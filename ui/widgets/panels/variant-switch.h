/* A button that says whether a supervised panel is fair or the paper's, and switches it. */
#pragma once

#include "ui/study/panel.h"

#include <gtk/gtk.h>

/* It hides itself while the panel's method has no variants. */
GtkWidget *ks_variant_switch_new(KsPanel *panel);
