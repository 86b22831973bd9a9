/* A closable pane beside or below the plots, which holds one tool at a time.
 *
 * Signal "changed". */
#pragma once

#include <gtk/gtk.h>

#define KS_TYPE_DOCK (ks_dock_get_type())
G_DECLARE_FINAL_TYPE(KsDock, ks_dock, KS, DOCK, GtkBox)

/* Shows a tool in place of the last, which is destroyed. `name` becomes its widget name. A widget
 * in its data "dock-heading" stands in place of the title. */
void ks_dock_show(KsDock *self, const char *name, const char *title, GtkWidget *tool);

/* Changes the heading of the dock that `tool` is in, if it is in one. */
void ks_dock_retitle(GtkWidget *tool, const char *title);

/* Destroys the tool and hides the dock. A tool may activate "dock.close" for the same. */
void ks_dock_close(KsDock *self);

/* Hides the dock, and hands over a reference to its tool, or NULL. */
GtkWidget *ks_dock_take_tool(KsDock *self);

/* Shows such a tool again. It does nothing for NULL. */
void ks_dock_put_back(KsDock *self, GtkWidget *tool);

/* The tool on show if it has that name, or any if `name` is NULL; otherwise NULL. */
GtkWidget *ks_dock_get_tool(KsDock *self, const char *name);
