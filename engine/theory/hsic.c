#include "engine/theory/hsic.h"

#include "engine/core/cache.h"
#include "engine/core/random.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/products.h"
#include "engine/routines/algebra/unit-rows.h"
#include "engine/routines/spectral/kernel-choice.h"
#include "engine/routines/spectral/kernel.h"

#include <cblas.h>
#include <float.h>
#include <string.h>

const KsParameter ks_parameter_hsic_bandwidth =
    KS_PARAMETER_BANDWIDTH_FROM(1, .when = "kernel", .is = "gaussian|laplacian");

static void clear_hsic(gpointer data) {
  KsHsic *hsic = data;
  ks_shared_unref(hsic->problem);
  ks_shared_unref(hsic->labels);
  ks_shared_unref(hsic->kernel);
  ks_shared_unref(hsic->features);
}

static gboolean make_kernels(KsFit *fit) {
  KsHsic *hsic = fit->state;
  hsic->labels = ks_fit_get_label_kernel(fit);
  if (!hsic->labels)
    return FALSE;
  KsKernel kernel;
  if (ks_spec_is(&fit->spec, "kernel", "linear") && fit->data->distances)
    return ks_context_fail(fit->context, KS_ERROR_DATA,
                           "HSIC’s linear kernel needs features, and the data is only distances: "
                           "choose the gaussian kernel");
  if (ks_spec_is(&fit->spec, "kernel", "linear"))
    hsic->features = ks_shared_ref(fit->data);
  else if (ks_spec_is(&fit->spec, "kernel", "cosine"))
    hsic->features = ks_unit_rows_get(fit->context, fit->data);
  else if (ks_fit_describe_kernel(fit, &kernel))
    hsic->kernel = ks_kernel_matrix_new(fit->context, fit->data, NULL, kernel);
  return hsic->features || hsic->kernel;
}

/* It embeds nothing. As a method, it shares the methods' parameters, kernels and checks. */
static const KsMethod criterion = {
    .name = "hsic",
    .title = "HSIC",
    .supervised = TRUE,
    .parameters =
        (const KsParameter *const[]){&ks_parameter_kernel, &ks_parameter_hsic_bandwidth,
                                     &ks_parameter_kernel_sigma, &ks_parameter_kernel_degree,
                                     &ks_parameter_label_kernel, NULL},
    .state_size = sizeof(KsHsic),
    .start = make_kernels,
    .clear = clear_hsic,
};

KsSpec ks_hsic_settings_new(void) {
  return ks_spec_new(&criterion);
}

KsSpec ks_hsic_settings_from(const KsSpec *spec) {
  KsSpec settings = ks_hsic_settings_new();
  for (const KsParameter *const *each = criterion.parameters; *each; each++)
    if (ks_spec_find(spec, (*each)->name) && ks_spec_is_given(spec, (*each)->name))
      ks_spec_set(&settings, (*each)->name, ks_spec_get(spec, (*each)->name));
  return settings;
}

static KsProblem *choose_rows(const KsMatrix *rows, const KsLabels *labels, guint64 seed,
                              gboolean *sampled) {
  gsize labelled;
  g_autofree guint32 *listed = ks_labels_list_rows(labels, 0, labels->count, &labelled);
  gsize count = MIN(labelled, KS_HSIC_ROWS);
  KsRandom random = ks_random_new(seed, "hsic", 0);
  g_autofree guint32 *chosen = ks_random_sample(&random, labelled, count);
  for (gsize i = 0; i < count; i++)
    chosen[i] = listed[chosen[i]];
  *sampled = count < labelled;
  g_autoptr(KsMatrix) chosen_rows = ks_matrix_select_rows(rows, chosen, count);
  g_autoptr(KsLabels) chosen_labels = ks_labels_select(labels, chosen, count);
  return ks_problem_new(chosen_rows, NULL, chosen_labels, seed);
}

KsHsic *ks_hsic_new(KsContext *context, const KsMatrix *rows, const KsLabels *labels,
                    const KsSpec *settings, guint64 seed) {
  g_assert(settings->method == &criterion && labels->count == rows->rows);
  if (labels->kind == KS_LABELS_NONE) {
    ks_context_fail(context, KS_ERROR_DATA, "HSIC needs labels: choose a label column");
    return NULL;
  }
  gboolean sampled;
  g_autoptr(KsProblem) problem = choose_rows(rows, labels, seed, &sampled);
  /* Nothing asks for this copy's stages again, so they must not crowd out those of the fits. */
  g_autoptr(KsCache) scratch = ks_cache_new(KS_CACHE_DEFAULT_CAPACITY);
  KsCache *shared = context->cache;
  context->cache = scratch;
  g_autoptr(KsFit) fit = ks_fit_start(context, problem, settings, NULL);
  context->cache = shared;
  if (!fit)
    return NULL;
  const KsHsic *made = fit->state;
  KsHsic *hsic = ks_shared_new(sizeof *hsic, clear_hsic);
  *hsic = (KsHsic){problem->train->rows,        sampled,
                   ks_shared_ref(problem),      ks_shared_ref(made->labels),
                   ks_shared_ref(made->kernel), ks_shared_ref(made->features)};
  return hsic;
}

