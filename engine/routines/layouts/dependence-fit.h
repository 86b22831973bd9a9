/* What UKDR and KDR share as methods: the parameters of the objective, and the staged fit of a
 * layout Z = h(X)B to it. */
#pragma once

#include "engine/core/fit.h"
#include "engine/routines/layouts/dependence.h"
#include "engine/routines/layouts/mapped-layout.h"

/* The most training rows for a kernel or features that are written out in full. */
#define KS_DENSE_ROW_LIMIT 5000
/* Beyond it, random features work in blocks and Gaussian ones through landmarks, up to this. */
#define KS_MAPPED_ROW_LIMIT 20000

/* The fit reads these four, and a `spread` that the method declares. */
extern const KsParameter ks_parameter_objective, ks_parameter_epsilon, ks_parameter_output_kernel,
    ks_parameter_whiten;

typedef struct {
  KsFeatureMap *(*get_map)(KsFit *fit);
  KsInputKernel *(*get_kernel)(KsFit *fit); /* Called as each stage begins. */
  int stage_steps;
  double spread; /* Unless `spread` is given. */
} KsDependenceRecipe;

/* The state of such a method. */
typedef struct {
  KsDependenceRecipe recipe;
  KsDependence dependence;
  KsMappedLayout layout;
  KsOptimiser *optimiser;
  int stage, steps; /* Steps within the stage. */
} KsDependenceFit;

/* Starts from the principal components, or in a preview from the last stage. */
gboolean ks_dependence_fit_start(KsFit *fit, KsDependenceRecipe recipe);

/* The current stage's value, of one that moves geometrically from `first` to `last`. */
double ks_dependence_fit_anneal(const KsFit *fit, double first, double last);

/* A method's `step` and `clear`, and its `make_model` if the map has one. */
KsStep ks_dependence_fit_step(KsFit *fit);
KsModel *ks_dependence_fit_make_model(KsFit *fit);
void ks_dependence_fit_clear(gpointer data);

/* The bytes that such a fit takes without its features, on a kernel of so many edges a row. */
double ks_dependence_fit_estimate_bytes(const KsSpec *spec, const KsShape *shape, double edges);
