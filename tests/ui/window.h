/* For tests that drive the real window, on an X server of their own. */
#pragma once

#include "app/desktop/application.h"

/* In place of g_test_init(): also starts Xvfb and the application. */
void ks_test_window_init(int *argc, char ***argv);

/* In place of g_test_run(): also waits for the engine and stops Xvfb. */
int ks_test_window_run(void);

/* Opens a window on a command line, as in "iris --method pca". It does not wait. */
KsWindow *ks_test_start_window(const char *command_line);

/* The same, once it has settled. */
KsWindow *ks_test_open_window(const char *command_line);

/* Closes it, and checks that it and its session are freed. */
void ks_test_close_window(KsWindow *window);

/* Runs the main loop until `condition` holds, and fails the test if that takes too long. */
#define KS_TEST_WAIT(condition)                                                                    \
  for (gint64 wait_start = g_get_monotonic_time(); !(condition);)                                  \
  ks_test_keep_waiting(wait_start, G_STRLOC, #condition)
void ks_test_keep_waiting(gint64 start, const char *place, const char *condition);

/* Runs the main loop for a moment. */
void ks_test_iterate(void);

/* Waits until nothing loads, every panel is done or paused, and every plot has come to rest. */
void ks_test_settle(KsWindow *window);

/* The first descendant with that widget name or type name, such as "KsPlotView", or NULL. */
gpointer ks_test_find(gpointer root, const char *name);

/* The same, for the match that `index` others come before. */
gpointer ks_test_find_nth(gpointer root, const char *name, guint index);

/* The first such widget in any window, dialogs included, or NULL. */
gpointer ks_test_find_anywhere(const char *name);

/* A panel's widget, and its state. */
GtkWidget *ks_test_get_panel_view(KsWindow *window, guint index);
KsPanel *ks_test_get_panel(KsWindow *window, guint index);

/* Types into an entry and presses Enter. */
void ks_test_type(GtkWidget *entry, const char *text);

/* Selects the entry of a drop-down of strings that has this text. */
void ks_test_choose(GtkDropDown *drop_down, const char *text);

/* Answers the window's open chooser of a file to save. */
void ks_test_choose_file(KsWindow *window, const char *path);

/* The widget's first controller of that type, for emitting its signals. */
gpointer ks_test_find_controller(GtkWidget *widget, GType type);

/* Waits for the dialog that holds a widget of that name, and answers it. */
void ks_test_answer(const char *name, const char *response);
