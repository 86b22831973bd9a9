/* A study's side bar: its data controls, appearance, legend and notes. */
#pragma once

#include "ui/study/session.h"

#include <adwaita.h>

#define KS_TYPE_SIDEBAR (ks_sidebar_get_type())
G_DECLARE_FINAL_TYPE(KsSidebar, ks_sidebar, KS, SIDEBAR, GtkBox)

GtkWidget *ks_sidebar_new(KsSession *session);

/* Under a lesson's text the legend is elsewhere. An audience sees only the data controls. */
void ks_sidebar_set_setting(KsSidebar *self, gboolean is_under_lesson, gboolean is_presented);
