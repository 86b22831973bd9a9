/* Kernel dimension reduction (Fukumizu, Bach and Jordan, 2009): UKDR with a kernel on labels. */
#include "engine/core/fairness.h"
#include "engine/core/footprint.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/fair/cross-fit.h"
#include "engine/routines/layouts/dependence-fit.h"
#include "engine/routines/layouts/landmark-map.h"
#include "engine/routines/layouts/ridge-map.h"
#include "engine/routines/spectral/kernel-sample.h"
#include "engine/routines/spectral/kernel.h"
#include "engine/routines/spectral/label-kernel.h"

#include <string.h>

/* Gaussian features can memorise any labels, so stopping early is part of the fit. */
#define STAGE_STEPS 7
#define BANDWIDTH 0.7
#define CLASS_SPREAD 2
#define NUMBER_SPREAD 0.5
#define CONDITIONAL_ROW_LIMIT 2500

static const KsParameter map = {
    .name = "map",
    .title = "Features from",
    .help = "What the coordinates are linear in: a Gaussian around each row, or the data itself.",
    .type = KS_PARAMETER_CHOICE,
    .choices = (const char *const[]){"gaussian", "linear", NULL},
    .needs_features = "linear",
};
static const KsParameter bandwidth =
    KS_PARAMETER_BANDWIDTH_FROM(BANDWIDTH, .when = "map", .is = "gaussian", .main = TRUE);
static const KsParameter sigma = KS_PARAMETER_SIGMA(.when = "map", .is = "gaussian");
static const KsParameter spread = {
    .name = "spread",
    .title = "Spread",
    .help = "The layout’s standard deviation in widths of the output kernel: by default 2 for "
            "classes, and 0.5 for numbers, which more would cut into clumps.",
    .initial = NAN,
    .allowed = {0.01, 100},
    .slider = {0.2, 10},
    .scale = KS_SLIDER_LOG,
    .main = TRUE,
};
static const KsParameter ridge = {
    .name = "ridge",
    .title = "Ridge",
    .help = "How strongly fine detail in the features is damped: less lets the layout memorise "
            "the labels.",
    .initial = 0.3,
    .allowed = {0.001, 1000},
    .slider = {0.01, 100},
    .scale = KS_SLIDER_LOG,
    .main = TRUE,
    .when = "map",
    .is = "gaussian",
};

static gsize row_limit(const KsSpec *spec) {
  return ks_spec_is(spec, "objective", "conditional") ? CONDITIONAL_ROW_LIMIT : KS_MAPPED_ROW_LIMIT;
}

static KsFeatureMap *get_map(KsFit *fit) {
  if (ks_spec_is(&fit->spec, "map", "linear"))
    return ks_feature_map_new_linear(fit->context, fit->data);
  double width;
  if (!ks_fit_get_sigma(fit, &width))
    return NULL;
  double share = ks_spec_get(&fit->spec, "ridge");
  if (fit->data->rows <= KS_DENSE_ROW_LIMIT)
    return ks_feature_map_get_gaussian(fit->context, fit->data, width, share);
  ks_fit_note(fit, "The features are Gaussians around a sample of %d rows.", KS_MAP_LANDMARKS);
  return ks_feature_map_new_on_landmarks(fit->context, fit->data, width, share, fit->seed);
}

static KsInputKernel *get_kernel(KsFit *fit) {
  const KsDependenceFit *state = fit->state;
  if (state->dependence.input)
    return ks_shared_ref(state->dependence.input);
  g_autoptr(KsLabelKernel) labels = ks_fit_get_label_kernel(fit);
  if (!labels)
    return NULL;
  /* Orthonormal columns divide L by each class's size. Large classes would otherwise take the rim
   * of the plot and crowd the small ones into its middle. */
  g_autoptr(KsDense) factor = ks_dense_copy(labels->factor);
  for (gsize k = 0; fit->labels->kind == KS_LABELS_CLASS && k < factor->columns; k++)
    ks_narrow_scale_column(factor, k, 1 / sqrt(labels->strengths->values[k]));
  return ks_input_kernel_new_factored(fit->context, factor);
}

static gboolean start(KsFit *fit) {
  double deviation = fit->labels->kind == KS_LABELS_CLASS ? CLASS_SPREAD : NUMBER_SPREAD;
  return ks_dependence_fit_start(fit,
                                 (KsDependenceRecipe){get_map, get_kernel, STAGE_STEPS, deviation});
}

static KsModel *make_model(KsFit *fit) {
  KsModel *model = ks_dependence_fit_make_model(fit);
  /* Gaussian features give a training row its own place only to single precision. */
  if (model && ks_spec_is(&fit->spec, "map", "gaussian")) {
    g_autoptr(KsDense) drawn = ks_fit_copy_drawn(fit);
    ks_model_pin_rows(model, fit->data, drawn);
  }
  return model;
}

static KsDense *sample_kernel(KsFit *fit, KsChosen chosen) {
  return ks_spec_is(&fit->spec, "map", "linear") ? ks_sample_linear(fit, chosen)
                                                 : ks_sample_exponential(fit, 2, chosen);
}

static double peak_bytes(const KsSpec *spec, const KsShape *shape) {
  return ks_dependence_fit_estimate_bytes(spec, shape, 0) +
         ks_footprint_of_squares(shape, ks_spec_is_fair(spec) ? 2.5 : 1.25);
}

const KsMethod ks_method_kdr = {
    .name = "kdr",
    .title = "KDR",
    .full_name = "Kernel dimension reduction",
    .summary = "Finds the layout that depends most strongly on the labels, and fits many classes "
               "on two axes.",
    .objective = "maximise tr(HLH · C(Z)) over Z = h(X)B",
    .curve_name = "Objective",
    .kernel_summary =
        "The kernel behind the features h(X): rows that it finds alike must land close together.",
    .family = KS_FAMILY_DEPENDENCE,
    .supervised = TRUE,
    .parameters = (const KsParameter *const[]){&map, &bandwidth, &sigma, &ridge, &spread,
                                               &ks_parameter_label_kernel,
                                               &ks_parameter_output_kernel, &ks_parameter_whiten,
                                               &ks_parameter_objective, &ks_parameter_epsilon,
                                               &ks_parameter_variant, &ks_parameter_dims, NULL},
    .row_limit = row_limit,
    .peak_bytes = peak_bytes,
    .state_size = sizeof(KsDependenceFit),
    .start = start,
    .step = ks_dependence_fit_step,
    .cross_fit = ks_cross_fit_leaving_rows_out,
    .make_model = make_model,
    .kernel = sample_kernel,
    .clear = ks_dependence_fit_clear,
};
