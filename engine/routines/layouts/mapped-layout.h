/* Turns an objective of a layout into one of a feature map's parameters, under a constraint that
 * stops the layout from shrinking or growing without end. */
#pragma once

#include "engine/routines/algebra/optimiser.h"
#include "engine/routines/layouts/feature-map.h"

typedef struct {
  KsFeatureMap *map; /* Owned. */
  /* Whether the axes are held uncorrelated with deviation `spread`. Otherwise BᵀB is held to the
   * multiple of I that gives the first layout that deviation. */
  gboolean whiten;
  double spread;
  KsObjectiveFunc objective;
  gpointer objective_data;

  /* Zeroed at first, then set by each update. */
  KsDense *coordinates; /* Centred. */
  KsDense *parameters;  /* With the constraint applied: the map takes them to the coordinates. */
  double gain;
} KsMappedLayout;

/* Sets the coordinates from free parameters. */
gboolean ks_mapped_layout_update(KsContext *context, KsMappedLayout *layout, const KsDense *point);

/* A KsObjectiveFunc of free parameters, with a KsMappedLayout for its data, which it updates. */
gboolean ks_mapped_layout_evaluate(KsContext *context, const KsDense *point, double *value,
                                   KsDense *gradient, gpointer data);

void ks_mapped_layout_clear(KsMappedLayout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsMappedLayout, ks_mapped_layout_clear)
