/* Two measures of the dependence between a kernel K, on the data or its labels, and a layout Z. */
#pragma once

#include "engine/routines/layouts/forces.h"
#include "engine/routines/neighbours/graph.h"
#include "engine/routines/neighbours/walk.h"

/* Above this many rows, the walk kernel is pruned of faint paths. */
#define KS_UNPRUNED_ROW_LIMIT 5000

/* A kernel K over the training rows, with what centres it: HKH = K − w1ᵀ − 1wᵀ. */
typedef struct {
  KsMatrix *values;    /* A symmetric graph, or dense with padded rows. */
  double *weights;     /* w. */
  double diagonal;     /* The part of tr(HKH · C), from pairs (i, i), that the forces leave out. */
  double off_diagonal; /* Σ Kᵢⱼ over i ≠ j. */
  double trace;
  KsDense *factor; /* A narrow Y with HKH = YYᵀ, or NULL if there is none. */
} KsInputKernel;
KS_DEFINE_SHARED(KsInputKernel)

/* What the walk's kernel leaves out. */
KsFaint ks_walk_get_faint(KsWalk walk, gboolean pruned);

/* PPᵀ for the walk P, without what is faint. A cached stage. */
KsInputKernel *ks_input_kernel_get_walk(KsContext *context, const KsMatrix *train, KsWalk walk);

/* exp(−‖a − b‖²/σ²), which takes n² memory. A cached stage. */
KsInputKernel *ks_input_kernel_get_gaussian(KsContext *context, const KsMatrix *train,
                                            double sigma);

/* YYᵀ, for a narrow Y whose columns sum to zero. It takes n² memory. */
KsInputKernel *ks_input_kernel_new_factored(KsContext *context, const KsDense *factor);

typedef struct {
  KsInputKernel *input;
  KsOutputKernel output;
  double epsilon; /* For the conditional objective. */
} KsDependence;

/* A KsObjectiveFunc of a layout, with a KsDependence for its data: −tr(HKH · C(Z)), which is
 * −HSIC but for scale. */
gboolean ks_dependence_evaluate(KsContext *context, const KsDense *layout, double *value,
                                KsDense *gradient, gpointer data);

/* Likewise tr[HKH (HC(Z)H + nεI)⁻¹], what the layout leaves unexplained (Wang et al., eq. 12).
 * It takes n² memory and n³ time. */
gboolean ks_conditional_evaluate(KsContext *context, const KsDense *layout, double *value,
                                 KsDense *gradient, gpointer data);
