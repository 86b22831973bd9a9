/* A container that enlarges all that is in it, widgets and drawings alike, for a projector.
 *
 * While its property "active" is set, the child is laid out as if on a small screen and scaled up
 * to fill the real one, but never so far that it would not fit. A crowded child is scaled down. */
#pragma once

#include <adwaita.h>

#define KS_TYPE_MAGNIFIER (ks_magnifier_get_type())
G_DECLARE_FINAL_TYPE(KsMagnifier, ks_magnifier, KS, MAGNIFIER, AdwBin)

/* Whether a widget is in an active magnifier. */
gboolean ks_is_magnified(GtkWidget *widget);

/* How many times its own size a widget is shown: 1 unless it is magnified. */
double ks_get_magnification(GtkWidget *widget);

/* Has a new scrolled window be magnified less rather than lose its lower part. Returns it. */
GtkWidget *ks_keep_whole_when_magnified(GtkScrolledWindow *scroller);

/* For a control that an audience has no use for. */
void ks_hide_when_magnified(GtkWidget *widget);

/* Calls `follow` with the widget once it is in a window, and when presenting starts or ends. */
void ks_follow_magnifier(GtkWidget *widget, GCallback follow);
