/* A figure of the session as it is now. It owns what it shows, so another thread can draw it. */
#pragma once

#include "ui/plot/figure.h"
#include "ui/study/session.h"

typedef struct {
  KsFigure figure;
  /* What the figure points to. */
  KsFigurePanel *panels;
  KsPanelState *views;
  KsAppearance appearance;
  GPtrArray *blocks, *copies;
} KsCapturedFigure;
KS_DEFINE_SHARED(KsCapturedFigure)

/* Of all the panels, or only the active one. The session must have data. `width` may be 0. */
KsCapturedFigure *ks_captured_figure_new(KsSession *session, gboolean only_active, int width);
