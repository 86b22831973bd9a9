/* The "win." actions that the window's buttons and menus name: a file for each subject. */
#pragma once

#include "ui/widgets/window.h"

/* open (a catalogue name or an absolute path), open-file, cancel-load. */
void ks_data_actions_add(KsWindow *window);

/* add-panel (a method's spec). */
void ks_panel_actions_add(KsWindow *window);

/* Gives the actions their keys. */
void ks_actions_set_shortcuts(GtkApplication *application);
