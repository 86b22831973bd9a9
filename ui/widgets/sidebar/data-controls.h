/* The data options in the side bar: label, scale, hold-out, sample and seed. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

#define KS_TYPE_DATA_CONTROLS (ks_data_controls_get_type())
G_DECLARE_FINAL_TYPE(KsDataControls, ks_data_controls, KS, DATA_CONTROLS, GtkGrid)

GtkWidget *ks_data_controls_new(KsSession *session);

/* Outlines the control of "holdout" or "shuffle-labels", or none, and keeps it in sight. The
 * controls must be at the top of a viewport. */
void ks_data_controls_highlight(KsDataControls *self, const char *option);

/* Whether a highlighted control shows alone. */
void ks_data_controls_single_out(KsDataControls *self, gboolean is_singled_out);
