/* All that decides a panel's picture, given the data: what a copy or a workspace needs. */
#pragma once

#include "engine/core/spec.h"
#include "ui/plot/plot.h"

#define KS_MAXIMUM_PANELS 6

typedef struct {
  KsSpec spec;      /* Of ks_method_imported when there is a file. */
  const char *file; /* Coordinates made by another tool, or NULL. Borrowed. */
  gsize axes[2];
  KsOrientation orientation;
  KsViewport viewport;
  KsFeatureChoice features;
  KsOwnColours colours;
} KsPanelState;

/* The state of a new panel. */
static inline KsPanelState ks_panel_state_new(KsSpec spec, const char *file) {
  return (KsPanelState){spec, file, {0, 1}, KS_ORIENTATION_UPRIGHT, KS_VIEWPORT_WHOLE, {0}, {0}};
}
