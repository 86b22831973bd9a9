/* The controls of a panel's parameters, made from their declarations. */
#pragma once

#include "ui/model/panel.h"

#include <gtk/gtk.h>

#define KS_TYPE_PARAMETER_LIST (ks_parameter_list_get_type())
G_DECLARE_FINAL_TYPE(KsParameterList, ks_parameter_list, KS, PARAMETER_LIST, GtkBox)

/* The one or two main sliders, or else every parameter that applies, each with its help. */
GtkWidget *ks_parameter_list_new(KsPanel *panel, gboolean main_only);
