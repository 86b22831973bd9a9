/* What colours the points, with a popover for their size, opacity, names and thumbnails. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

#define KS_TYPE_APPEARANCE_CONTROLS (ks_appearance_controls_get_type())
G_DECLARE_FINAL_TYPE(KsAppearanceControls, ks_appearance_controls, KS, APPEARANCE_CONTROLS, GtkBox)

GtkWidget *ks_appearance_controls_new(KsSession *session);