/* With HLH = YYᵀ the trace is tr(YᵀKY), which is ‖XᵀY‖² when K = XXᵀ. */
static gboolean measure(KsContext *context, const KsHsic *hsic, const KsDense *factor, double rows,
                        double *value) {
  g_autoptr(KsDense) product = NULL;
  if (hsic->kernel) {
    KsOperator kernel = ks_kernel_matrix_get_operator(hsic->kernel);
    product = kernel.multiply(context, kernel.data, factor);
  } else {
    product = ks_multiply_transposed(context, hsic->features, NULL, factor);
  }
  if (!product)
    return FALSE;
  const KsDense *left = hsic->kernel ? factor : product;
  double trace = 0;
  for (gsize i = 0; i < product->rows * product->columns; i++)
    trace += left->values[i] * product->values[i];
  *value = fmax(trace, 0) / pow(rows - 1, 2);
  return TRUE;
}

gboolean ks_hsic_measure(KsContext *context, const KsHsic *hsic, const guint32 *order,
                         double *value) {
  g_autoptr(KsDense) factor = ks_dense_copy(hsic->labels->factor);
  for (gsize i = 0; order && i < hsic->count; i++)
    memcpy(ks_dense_row(factor, i), ks_dense_row(hsic->labels->factor, order[i]),
           factor->columns * sizeof(double));
  return measure(context, hsic, factor, (double)hsic->count, value);
}

/* The copies of a row share its row of K, so their rows of Y, centred on the sample, add up. */
gboolean ks_hsic_measure_sample(KsContext *context, const KsHsic *hsic, const guint32 *copies,
                                double *value) {
  g_autoptr(KsDense) factor = ks_dense_copy(hsic->labels->factor);
  g_autoptr(KsDense) mean = ks_dense_new(1, factor->columns);
  double rows = 0;
  for (gsize i = 0; i < hsic->count; i++) {
    rows += copies[i];
    cblas_daxpy((int)factor->columns, copies[i], ks_dense_row(factor, i), 1, mean->values, 1);
  }
  ks_narrow_scale(mean, 1 / rows);
  ks_narrow_subtract(factor, mean);
  for (gsize i = 0; i < hsic->count; i++)
    cblas_dscal((int)factor->columns, copies[i], ks_dense_row(factor, i), 1);
  return measure(context, hsic, factor, rows, value);
}

/* The bandwidth is relative, so a layout may be moved and scaled to suit single precision. */
KsMatrix *ks_hsic_convert_layout(const KsDense *coordinates, gsize first, gsize count) {
  g_autoptr(KsDense) centred = ks_dense_copy_rows(coordinates, first, count);
  ks_narrow_centre(centred);
  KsMatrix *matrix = ks_matrix_new(count, centred->columns);
  double largest = DBL_MIN;
  for (gsize i = 0; i < count * centred->columns; i++)
    largest = fmax(largest, fabs(centred->values[i]));
  for (gsize i = 0; i < count * centred->columns; i++)
    matrix->values[i] = (float)(centred->values[i] / largest);
  return matrix;
}

gboolean ks_hsic_score(KsContext *context, const KsProblem *problem, const KsDense *coordinates,
                       double *value, gsize *sampled) {
  g_autoptr(KsMatrix) rows = coordinates
                                 ? ks_hsic_convert_layout(coordinates, 0, problem->train->rows)
                                 : ks_shared_ref(problem->train);
  KsSpec settings = ks_hsic_settings_new();
  g_autoptr(KsHsic) hsic =
      ks_hsic_new(context, rows, problem->train_labels, &settings, problem->seed);
  *value = NAN;
  *sampled = hsic && hsic->sampled ? hsic->count : 0;
  if (hsic)
    return ks_hsic_measure(context, hsic, NULL, value);
  if (g_error_matches(context->error, KS_ERROR, KS_ERROR_CANCELLED))
    return FALSE;
  g_clear_error(&context->error);
  return TRUE;
}
