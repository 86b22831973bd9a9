/* What a figure is drawn from. */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/fit.h"
#include "engine/scores/neighbour-error.h"
#include "ui/plot/appearance.h"
#include "ui/plot/chart.h"
#include "ui/plot/panel-state.h"
#include "ui/plot/selection.h"

typedef struct {
  KsSpec spec;
  const KsEmbedding *embedding;  /* NULL if the fit failed. */
  const char *failure;           /* Then, why. */
  KsErrors errors, plane_errors; /* Over all the axes, and on the two that are drawn. */
  /* These may be NULL. */
  const KsPanelState *view;     /* Its spec and file are not read. */
  const KsColouring *colouring; /* In place of the figure's. */
  const guint8 *hidden;         /* A flag for each of its groups. */
  const KsAddedPoints *added;
  const KsPositions *positions; /* In place of those of the view. */
  const KsCompass *compass;
  GStrv axis_names; /* In place of the embedding's. */
} KsFigurePanel;

/* It borrows everything. */
typedef struct {
  const KsPrepared *prepared;
  const KsFigurePanel *panels;
  gsize count;
  /* These may be left zero. */
  const KsColouring *colouring; /* The label's, if that is at hand. */
  const KsAppearance *appearance;
  const guint8 *hidden; /* A flag for each group of the colouring. */
  const KsSelection *selection, *marks, *filtered;
  int width;                /* In pixels for PNG, and in points for SVG and PDF. */
  const KsChart *intervals; /* A dot plot to go under the panels. */
} KsFigure;
