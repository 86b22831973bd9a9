/* The active panel at several values of a parameter, or under several seeds. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

#define KS_TYPE_SWEEP_STRIP (ks_sweep_strip_get_type())
G_DECLARE_FINAL_TYPE(KsSweepStrip, ks_sweep_strip, KS, SWEEP_STRIP, GtkBox)

GtkWidget *ks_sweep_strip_new(KsSession *session);
