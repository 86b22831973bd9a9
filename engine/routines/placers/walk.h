/* The model of the fair KSPCA: a row is placed by the labels that a step from it reaches. */
#pragma once

#include "engine/core/model.h"
#include "engine/routines/fair/walk-axes.h"

extern const KsPlacer ks_placer_walk;

/* Its axes are the walk's, and then any that ks_walk_model_add_filling() gives it. */
KsModel *ks_walk_model_new(const KsWalker *walker, const KsWalkAxes *axes, gsize dims);

/* Adds linear axes: (x − centre) · weights. */
void ks_walk_model_add_filling(KsModel *model, const KsDense *centre, const KsDense *weights);
