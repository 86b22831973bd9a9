/* The fair KSPCA on a kernel of distances, as a method's functions. */
#pragma once

#include "engine/routines/fair/walk-axes.h"
#include "engine/routines/spectral/axes.h"

typedef struct {
  KsWalker *walker;
  KsWalkAxes *axes;
  KsAxes *filling; /* SPCA's axes, whose principal ones fill those that the labels leave empty. */
  double filling_scale;
} KsWalkProjection;

gboolean ks_walk_projection_start(KsFit *fit, KsWalkProjection *projection);
KsModel *ks_walk_projection_make_model(KsFit *fit, const KsWalkProjection *projection);
void ks_walk_projection_clear(KsWalkProjection *projection);

/* A method's `kernel`: the walk's weights among the chosen rows, with each row's greatest at 1. */
KsDense *ks_walk_projection_sample(KsFit *fit, KsChosen chosen);
