/* Drawing a picture for the screen or the clipboard, on a worker thread. */
#pragma once

#include "ui/study/captured-figure.h"

#include <gtk/gtk.h>

/* Starts drawing. The callback has no source object. */
void ks_captured_figure_draw_async(const KsCapturedFigure *picture, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer data);

/* The image, or else NULL and the error. */
GdkTexture *ks_captured_figure_draw_finish(GAsyncResult *result, GError **error);
