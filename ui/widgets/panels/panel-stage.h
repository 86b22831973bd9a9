/* A panel's plot, with its fit's progress or failure laid over it. */
#pragma once

#include "ui/study/session.h"

#include <adwaita.h>

#define KS_TYPE_PANEL_STAGE (ks_panel_stage_get_type())
G_DECLARE_FINAL_TYPE(KsPanelStage, ks_panel_stage, KS, PANEL_STAGE, AdwBin)

KsPanelStage *ks_panel_stage_new(KsSession *session, KsPanel *panel);

/* Whether the picture is still that of the panel's previous method. */
gboolean ks_panel_stage_is_stale(KsPanelStage *self);
