/* One panel on screen: its method, plot, scores, progress and sliders. */
#pragma once

#include "ui/study/session.h"
#include "ui/widgets/common/shedding-box.h"

#define KS_TYPE_PANEL_VIEW (ks_panel_view_get_type())
G_DECLARE_FINAL_TYPE(KsPanelView, ks_panel_view, KS, PANEL_VIEW, KsSheddingBox)

GtkWidget *ks_panel_view_new(KsSession *session, KsPanel *panel);
