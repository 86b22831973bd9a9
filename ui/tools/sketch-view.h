/* A sketch's canvas with its classes, brush, eraser, Undo and Clear. Its Save button names
 * "win.save-painting". */
#pragma once

#include "ui/tools/sketch-canvas.h"

#define KS_TYPE_SKETCH_VIEW (ks_sketch_view_get_type())
G_DECLARE_FINAL_TYPE(KsSketchView, ks_sketch_view, KS, SKETCH_VIEW, GtkBox)

GtkWidget *ks_sketch_view_new(KsSession *session, KsSketch *sketch);
