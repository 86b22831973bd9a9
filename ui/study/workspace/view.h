/* A whole view, apart from any window: what a workspace, an undo step or a lesson's step holds. */
#pragma once

#include "engine/methods/registry.h"
#include "ui/plot/appearance.h"
#include "ui/plot/panel-state.h"
#include "ui/plot/selection.h"

/* Workspaces and lessons both hold views, so they share a version. */
#define KS_VIEW_VERSION 2

typedef struct {
  int version; /* Of the file that it was read from, or else KS_VIEW_VERSION. */
  KsDataOptions options;
  gsize panel_count; /* 0 stands for the data's first view. */
  KsPanelState panels[KS_MAXIMUM_PANELS];
  gsize active;
  gssize maximised;        /* Or -1. */
  KsAppearance appearance; /* Its column is the one below: see ks_view_get_appearance(). */
  char *column;            /* A name or a number from 1, or NULL. */
  GPtrArray *hidden;       /* Entries of the legend, as strings. */
  char *filter;            /* Or NULL. */
  char *selection;         /* Source rows, as in "1-5,9", or NULL. */
  const char *added;       /* A file of rows to place on every panel, or NULL. Interned. */
  GStringChunk *strings;   /* Holds the panels' files. */
} KsView;
KS_DEFINE_SHARED(KsView)

/* A view with every default, and no source. */
KsView *ks_view_new(void);

/* The specs that the view shows if it has no panels. Returns how many it wrote. */
gsize ks_view_get_first_specs(const KsView *view, const KsShape *shape,
                              KsSpec specs[KS_FIRST_VIEW_PANELS]);

/* Replaces the panels with copies of at most KS_MAXIMUM_PANELS others. */
void ks_view_set_panels(KsView *view, const KsPanelState *panels, gsize count);

/* These turn what is shown of some data into the view's own terms, and back. Rows, entries and
 * columns that the data lacks are passed over. */
void ks_view_set_selection(KsView *view, const KsPrepared *prepared, const KsSelection *selection);
KsSelection *ks_view_get_selection(const KsView *view, const KsPrepared *prepared);

void ks_view_set_appearance(KsView *view, const KsPrepared *prepared, KsAppearance appearance);
KsAppearance ks_view_get_appearance(const KsView *view, const KsPrepared *prepared);

/* A flag for each group of the colouring. */
void ks_view_set_hidden(KsView *view, const KsColouring *colouring, const guint8 *hidden);
guint8 *ks_view_get_hidden(const KsView *view, const KsColouring *colouring);

/* Whether both panels have the same coordinates, however they show them. */
gboolean ks_panel_state_fits_alike(const KsPanelState *a, const KsPanelState *b);

/* Whether both have the same data options, and panels that fit alike. */
gboolean ks_view_fits_alike(const KsView *a, const KsView *b);

/* Whether both show the same. Which panel is active makes no difference. */
gboolean ks_view_looks_alike(const KsView *a, const KsView *b);
