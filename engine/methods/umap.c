/* Uniform manifold approximation and projection (McInnes, Healy and Melville, 2018). */
#include "engine/core/fit.h"
#include "engine/routines/first-layout.h"
#include "engine/routines/narrow.h"
#include "engine/routines/neighbour-graph.h"
#include "engine/routines/placement.h"
#include "engine/routines/sampled-layout.h"

#define FIRST_DEVIATION 2.5
#define EPOCHS 500
#define MANY_ROWS 10000
#define EPOCHS_FOR_MANY_ROWS 200
#define PREVIEW_EPOCHS 40
#define PREVIEW_RATE 0.25 /* A higher one blurs the picture while a slider moves. */
/* A step runs several epochs, unless the graph is large enough to make that slow. */
#define STEP_EPOCHS 4
#define STEP_EDGES 2000000

static const KsParameter min_dist = {
    .name = "min-dist",
    .title = "Minimum distance",
    .help = "How closely neighbours may pack in the plot: small gives tight clumps, large spreads "
            "them evenly.",
    .initial = 0.1,
    .allowed = {0, 1},
    .main = TRUE,
};

static const KsParameter *const parameters[] = {
    &ks_parameter_neighbors, &min_dist, &ks_parameter_metric, &ks_parameter_dims, NULL,
};

typedef struct {
  KsSampledLayout *layout;
  gsize epoch, epochs, step_epochs;
} State;

static KsMetric get_metric(const KsFit *fit) {
  return (KsMetric)ks_spec_get(&fit->spec, "metric");
}

/* The curve has a scale of its own, so a preview keeps the size of the last picture. */
static KsDense *get_first_layout(KsFit *fit) {
  if (fit->warm)
    return ks_shared_ref(fit->warm);
  KsDense *first = ks_first_layout(fit);
  if (first)
    ks_narrow_scale(first, FIRST_DEVIATION);
  return first;
}

static gboolean start(KsFit *fit) {
  State *state = fit->state;
  gsize rows = fit->data->rows;
  gsize count = (gsize)ks_fit_get_at_most(fit, "neighbors", (double)rows - 1);
  g_autoptr(KsMatrix) graph = ks_fuzzy_graph_get(fit->context, fit->data, get_metric(fit), count);
  g_autoptr(KsDense) first = graph ? get_first_layout(fit) : NULL;
  KsFuzzyCurve curve;
  if (!first || !ks_fuzzy_curve_fit(fit->context, ks_spec_get(&fit->spec, "min-dist"), &curve))
    return FALSE;
  state->layout = ks_sampled_layout_new(graph, curve, first, fit->seed);
  state->epochs = fit->warm ? PREVIEW_EPOCHS : rows > MANY_ROWS ? EPOCHS_FOR_MANY_ROWS : EPOCHS;
  state->step_epochs = CLAMP(STEP_EDGES / graph->starts[rows], 1, STEP_EPOCHS);
  ks_sampled_layout_read(state->layout, fit->coordinates);
  return TRUE;
}

static KsStep step(KsFit *fit) {
  State *state = fit->state;
  for (gsize end = MIN(state->epoch + state->step_epochs, state->epochs); state->epoch < end;) {
    double rate = (fit->warm ? PREVIEW_RATE : 1) * (1 - fit->progress);
    if (!ks_sampled_layout_advance(fit->context, state->layout, rate))
      return KS_STEP_FAILED;
    fit->progress = (double)++state->epoch / (double)state->epochs;
  }
  ks_sampled_layout_read(state->layout, fit->coordinates);
  return state->epoch == state->epochs ? KS_STEP_DONE : KS_STEP_MORE;
}

static gboolean place(KsFit *fit, const KsMatrix *rows, KsDense *out) {
  return ks_place_by_neighbours(fit->context, rows, fit->data, get_metric(fit), fit->coordinates,
                                out);
}

static void clear(gpointer data) {
  ks_shared_unref(((State *)data)->layout);
}

const KsMethod ks_method_umap = {
    .name = "umap",
    .title = "UMAP",
    .full_name = "Uniform manifold approximation and projection",
    .summary = "Draws each row towards its nearest neighbours and away from random rows, which "
               "gives compact clusters quickly.",
    .objective = "minimise −Σ [w log q + (1 − w) log(1 − q)], q = 1/(1 + a‖zᵢ − zⱼ‖²ᵇ)",
    .family = KS_FAMILY_NEIGHBOUR,
    .parameters = parameters,
    .state_size = sizeof(State),
    .start = start,
    .step = step,
    .place = place,
    .clear = clear,
};
