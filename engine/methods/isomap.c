/* Isomap (Tenenbaum, de Silva and Langford, 2000): kernel PCA on −½G², for geodesics G. */
#include "engine/core/footprint.h"
#include "engine/core/parallel.h"
#include "engine/routines/algebra/eigen.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/neighbours/geodesics.h"
#include "engine/routines/neighbours/neighbour-graph.h"
#include "engine/routines/placers/manifold.h"
#include "engine/routines/spectral/axis-report.h"
#include "engine/routines/spectral/kernel-sample.h"

#include <cblas.h>
#include <math.h>

#define GRAIN 16
#define TOLERANCE 1e-6
#define PREVIEW_TOLERANCE 1e-2
/* Of the kernel's trace: the geodesics are in single precision. */
#define NOISE 1e-6

typedef struct {
  KsNeighbourGraph *graph;
  KsMatrix *geodesics;
  KsDense *weights, *centre; /* A row's coordinates are −½g²·weights − centre. */
} State;

/* Writes −½G²V for `count` rows of geodesics. */
static void apply_kernel(const float *paths, gsize count, const KsDense *vectors, double *out) {
  g_autofree double *squares = g_new(double, count * vectors->rows);
  for (gsize i = 0; i < count * vectors->rows; i++)
    squares[i] = (double)paths[i] * paths[i];
  int rows = (int)vectors->rows, width = (int)vectors->columns;
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)count, width, rows, -0.5, squares,
              rows, vectors->values, width, 0, out, width);
}

typedef struct {
  const KsMatrix *geodesics;
  const KsDense *vectors;
  KsDense *out;
} Product;

static void multiply_rows(gsize begin, gsize end, gpointer data) {
  const Product *product = data;
  apply_kernel(ks_matrix_row(product->geodesics, begin).values, end - begin, product->vectors,
               ks_dense_row(product->out, begin));
}

static KsDense *multiply(KsContext *context, const KsMatrix *geodesics, const KsDense *vectors) {
  g_autoptr(KsDense) out = ks_dense_new(vectors->rows, vectors->columns);
  return ks_parallel_for(context, out->rows, GRAIN, multiply_rows,
                         &(Product){geodesics, vectors, out})
             ? g_steal_pointer(&out)
             : NULL;
}

static KsDense *multiply_centred(KsContext *context, gconstpointer data, const KsDense *vectors) {
  g_autoptr(KsDense) centred = ks_dense_copy(vectors);
  ks_narrow_centre(centred);
  KsDense *product = multiply(context, data, centred);
  if (product)
    ks_narrow_centre(product);
  return product;
}

/* Sets the weights, and counts in `found` the axes with positive eigenvalues. */
static gboolean find_weights(KsFit *fit, gsize *found) {
  State *state = fit->state;
  gsize rows = fit->data->rows;
  /* One row's squared paths sum to the trace, within a small factor. */
  double noise = NOISE * ks_row_squared_norm(ks_matrix_row(state->geodesics, 0));
  g_autoptr(KsEigen) eigen = ks_eigen_leading(
      fit->context, &(KsOperator){rows, multiply_centred, state->geodesics, noise},
      (KsEigenRequest){fit->dims, fit->warm ? PREVIEW_TOLERANCE : TOLERANCE, fit->warm});
  if (!eigen)
    return FALSE;
  const double *values = eigen->values->values;
  state->weights = ks_dense_new(rows, fit->dims);
  ks_narrow_set_columns(state->weights, 0, eigen->vectors);
  for (gsize axis = 0; axis < eigen->values->columns; axis++) {
    *found += values[axis] > noise;
    ks_narrow_scale_column(state->weights, axis, values[axis] > noise ? 1 / sqrt(values[axis]) : 0);
  }
  ks_narrow_centre(state->weights);
  return TRUE;
}

/* −½HG²H. */
static KsDense *sample_kernel(KsFit *fit, KsChosen chosen) {
  g_autoptr(KsNeighbourGraph) graph = ks_fit_get_neighbour_graph(fit);
  g_autoptr(KsMatrix) geodesics = graph ? ks_geodesics_get(fit->context, graph->lengths) : NULL;
  g_autoptr(KsDense) shares = ks_dense_new(fit->data->rows, 1);
  for (gsize i = 0; i < shares->rows; i++)
    shares->values[i] = 1 / (double)shares->rows;
  g_autoptr(KsDense) means = geodesics ? multiply(fit->context, geodesics, shares) : NULL;
  if (!means)
    return NULL;
  g_autoptr(KsDense) overall = ks_narrow_means(means);
  KsDense *out = ks_sample_entries(geodesics, chosen);
  for (gsize i = 0; i < chosen.count; i++)
    for (gsize j = 0; j < chosen.count; j++) {
      double *value = &ks_dense_row(out, i)[j];
      *value = -*value * *value / 2 - means->values[chosen.rows[i]] -
               means->values[chosen.rows[j]] + overall->values[0];
    }
  return out;
}

static gboolean start(KsFit *fit) {
  State *state = fit->state;
  g_autoptr(KsNeighbourGraph) graph = ks_fit_get_neighbour_graph(fit);
  state->geodesics = graph ? ks_geodesics_get(fit->context, graph->lengths) : NULL;
  gsize found = 0;
  if (!state->geodesics || !find_weights(fit, &found))
    return FALSE;
  g_autoptr(KsDense) scores = multiply(fit->context, state->geodesics, state->weights);
  if (!scores)
    return FALSE;
  state->graph = ks_shared_ref(graph);
  state->centre = ks_narrow_means(scores);
  ks_narrow_subtract(scores, state->centre);
  ks_narrow_set_columns(fit->coordinates, 0, scores);
  ks_fit_measure_axes(fit, (KsSupervision){0});
  ks_fit_note_empty_axes(fit, found);
  return TRUE;
}

static KsModel *make_model(KsFit *fit) {
  const State *state = fit->state;
  return ks_geodesic_model_new(fit, state->graph->count, state->graph->lengths, state->weights,
                               state->centre);
}

static void clear(gpointer data) {
  State *state = data;
  ks_shared_unref(state->graph);
  ks_shared_unref(state->geodesics);
  ks_shared_unref(state->weights);
  ks_shared_unref(state->centre);
}

static gsize row_limit(const KsSpec *spec) {
  return KS_GEODESIC_ROW_LIMIT;
}

static double peak_bytes(const KsSpec *spec, const KsShape *shape) {
  return ks_footprint_of_graph(spec, shape) + ks_footprint_of_squares(shape, 0.5);
}

const KsMethod ks_method_isomap = {
    .name = "isomap",
    .title = "Isomap",
    .full_name = "Isometric feature mapping",
    .summary =
        "Keeps the distances measured along the neighbour graph, which unrolls a bent sheet.",
    .objective = "minimise ‖ZZᵀ + ½HG²H‖² for shortest paths G",
    .eigenvalue_name = "Variance",
    .kernel_summary = "−½HG²H, from the shortest paths G. Its leading eigenvectors are the axes.",
    .family = KS_FAMILY_MANIFOLD,
    .ordered_axes = TRUE,
    .parameters = (const KsParameter *const[]){&ks_parameter_neighbors, &ks_parameter_metric,
                                               &ks_parameter_dims, NULL},
    .row_limit = row_limit,
    .peak_bytes = peak_bytes,
    .state_size = sizeof(State),
    .start = start,
    .make_model = make_model,
    .kernel = sample_kernel,
    .clear = clear,
};
