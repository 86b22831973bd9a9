/* Drawing a picture for the screen or the clipboard, on a worker thread. */
#pragma once

#include "ui/study/picture.h"

#include <gtk/gtk.h>

/* Starts drawing. The callback has no source object. */
void ks_picture_draw_async(const KsPicture *picture, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer data);

/* The image, or else NULL and the error. */
GdkTexture *ks_picture_draw_finish(GAsyncResult *result, GError **error);
