/* Uniform manifold approximation and projection (McInnes, Healy and Melville, 2018). */
#include "engine/core/fairness.h"
#include "engine/core/fit.h"
#include "engine/core/footprint.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/layouts/first-layout.h"
#include "engine/routines/layouts/sampled-layout.h"
#include "engine/routines/neighbours/neighbour-graph.h"
#include "engine/routines/placers/neighbours.h"
#include "engine/routines/spectral/kernel-sample.h"

#define FIRST_DEVIATION 2.5
#define EPOCHS 500
#define BRIEF_EPOCHS 175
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
    &ks_parameter_neighbors, &min_dist,          &ks_parameter_metric,
    &ks_parameter_held_out,  &ks_parameter_dims, NULL,
};

typedef struct {
  KsMatrix *graph;
  KsFuzzyCurve curve;
  KsSampledLayout *layout;
  gsize epoch, epochs, step_epochs;
} State;

/* The curve has a scale of its own, so a preview keeps the size of the last picture. */
static KsDense *get_first_layout(KsFit *fit, const KsMatrix *graph) {
  if (fit->warm)
    return ks_shared_ref(fit->warm);
  KsDense *first = ks_first_layout(fit);
  /* A brief fit has no time to gather the parts of a cluster that start apart. */
  if (first && first->rows > KS_BRIEFLY_SAMPLED_ROWS) {
    g_autoptr(KsDense) rough = first;
    first = ks_layout_smooth(fit->context, graph, rough);
  }
  if (first)
    ks_narrow_scale(first, FIRST_DEVIATION);
  return first;
}

static KsMatrix *get_graph(KsFit *fit) {
  gsize count = (gsize)ks_fit_get_at_most(fit, "neighbors", (double)fit->data->rows - 1);
  return ks_fit_note_search(fit, count)
             ? ks_fuzzy_graph_get(fit->context, fit->data, ks_spec_get_metric(&fit->spec), count)
             : NULL;
}

static KsDense *sample_kernel(KsFit *fit, KsChosen chosen) {
  g_autoptr(KsMatrix) graph = get_graph(fit);
  return graph ? ks_sample_entries(graph, chosen) : NULL;
}

static gboolean start(KsFit *fit) {
  State *state = fit->state;
  gsize rows = fit->data->rows;
  const KsMatrix *graph = state->graph = get_graph(fit);
  g_autoptr(KsDense) first = graph ? get_first_layout(fit, graph) : NULL;
  if (!first ||
      !ks_fuzzy_curve_fit(fit->context, ks_spec_get(&fit->spec, "min-dist"), &state->curve))
    return FALSE;
  state->layout = ks_sampled_layout_new(graph, state->curve, first, fit->seed);
  state->epochs = fit->warm                        ? PREVIEW_EPOCHS
                  : rows > KS_BRIEFLY_SAMPLED_ROWS ? BRIEF_EPOCHS
                                                   : EPOCHS;
  state->step_epochs = CLAMP(STEP_EDGES / graph->starts[rows], 1, STEP_EPOCHS);
  ks_sampled_layout_read(state->layout, fit->coordinates);
  return TRUE;
}

static KsStep step(KsFit *fit) {
  State *state = fit->state;
  for (gsize end = MIN(state->epoch + state->step_epochs, state->epochs); state->epoch < end;) {
    double left = 1 - fit->progress, rate = (fit->warm ? PREVIEW_RATE : 1) * left * left;
    if (!ks_sampled_layout_advance(fit->context, state->layout, rate))
      return KS_STEP_FAILED;
    fit->progress = (double)++state->epoch / (double)state->epochs;
  }
  ks_sampled_layout_read(state->layout, fit->coordinates);
  ks_fit_record_objective(
      fit, ks_sampled_loss_estimate(state->graph, state->curve, fit->coordinates, fit->seed), 0);
  return state->epoch == state->epochs ? KS_STEP_DONE : KS_STEP_MORE;
}

static void clear(gpointer data) {
  State *state = data;
  ks_shared_unref(state->graph);
  ks_shared_unref(state->layout);
}

const KsMethod ks_method_umap = {
    .name = "umap",
    .title = "UMAP",
    .full_name = "Uniform manifold approximation and projection",
    .summary = "Draws each row towards its nearest neighbours and away from random rows, which "
               "gives compact clusters quickly.",
    .objective = "minimise −Σ [w log q + (1 − w) log(1 − q)], q = 1/(1 + a‖zᵢ − zⱼ‖²ᵇ)",
    .curve_name = "Sampled loss",
    .kernel_summary = "The memberships w: how firmly two rows are joined in the neighbour graph.",
    .family = KS_FAMILY_NEIGHBOUR,
    .parameters = parameters,
    .peak_bytes = ks_footprint_of_graph,
    .state_size = sizeof(State),
    .start = start,
    .step = step,
    .make_model = ks_neighbour_model_new,
    .kernel = sample_kernel,
    .clear = clear,
};
