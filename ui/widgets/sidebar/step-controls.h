/* The steps that prepare counts, and the reduction to principal axes. Each can be switched off. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

/* It shows only for data that has such steps, or could gain from the reduction. */
GtkWidget *ks_step_controls_new(KsSession *session);
