/* The "win." actions that the window's buttons and menus name: a file for each subject. */
#pragma once

#include "ui/widgets/window.h"

/* open (a catalogue name, a path or a file’s URI), open-file, open-folder, import, cancel-load;
 * and dropped files. */
void ks_data_actions_add(KsWindow *window);

/* add-panel (a method's spec). */
void ks_panel_actions_add(KsWindow *window);

/* Gives the actions their keys. */
void ks_actions_set_shortcuts(GtkApplication *application);
