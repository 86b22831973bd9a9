#include "engine/routines/spectral/projection.h"

#include "engine/core/footprint.h"
#include "engine/core/parallel.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/products.h"
#include "engine/routines/algebra/unit-rows.h"
#include "engine/routines/placers/kernel.h"
#include "engine/routines/placers/linear.h"
#include "engine/routines/spectral/axis-report.h"
#include "engine/routines/spectral/kernel-choice.h"

#include <math.h>

/* Dense rows are paired exactly up to here. Sparse ones, which have little in common with any
 * landmark, are paired for as long as memory allows. */
#define EXACT_DENSE_ROWS 12000
#define MOST_LANDMARKS 1024
/* For the estimate of memory: matrices among the landmarks, and copies of rows that are paired. */
#define LANDMARK_MATRICES 8
#define PAIRED_COPIES 3
/* Landmarks that span less of the variance than this give a picture unlike the exact one. */
#define LEAST_COVERAGE 0.25

gboolean ks_projection_take_axes(KsFit *fit, KsAxes *axes, const char *word) {
  KsProjection *projection = fit->state;
  projection->axes = axes;
  if (!axes)
    return FALSE;
  ks_narrow_set_columns(fit->coordinates, 0, axes->scores);
  if (!projection->kernel && !projection->landmarks)
    fit->loadings = ks_shared_ref(axes->weights);
  fit->supervised_axes = axes->supervised;
  if (fit->labels)
    ks_fit_name_shaped_axes(fit, word, axes->found);
  else
    ks_fit_note_empty_axes(fit, axes->found);
  return TRUE;
}

/* The rows as linear axes see them. */
static KsMatrix *get_features(KsFit *fit, const KsMatrix *rows) {
  const KsProjection *projection = fit->state;
  return projection->unit_rows ? ks_unit_rows_get(fit->context, rows) : ks_shared_ref(rows);
}

static KsAxes *find_axes(KsFit *fit, KsForm form, KsAxesRequest request) {
  const KsProjection *projection = fit->state;
  if (projection->landmarks)
    return ks_landmarks_find_axes(fit->context, projection->landmarks, request);
  if (projection->kernel) {
    KsOperator kernel = ks_kernel_matrix_get_operator(projection->kernel);
    return ks_kernel_axes(fit->context, &kernel, request);
  }
  g_autoptr(KsMatrix) features = get_features(fit, fit->data);
  return features ? ks_linear_axes(fit->context, features, form, request) : NULL;
}

/* From distances, the linear kernel is the polynomial 1 + rate · a·b, whose axes are too long. */
static void undo_rate(KsAxes *axes, double rate) {
  KsDense *parts[] = {axes->weights, axes->centre, axes->scores};
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    ks_narrow_scale(parts[i], 1 / sqrt(rate));
}

static gboolean project(KsFit *fit, KsForm form) {
  double share =
      ks_spec_find(&fit->spec, "supervision") ? ks_spec_get(&fit->spec, "supervision") : 0;
  g_autoptr(KsLabelKernel) labels = share > 0 ? ks_fit_get_label_kernel(fit) : NULL;
  if (share > 0 && !labels)
    return FALSE;
  KsAxes *axes = find_axes(fit, form, (KsAxesRequest){fit->dims, {labels, share}, fit->warm});
  const KsProjection *projection = fit->state;
  if (axes && projection->linear_rate > 0)
    undo_rate(axes, projection->linear_rate);
  if (!ks_projection_take_axes(fit, axes, share < 1 ? "Partly supervised" : "Supervised"))
    return FALSE;
  ks_fit_measure_axes(fit, (KsSupervision){labels, share});
  return TRUE;
}

gboolean ks_projection_start_linear(KsFit *fit, KsForm form) {
  return project(fit, form);
}

static void note_landmarks(KsFit *fit, const KsLandmarks *landmarks, gsize count) {
  double coverage = ks_landmarks_get_coverage(landmarks);
  ks_fit_note(fit,
              "The kernel is approximated through %zu landmark rows (Nyström), which span about "
              "%.0f%% of its variance.",
              count, 100 * coverage);
  if (coverage < LEAST_COVERAGE)
    ks_fit_note(fit,
                "The landmarks cannot represent so %s a kernel, and the exact picture may differ: "
                "%s, or take a sample of %d rows.",
                ks_spec_is(&fit->spec, "kernel", "polynomial") ? "rich" : "narrow",
                ks_spec_is(&fit->spec, "kernel", "polynomial") ? "lower the degree"
                                                               : "widen the bandwidth",
                EXACT_DENSE_ROWS);
}

