/* The controls of a figure's size, text and colours. They change the session's own settings. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

/* The session must outlast it. It is a grid of two columns, whose first `free_lines` are the
 * caller's. */
GtkWidget *ks_figure_options_new(KsSession *session, int free_lines);

/* Takes what has been typed, and gives the session a printed size if it has none. */
void ks_figure_options_commit(GtkWidget *options);

/* Puts a titled control on a line. */
void ks_figure_options_attach(GtkWidget *options, int line, const char *title, const char *name,
                              GtkWidget *control);
