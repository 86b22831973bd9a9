/* Asking for a file or a folder. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  const char *title;
  GtkFileChooserAction action;
  const char *suggested_name; /* For saving. */
  GDestroyNotify free_data;   /* For the callback's data, once the chooser has gone. May be NULL. */
} KsFileRequest;

typedef void (*KsFileChosenFunc)(GtkWindow *window, const char *path, gpointer data);

/* Shows the desktop's chooser, and calls `chosen` unless it is dismissed or the window closes. */
void ks_choose_file(GtkWindow *window, const KsFileRequest *request, KsFileChosenFunc chosen,
                    gpointer data);