/* As many as leave their pairs small enough to keep, and one block of them for a preview. */
static KsLandmarkCount count_landmarks(const KsShape *shape, gboolean is_preview) {
  gsize rows = shape->rows;
  if (rows <= (shape->sparse ? KS_PAIRS_ROW_LIMIT : EXACT_DENSE_ROWS))
    return (KsLandmarkCount){0};
  gsize blocks =
      KS_PAIRS_LANDMARK_BYTES / (ks_chunk_count(rows, KS_BLOCK) * KS_BLOCK_VALUES * sizeof(float));
  gsize drawn = CLAMP(blocks * KS_BLOCK, KS_BLOCK, MOST_LANDMARKS);
  return (KsLandmarkCount){drawn, is_preview ? KS_BLOCK : drawn};
}

gboolean ks_projection_start_kernel(KsFit *fit) {
  return ks_projection_start_landmarks(fit,
                                       count_landmarks(&fit->problem->shape, fit->warm != NULL));
}

gboolean ks_projection_start_landmarks(KsFit *fit, KsLandmarkCount count) {
  KsProjection *projection = fit->state;
  projection->unit_rows = ks_spec_is(&fit->spec, "kernel", "cosine");
  /* These two have features that can be written out, so they need no pairs. */
  if (ks_spec_is(&fit->spec, "kernel", "linear|cosine") && !fit->data->distances)
    return project(fit, KS_FORM_AUTO);
  KsKernel kernel;
  if (!ks_fit_describe_kernel(fit, &kernel))
    return FALSE;
  if (ks_spec_is(&fit->spec, "kernel", "linear"))
    projection->linear_rate = kernel.curve.rate;
  if (count.drawn) {
    projection->landmarks = ks_landmarks_new(fit->context, fit->data, fit->seed, kernel, count);
    if (!projection->landmarks)
      return FALSE;
    note_landmarks(fit, projection->landmarks, count.used);
    return project(fit, KS_FORM_PRIMAL);
  }
  /* The problem's own labels only order the pairs, which the fits without each fold then share. */
  projection->kernel = ks_kernel_matrix_new(fit->context, fit->data,
                                            fit->labels ? fit->fitted->train_labels : NULL, kernel);
  return projection->kernel && project(fit, KS_FORM_DUAL);
}

KsModel *ks_projection_make_model(KsFit *fit) {
  const KsProjection *projection = fit->state;
  const KsAxes *axes = projection->axes;
  if (!projection->kernel && !projection->landmarks)
    return ks_linear_model_new(axes->centre, axes->weights, projection->unit_rows);
  g_auto(KsKernelSum) sum = projection->kernel
                                ? ks_kernel_matrix_get_sum(projection->kernel, axes->weights)
                                : ks_landmarks_get_sum(projection->landmarks, axes->weights);
  return ks_kernel_model_new(&sum, axes->centre);
}

void ks_projection_clear(gpointer state) {
  KsProjection *projection = state;
  ks_shared_unref(projection->axes);
  ks_shared_unref(projection->kernel);
  ks_shared_unref(projection->landmarks);
}

double ks_projection_peak_bytes(const KsSpec *spec, const KsShape *shape) {
  double rows = (double)shape->rows, drawn = (double)count_landmarks(shape, FALSE).drawn;
  double bytes = ks_footprint_of_axes(spec, shape);
  if (ks_spec_is(spec, "kernel", "linear|cosine") && !shape->only_distances)
    return bytes + rows * shape->row_bytes;
  double blocks = (double)ks_chunk_count(shape->rows, KS_BLOCK);
  if (drawn == 0)
    return bytes + PAIRED_COPIES * rows * shape->row_bytes +
           blocks * (blocks + 1) / 2 * KS_BLOCK_VALUES * sizeof(float);
  double pairs = rows * drawn * sizeof(float);
  return bytes + (pairs > KS_PAIRS_LANDMARK_BYTES ? 0 : pairs) +
         LANDMARK_MATRICES * drawn * drawn * sizeof(double);
}
