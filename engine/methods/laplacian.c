/* Laplacian eigenmaps (Belkin and Niyogi, 2003). */
#include "engine/routines/spectral/laplacian.h"
#include "engine/core/footprint.h"

#include "engine/routines/algebra/narrow.h"
#include "engine/routines/neighbours/neighbour-graph.h"
#include "engine/routines/placers/manifold.h"
#include "engine/routines/spectral/axis-report.h"
#include "engine/routines/spectral/kernel-sample.h"

#include <math.h>

typedef struct {
  gsize count;
  KsEigen *eigen;
} State;

static KsNeighbourGraph *get_graph(KsFit *fit) {
  State *state = fit->state;
  /* As in scikit-learn, a row counts as one of its own neighbours. */
  state->count = (gsize)ks_fit_get_at_most(fit, "neighbors", (double)fit->data->rows - 1) - 1;
  return ks_fit_get_neighbour_graph_of(fit, state->count);
}

/* D^−½WD^−½, whose eigenvectors are D^½z with eigenvalues 1 − λ. */
static KsDense *sample_kernel(KsFit *fit, KsChosen chosen) {
  g_autoptr(KsNeighbourGraph) graph = get_graph(fit);
  if (!graph)
    return NULL;
  KsDense *out = ks_sample_entries(graph->weights, chosen);
  for (gsize i = 0; i < chosen.count; i++) {
    KsRow edges = ks_matrix_row(graph->weights, chosen.rows[i]);
    double degree = 0;
    for (gsize k = 0; k < edges.count; k++)
      degree += edges.values[k];
    ks_narrow_scale_column(out, i, 1 / sqrt(degree));
    ks_narrow_scale(&(KsDense){1, chosen.count, ks_dense_row(out, i)}, 1 / sqrt(degree));
  }
  return out;
}

static gboolean start(KsFit *fit) {
  State *state = fit->state;
  g_autoptr(KsNeighbourGraph) graph = get_graph(fit);
  if (!graph)
    return FALSE;
  state->eigen =
      ks_laplacian_get_lowest(fit->context, graph->weights, (KsLaplacianRequest){fit->dims, TRUE});
  if (!state->eigen)
    return FALSE;
  ks_narrow_set_columns(fit->coordinates, 0, state->eigen->vectors);
  fit->eigenvalues = ks_dense_new(1, fit->dims);
  ks_narrow_set_columns(fit->eigenvalues, 0, state->eigen->values);
  ks_fit_note_empty_axes(fit, state->eigen->vectors->columns);
  return TRUE;
}

static KsModel *make_model(KsFit *fit) {
  return ks_laplacian_model_new(fit, ((State *)fit->state)->count, fit->eigenvalues);
}

static void clear(gpointer state) {
  ks_shared_unref(((State *)state)->eigen);
}

const KsMethod ks_method_laplacian = {
    .name = "laplacian",
    .title = "Laplacian eigenmaps",
    .full_name = "Laplacian eigenmaps",
    .summary = "Finds the axes that vary most smoothly over the neighbour graph.",
    .objective = "minimise Σ Wᵢⱼ‖zᵢ − zⱼ‖² with ZᵀDZ = I",
    .eigenvalue_name = "Roughness",
    .kernel_summary = "The graph’s weights W, divided by the roots of both rows’ degrees. Its "
                      "leading eigenvectors after the first give the axes.",
    .family = KS_FAMILY_MANIFOLD,
    .ordered_axes = TRUE,
    .parameters = (const KsParameter *const[]){&ks_parameter_neighbors, &ks_parameter_metric,
                                               &ks_parameter_dims, NULL},
    .peak_bytes = ks_footprint_of_graph,
    .state_size = sizeof(State),
    .start = start,
    .make_model = make_model,
    .kernel = sample_kernel,
    .clear = clear,
};
