/* Sets the active panel's main slider by cross-validation, and shows the curves. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

#define KS_TYPE_TUNER (ks_tuner_get_type())
G_DECLARE_FINAL_TYPE(KsTuner, ks_tuner, KS, TUNER, GtkBox)

/* It starts at once. After that it changes a panel only when asked. */
GtkWidget *ks_tuner_new(KsSession *session);
