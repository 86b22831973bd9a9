/* The popover of all a panel's parameters. */
#pragma once

#include "ui/study/panel.h"

#include <gtk/gtk.h>

/* Gives it to a button in the panel's view. It is built when it is first opened. */
void ks_panel_settings_attach(GtkMenuButton *button, KsPanel *panel);
