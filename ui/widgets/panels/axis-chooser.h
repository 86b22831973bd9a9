/* Picks the two axes to draw. It shows only while the embedding has more than two. */
#pragma once

#include "ui/study/panel.h"

#include <gtk/gtk.h>

#define KS_TYPE_AXIS_CHOOSER (ks_axis_chooser_get_type())
G_DECLARE_FINAL_TYPE(KsAxisChooser, ks_axis_chooser, KS, AXIS_CHOOSER, GtkBox)

GtkWidget *ks_axis_chooser_new(KsPanel *panel);
