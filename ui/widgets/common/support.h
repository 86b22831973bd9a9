/* Small things that many widgets need. */
#pragma once

#include <adwaita.h>

#define KS_RESOURCE(name) "/app/kernelscope/Kernelscope/" name

/* Calls `handler` with `widget` as its first argument, for as long as that lives. */
#define KS_FOLLOW(instance, signal, handler, widget)                                               \
  g_signal_connect_object(instance, signal, G_CALLBACK(handler), widget, G_CONNECT_SWAPPED)

/* Loads the templates, icons and style sheet. Call once GTK is up, before making any widget. */
void ks_widgets_init(void);

/* Whether the dark style is on. */
gboolean ks_is_dark(void);

/* A left-aligned plain-text label with the space-separated style classes, which may be NULL.
 * It wraps at about `wrap_characters`, or is cut short with an ellipsis when that is 0. */
GtkWidget *ks_label_new(const char *text, const char *classes, int wrap_characters);

/* Does nothing if the text is the same, where GTK would wait for the display server to find the
 * pointer. For tooltips that are set on every frame. */
void ks_widget_set_tooltip(GtkWidget *widget, const char *text);

/* Gives an icon or an unlabelled control its tooltip and its accessible name. */
void ks_widget_describe(GtkWidget *widget, const char *name);

/* Gives a control an accessible name. */
void ks_widget_set_accessible_name(GtkWidget *widget, const char *name);

/* Adds or removes a style class. */
void ks_widget_set_class(GtkWidget *widget, const char *name, gboolean present);

/* Removes every child. */
void ks_box_clear(GtkBox *box);

/* For disposing of a container of our own. */
void ks_widget_remove_children(GtkWidget *widget);

/* Its minimum size, given its size the other way or -1. A hidden widget's is 0. */
int ks_widget_measure_least(GtkWidget *widget, GtkOrientation orientation, int other);

/* Gives a drop-down these strings, unless it has them already. */
void ks_drop_down_offer(GtkDropDown *drop_down, GtkStringList *strings);

/* Keeps a drop-down of users' strings narrow: the button cuts its text short, the list does not. */
void ks_drop_down_shorten(GtkDropDown *drop_down);

/* Makes Enter in its search entry choose the string that is typed, or else the first match. */
void ks_drop_down_pick_on_enter(GtkDropDown *drop_down);

/* Makes a bin's width independent of its height. GTK 4.8 gets that wrong for a box of wrapped text.
 */
void ks_bin_ignore_height(GtkWidget *bin);
