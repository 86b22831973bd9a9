/* A painting's canvas with its classes, brush, eraser, Undo and Clear. Its Save button names
 * "win.save-painting". */
#pragma once

#include "ui/tools/painting-canvas.h"

#define KS_TYPE_PAINTING_VIEW (ks_painting_view_get_type())
G_DECLARE_FINAL_TYPE(KsPaintingView, ks_painting_view, KS, PAINTING_VIEW, GtkBox)

GtkWidget *ks_painting_view_new(KsSession *session, KsPainting *painting);
