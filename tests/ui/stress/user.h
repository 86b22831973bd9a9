/* A restless user, who does things to a window at random and does not wait for the results.
 * Link with --wrap=gdk_event_get_event_type. */
#pragma once

#include "tests/ui/window.h"

typedef struct {
  KsWindow *window;
  GRand *random;
  GtkWidget *held; /* The scale or plot that the mouse button went down on; a weak pointer. */
} KsUser;

/* Does one thing. FALSE if what it chose cannot be done just now. */
gboolean ks_user_move(KsUser *user);

/* Lets the window run for a short random time, and dismisses any alert. */
void ks_user_hesitate(KsUser *user);

/* Lets go of the mouse, stops whatever plays and resumes whatever is paused. */
void ks_user_let_go(KsUser *user);

/* Activates a window's action, with a string or NULL, from outside any popover. FALSE if it is
 * disabled. */
gboolean ks_user_act(KsUser *user, const char *action, const char *target);

/* Presses the mouse button on a scale or a plot, or releases it. */
void ks_user_press(KsUser *user, GtkWidget *widget);
gboolean ks_user_release(KsUser *user);

/* The widgets of a type that are on screen and open to the pointer: only its own, while a popover
 * is open. */
GPtrArray *ks_user_list(KsUser *user, GType type);
