#include "engine/routines/fair/walk-projection.h"

#include "engine/core/cache.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/fair/walk-bandwidth.h"
#include "engine/routines/placers/walk.h"
#include "engine/routines/spectral/axis-report.h"
#include "engine/routines/spectral/kernel-sample.h"
#include "engine/routines/spectral/kernel.h"

/* The deviation of the first principal axis, beside supervised ones of 1. */
#define FILLING_DEVIATION 0.5

/* What every bandwidth shares, so that the slider does not rearrange the classes. */
typedef struct {
  KsWalker *walker;
  KsDense *arrangement; /* NULL if there is no plane to choose. */
  double bandwidth;     /* The default. */
} Anchor;
KS_DEFINE_SHARED(Anchor)

typedef struct {
  const KsFit *fit;
  const KsLabelKernel *labels;
} Request;

static int get_power(const KsFit *fit) {
  return ks_spec_is(&fit->spec, "kernel", "gaussian") ? 2 : 1;
}

static void clear_anchor(gpointer data) {
  Anchor *anchor = data;
  ks_shared_unref(anchor->walker);
  ks_shared_unref(anchor->arrangement);
}

static gpointer build_anchor(KsContext *context, gconstpointer data, gsize *bytes) {
  const Request *request = data;
  g_autoptr(KsWalkSteps) steps =
      ks_walk_steps_new(context, request->fit->fitted, get_power(request->fit), bytes);
  if (!steps)
    return NULL;
  g_autoptr(Anchor) anchor = ks_shared_new(sizeof *anchor, clear_anchor);
  anchor->walker = ks_walker_new(steps, request->labels->basis);
  if (ks_walker_has_plane(anchor->walker)) {
    anchor->arrangement =
        ks_walker_arrange(context, anchor->walker, ks_walk_bandwidth_get_first(anchor->walker));
    if (!anchor->arrangement)
      return NULL;
  }
  return ks_walk_bandwidth_choose(context, anchor->walker, anchor->arrangement, &anchor->bandwidth)
             ? g_steal_pointer(&anchor)
             : NULL;
}

/* Records the bandwidth too. */
static Anchor *get_anchor(KsFit *fit, const KsLabelKernel *labels) {
  static const KsStage stage = {"Choosing the bandwidth", build_anchor};
  g_autoptr(Anchor) anchor = ks_stage_get(fit->context, &stage, &(Request){fit, labels}, "%u %s %d",
                                          fit->data->id, labels->key, get_power(fit));
  if (anchor && !ks_spec_is_given(&fit->spec, "bandwidth"))
    ks_fit_record(fit, "bandwidth", anchor->bandwidth);
  double sigma;
  return anchor && ks_fit_get_sigma(fit, &sigma) ? g_steal_pointer(&anchor) : NULL;
}

static gpointer build_filling(KsContext *context, gconstpointer data, gsize *bytes) {
  const Request *request = data;
  KsAxesRequest wanted = {request->fit->dims, {request->labels, 1}, NULL};
  KsAxes *axes = ks_linear_axes(context, request->fit->data, KS_FORM_AUTO, wanted);
  *bytes = axes ? ks_dense_size(axes->scores) + ks_dense_size(axes->weights) : 0;
  return axes;
}

static gsize count_filled(const KsFit *fit, const KsWalkProjection *projection) {
  const KsAxes *filling = projection->filling;
  return filling ? MIN(filling->found - filling->supervised, fit->dims - fit->supervised_axes) : 0;
}

/* The columns of the filling's scores or weights that are used, at their scale. */
static KsDense *take_filled(const KsFit *fit, const KsWalkProjection *projection,
                            const KsDense *columns) {
  KsDense *principal =
      ks_narrow_columns(columns, projection->filling->supervised, count_filled(fit, projection));
  ks_narrow_scale(principal, projection->filling_scale);
  return principal;
}

