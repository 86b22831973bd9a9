/* Locally linear embedding (Roweis and Saul, 2000). */
#include "engine/core/cache.h"
#include "engine/core/footprint.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/shift-invert.h"
#include "engine/routines/placers/manifold.h"
#include "engine/routines/spectral/axis-report.h"
#include "engine/routines/spectral/reconstruction.h"

#define ROW_LIMIT 5000

static const KsParameter ridge = {
    .name = "ridge",
    .title = "Ridge",
    .help = "Evens out the weights that rebuild a row from its neighbours: too little gives a "
            "flat projection, too much curls the layout.",
    .initial = 1e-3,
    .allowed = {1e-8, 100},
    .slider = {1e-5, 1},
    .scale = KS_SLIDER_LOG,
    .main = TRUE,
};

typedef struct {
  KsReconstruction how; /* Owns its rows. */
} State;

static KsMatrix *get_measured_rows(KsFit *fit, const KsMatrix *rows) {
  return ks_metric_get_rows(fit->context, rows, ks_spec_get_metric(&fit->spec));
}

typedef struct {
  KsReconstruction how;
  const KsNeighbourGraph *graph;
  gsize dims;
} Request;

static gpointer build_axes(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const Request *request = arguments;
  g_autoptr(KsDense) cost = ks_reconstruction_cost(context, request->how, request->graph);
  KsDense *axes = cost ? ks_shift_invert_lowest(context, cost, request->dims) : NULL;
  *bytes = axes ? ks_dense_size(axes) : 0;
  return axes;
}

/* Returns the graph, and fills in the state. */
static KsNeighbourGraph *prepare(KsFit *fit) {
  KsReconstruction *how = &((State *)fit->state)->how;
  g_autoptr(KsNeighbourGraph) graph = ks_fit_get_neighbour_graph(fit);
  how->train = graph ? get_measured_rows(fit, fit->data) : NULL;
  if (!how->train)
    return NULL;
  how->count = graph->count;
  how->ridge = ks_spec_get(&fit->spec, "ridge");
  return g_steal_pointer(&graph);
}

/* I − M, whose leading eigenvectors are M's lowest. */
static KsDense *sample_kernel(KsFit *fit, KsChosen chosen) {
  g_autoptr(KsNeighbourGraph) graph = prepare(fit);
  g_autoptr(KsDense) cost =
      graph ? ks_reconstruction_cost(fit->context, ((State *)fit->state)->how, graph) : NULL;
  KsDense *out = cost ? ks_narrow_identity(chosen.count) : NULL;
  for (gsize i = 0; out && i < chosen.count; i++)
    for (gsize j = 0; j < chosen.count; j++)
      ks_dense_row(out, i)[j] -= ks_dense_row(cost, chosen.rows[i])[chosen.rows[j]];
  return out;
}

static gboolean start(KsFit *fit) {
  static const KsStage stage = {"Aligning neighbourhoods", build_axes};
  const KsReconstruction *how = &((State *)fit->state)->how;
  g_autoptr(KsNeighbourGraph) graph = prepare(fit);
  if (!graph)
    return FALSE;
  g_autoptr(KsDense) axes = ks_stage_get(fit->context, &stage, &(Request){*how, graph, fit->dims},
                                         "%u %a %zu", graph->lengths->id, how->ridge, fit->dims);
  if (!axes)
    return FALSE;
  ks_narrow_set_columns(fit->coordinates, 0, axes);
  ks_fit_note_empty_axes(fit, axes->columns);
  fit->eigenvalues = ks_reconstruction_measure(fit->context, *how, graph, fit->coordinates);
  return fit->eigenvalues != NULL;
}

static KsModel *make_model(KsFit *fit) {
  const KsReconstruction *how = &((State *)fit->state)->how;
  return ks_reconstruction_model_new(fit, how->count, how->ridge);
}

static void clear(gpointer state) {
  ks_shared_unref((gpointer)((State *)state)->how.train);
}

static gsize row_limit(const KsSpec *spec) {
  return ROW_LIMIT;
}

static double peak_bytes(const KsSpec *spec, const KsShape *shape) {
  return ks_footprint_of_graph(spec, shape) + ks_footprint_of_squares(shape, 1);
}

const KsMethod ks_method_lle = {
    .name = "lle",
    .title = "LLE",
    .full_name = "Locally linear embedding",
    .summary = "Keeps each row at the same weighted mean of its neighbours as in the data.",
    .objective = "minimise Σ ‖zᵢ − Σ Wᵢⱼzⱼ‖² with ZᵀZ = I",
    .eigenvalue_name = "Misfit",
    .kernel_summary = "W + Wᵀ − WᵀW, from the weights W that rebuild each row. Its leading "
                      "eigenvectors after the first are the axes.",
    .family = KS_FAMILY_MANIFOLD,
    .ordered_axes = TRUE,
    .parameters = (const KsParameter *const[]){&ks_parameter_neighbors, &ridge,
                                               &ks_parameter_metric, &ks_parameter_dims, NULL},
    .row_limit = row_limit,
    .peak_bytes = peak_bytes,
    .state_size = sizeof(State),
    .start = start,
    .make_model = make_model,
    .kernel = sample_kernel,
    .clear = clear,
};
