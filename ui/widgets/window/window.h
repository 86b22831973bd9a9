/* The main window. Its buttons name "win." actions, which the application supplies. */
#pragma once

#include "ui/study/session.h"
#include "ui/study/studies.h"
#include "ui/widgets/window/dock.h"

#include <adwaita.h>

#define KS_TYPE_WINDOW (ks_window_get_type())
G_DECLARE_FINAL_TYPE(KsWindow, ks_window, KS, WINDOW, AdwApplicationWindow)

/* A window on `studies`, which it closes when it goes. */
KsWindow *ks_window_new(GtkApplication *application, KsStudies *studies);

KsStudies *ks_window_get_studies(KsWindow *self);

/* The study on show, and its parts. */
KsStudy *ks_window_get_study(KsWindow *self);
KsSession *ks_window_get_session(KsWindow *self);
KsDocument *ks_window_get_document(KsWindow *self);
KsHistory *ks_window_get_history(KsWindow *self);

/* Calls `follow` now, and whenever another study shows. Whatever it connects with the window as its
 * data, to the study's session, panels, highlights, document or history, is disconnected by then.
 */
void ks_window_follow_study(KsWindow *self, void (*follow)(KsWindow *window));

typedef enum { KS_DOCK_BESIDE, KS_DOCK_BELOW } KsDockPlace;

KsDock *ks_window_get_dock(KsWindow *self, KsDockPlace place);

/* Puts a bar, which shows and hides itself, under the header. It goes with the study on show. */
void ks_window_add_bar(KsWindow *self, GtkWidget *bar);

/* Puts a pane, or none, above the sidebar. It shows even while there is no data. */
void ks_window_set_pane(KsWindow *self, GtkWidget *pane);

/* Keeps the data controls on show while presenting. */
void ks_window_offer_data_controls(KsWindow *self, gboolean offered);

/* Names the workspace, or none, in the title. */
void ks_window_set_workspace(KsWindow *self, const char *name, gboolean modified);

/* Shows a notice in place of the data, the panels and the tool below them, until it is called with
 * NULL. Either change emits "cover-changed". */
void ks_window_cover(KsWindow *self, const char *title, const char *description);

/* Whether data is open and not covered, so that tools and exports have something to act on. */
gboolean ks_window_shows_data(KsWindow *self);

/* Makes one of its actions available or not. */
void ks_window_enable(KsWindow *self, const char *action, gboolean enabled);

/* Sets the state of an action that is on or off, without acting on it. */
void ks_window_set_toggle(KsWindow *self, const char *action, gboolean active);

/* Shows plain text for a few seconds. */
void ks_window_toast(KsWindow *self, const char *text);

/* Shows a failure in plain text until it is dismissed. The caller may add a remedy to it. */
AdwMessageDialog *ks_window_alert(KsWindow *self, const char *heading, const char *message);