static gboolean add_filling(KsFit *fit, KsWalkProjection *projection, const KsLabelKernel *labels) {
  static const KsStage stage = {"Finding principal axes", build_filling};
  projection->filling = ks_stage_get(fit->context, &stage, &(Request){fit, labels}, "%u %s %zu",
                                     fit->data->id, labels->key, fit->dims);
  if (count_filled(fit, projection) > 0) {
    const KsDense *scores = projection->filling->scores;
    double square = ks_narrow_column_square(scores, projection->filling->supervised);
    projection->filling_scale = FILLING_DEVIATION * sqrt((double)scores->rows / square);
    g_autoptr(KsDense) filled = take_filled(fit, projection, scores);
    ks_narrow_set_columns(fit->coordinates, fit->supervised_axes, filled);
  }
  return projection->filling != NULL;
}

static void note_sample(KsFit *fit, const KsWalkTargets *targets) {
  if (targets->near_rows->rows < targets->folds->labelled)
    ks_fit_note(fit, "The walk steps to a sample of %zu labelled rows.", targets->near_rows->rows);
  else if (targets->far_rows->rows < targets->folds->labelled)
    ks_fit_note(fit, "Beyond a row’s %zu nearest, the walk steps to a sample of %zu rows.",
                targets->near_count, targets->far_rows->rows);
}

gboolean ks_walk_projection_start(KsFit *fit, KsWalkProjection *projection) {
  g_autoptr(KsLabelKernel) labels = ks_fit_get_label_kernel(fit);
  g_autoptr(Anchor) anchor = labels ? get_anchor(fit, labels) : NULL;
  if (!anchor)
    return FALSE;
  const KsDense *arrangement = fit->dims == 2 ? anchor->arrangement : NULL;
  const KsWalker *walker = projection->walker = ks_shared_ref(anchor->walker);
  projection->axes = ks_walk_axes_find(fit->context, walker, ks_spec_get(&fit->used, "bandwidth"),
                                       arrangement, fit->dims, NULL);
  g_autoptr(KsDense) places =
      projection->axes ? ks_walk_axes_project(fit->context, walker, projection->axes, walker->steps)
                       : NULL;
  if (!places)
    return FALSE;
  ks_narrow_set_columns(fit->coordinates, 0, places);
  fit->supervised_axes = places->columns;
  if (fit->supervised_axes < fit->dims && !add_filling(fit, projection, labels))
    return FALSE;
  ks_fit_name_shaped_axes(fit, arrangement ? "Best plane" : "Supervised",
                          fit->supervised_axes + count_filled(fit, projection));
  ks_fit_measure_axes(fit, (KsSupervision){labels, 1});
  note_sample(fit, walker->steps->targets);
  return TRUE;
}

KsModel *ks_walk_projection_make_model(KsFit *fit, const KsWalkProjection *projection) {
  KsModel *model = ks_walk_model_new(projection->walker, projection->axes, fit->dims);
  if (count_filled(fit, projection) > 0) {
    g_autoptr(KsDense) weights = take_filled(fit, projection, projection->filling->weights);
    ks_walk_model_add_filling(model, projection->filling->centre, weights);
  }
  return model;
}

void ks_walk_projection_clear(KsWalkProjection *projection) {
  ks_shared_unref(projection->walker);
  ks_shared_unref(projection->axes);
  ks_shared_unref(projection->filling);
}

KsDense *ks_walk_projection_sample(KsFit *fit, KsChosen chosen) {
  g_autoptr(KsLabelKernel) labels = ks_fit_get_label_kernel(fit);
  g_autoptr(Anchor) anchor = labels ? get_anchor(fit, labels) : NULL;
  KsDense *out = anchor ? ks_sample_squared_distances(fit->context, fit->data, chosen) : NULL;
  for (gsize i = 0; out && i < chosen.count; i++) {
    const KsWalkSteps *steps = anchor->walker->steps;
    double *row = ks_dense_row(out, i), least = INFINITY;
    for (gsize j = 0; j < chosen.count; j++) {
      row[j] = ks_walk_steps_measure(steps, chosen.rows[i], chosen.rows[j], (float)row[j]);
      least = MIN(least, MIN(row[j], KS_BARRED_STEP / 2));
    }
    double rate =
        ks_label_walk_get_rate(steps, chosen.rows[i], ks_spec_get(&fit->used, "bandwidth"));
    for (gsize j = 0; j < chosen.count; j++)
      row[j] = exp(-rate * (row[j] - least));
  }
  return out;
}
