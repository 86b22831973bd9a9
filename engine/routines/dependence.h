/* The dependence between the data and a layout: J = tr(HKH · C(Z)), which is HSIC but for scale. */
#pragma once

#include "engine/routines/forces.h"
#include "engine/routines/walk.h"

/* A kernel K over the training rows, with what centres it: HKH = K − w1ᵀ − 1wᵀ. */
typedef struct {
  KsMatrix *values; /* A symmetric graph, or dense with padded rows. */
  double *weights;  /* w. */
  double diagonal;  /* The part of J, from pairs (i, i), that the forces leave out. */
} KsInputKernel;
KS_DEFINE_SHARED(KsInputKernel)

/* PPᵀ for the walk P, without its faintest entries. A cached stage. */
KsInputKernel *ks_input_kernel_get_walk(KsContext *context, const KsMatrix *train, KsWalk walk);

/* exp(−‖a − b‖²/σ²), which takes n² memory. A cached stage. */
KsInputKernel *ks_input_kernel_get_gaussian(KsContext *context, const KsMatrix *train,
                                            double sigma);

typedef struct {
  KsInputKernel *input;
  KsOutputKernel output;
} KsDependence;

/* A KsObjectiveFunc of a layout, with a KsDependence for its data: −J. */
gboolean ks_dependence_evaluate(KsContext *context, const KsDense *layout, double *value,
                                KsDense *gradient, gpointer data);
