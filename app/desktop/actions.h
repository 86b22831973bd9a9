/* The "win." actions that the window's buttons and menus name: a file for each subject. */
#pragma once

#include "ui/widgets/window.h"

/* Adds them all. */
void ks_actions_add(KsWindow *window);

/* Makes an action available or not. */
void ks_action_enable(KsWindow *window, const char *name, gboolean enabled);

typedef struct {
  const char *name, *title;
  KsDockPlace place;
  GtkWidget *(*make)(KsSession *session);
} KsToolAction;

/* Adds an action that shows and hides a tool once there is data. `tool` must be static. */
void ks_tool_action_add(KsWindow *window, const KsToolAction *tool);

/* about. */
void ks_about_actions_add(KsWindow *window);

/* open (a catalogue name, a path or a file’s URI), open-file, open-folder, import, cancel-load;
 * and dropped files. */
void ks_data_actions_add(KsWindow *window);

/* experiment (its name, with any settings), export-experiment. */
void ks_experiment_actions_add(KsWindow *window);

/* inspector. */
void ks_inspector_actions_add(KsWindow *window);

/* lesson (a bundled name or a path), open-lesson, lesson-next, -previous, -retry, -download and
 * -leave. */
void ks_lesson_actions_add(KsWindow *window);

/* paint, save-painting. */
void ks_paint_actions_add(KsWindow *window);

/* add-panel (a method's spec), duplicate, open-coordinates, maximise, align. */
void ks_panel_actions_add(KsWindow *window);

/* export-figure, -panel-figure, -coordinates, -loadings, -eigenvalues and -selection;
 * copy-picture, copy-panel-picture, copy-command. */
void ks_export_actions_add(KsWindow *window);

/* explain. */
void ks_explain_actions_add(KsWindow *window);

/* present; and the keys that step through a lesson meanwhile. */
void ks_present_actions_add(KsWindow *window);

/* scores. */
void ks_score_actions_add(KsWindow *window);

/* tool ("pan", "box" or "lasso"), search, select-all, select-none, select-inverse. */
void ks_selection_actions_add(KsWindow *window);

/* embed-selection, step-back; and the bar that says how many rows show. */
void ks_subset_actions_add(KsWindow *window);

/* Exchanges the rows, as strings, of the subsets that Step Back would return to. */
GPtrArray *ks_window_swap_subsets(KsWindow *window, GPtrArray *levels);

/* shortcuts. */
void ks_shortcut_actions_add(KsWindow *window);

/* sweep, tune. */
void ks_sweep_actions_add(KsWindow *window);

/* save, save-as, undo, redo; and the question before closing. */
void ks_workspace_actions_add(KsWindow *window);

/* Gives the actions their keys. */
void ks_actions_set_shortcuts(GtkApplication *application);
