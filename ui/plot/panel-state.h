/* All that decides a panel's picture, given the data: what a copy or a workspace needs. */
#pragma once

#include "engine/core/spec.h"
#include "ui/plot/plot.h"

#define KS_MAXIMUM_PANELS 6

typedef struct {
  KsSpec spec;      /* Of ks_method_imported when there is a file. */
  const char *file; /* Coordinates made by another tool, or NULL. Borrowed. */
  KsPlane plane;
  KsOrientation orientation;
  KsViewport viewport;
  KsFeatureChoice features;
  KsOwnColours colours;
  const char *facets; /* The column that splits the plot, or NULL. Interned. */
  const char *title;  /* In a figure, or NULL for the method's. Interned. */
  KsShows shows;
} KsPanelState;

/* The state of a new panel. */
static inline KsPanelState ks_panel_state_new(KsSpec spec, const char *file) {
  return (KsPanelState){spec, file, ks_first_plane, KS_ORIENTATION_UPRIGHT,
                        .viewport = KS_VIEWPORT_WHOLE};
}
