/* The "win." actions that the window's buttons and menus name: a file for each subject. */
#pragma once

#include "ui/widgets/window/window.h"

/* about. */
void ks_about_actions_add(KsWindow *window);

/* open (a catalogue name, a path or a file’s URI), open-file, open-folder, import, cancel-load;
 * and dropped files. */
void ks_data_actions_add(KsWindow *window);

/* experiment (its name, with any settings), export-experiment. */
void ks_experiment_actions_add(KsWindow *window);

/* export-figure, -panel-figure, -coordinates, -loadings, -eigenvalues and -selection;
 * copy-picture, copy-panel-picture, copy-command. */
void ks_export_actions_add(KsWindow *window);

/* name-selection, correct-label, find-clusters, export-markers, export-table, clear-filter; and the
 * bar that counts the filtered rows. */
void ks_group_actions_add(KsWindow *window);

/* lesson (a bundled name or a path), open-lesson, lesson-next, -previous, -retry, -download and
 * -leave. */
void ks_lesson_actions_add(KsWindow *window);

/* save-model, add-rows, remove-added, export-added; and the bar that counts the added rows. */
void ks_model_actions_add(KsWindow *window);

/* paint, save-painting, leave-painting. */
void ks_paint_actions_add(KsWindow *window);

/* add-panel (a method's spec), duplicate, open-coordinates, open-features, panel-features,
 * keep-colours, maximise, align, published. */
void ks_panel_actions_add(KsWindow *window);

/* present; and the keys that step through a lesson meanwhile. */
void ks_present_actions_add(KsWindow *window);

/* tool ("pan", "box" or "lasso"), search, select-all, select-none, select-inverse. */
void ks_selection_actions_add(KsWindow *window);

/* shortcuts. */
void ks_shortcut_actions_add(KsWindow *window);

/* embed-selection, step-back; and the bar that says how many rows show. */
void ks_subset_actions_add(KsWindow *window);

/* explain, inspector, rows, groups, markers, suspects, scores, sweep and tune, each of which shows
 * and hides a docked tool. */
void ks_tool_actions_add(KsWindow *window);

/* save, save-as, undo, redo; and the question before closing. */
void ks_workspace_actions_add(KsWindow *window);

/* Gives the actions their keys. */
void ks_actions_set_shortcuts(GtkApplication *application);
