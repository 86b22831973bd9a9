/* The directions w with the greatest wᵀT′w / wᵀW′w, for the total and within-class covariances.
 * A prime marks shrinkage by a: S′ = (1 − a)S + a·(tr S / features)·I. */
#pragma once

#include "engine/routines/algebra/scatter.h"
#include "engine/routines/spectral/axes.h"

typedef struct {
  gsize dims;
  double shrinkage;
  gboolean rough; /* For a preview. */
} KsDiscriminantRequest;

/* 0, or 0.0001 where W is singular for want of rows or is too large to decompose. */
double ks_discriminant_least_shrinkage(const KsScatter *scatter);

/* One axis fewer than the classes, then principal ones of `data`; each has wᵀW′w = 1. Clears
 * `settled` if the iteration that many features need ran out of rounds. */
KsAxes *ks_discriminant_axes(KsContext *context, const KsMatrix *data, const KsScatter *scatter,
                             KsDiscriminantRequest request, gboolean *settled);
