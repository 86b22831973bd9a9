/* Isomap, Laplacian eigenmaps, LLE and the graph that they share. */
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/neighbours/geodesics.h"
#include "engine/routines/neighbours/neighbour-graph.h"
#include "engine/routines/spectral/laplacian.h"
#include "engine/scores/neighbour-error.h"
#include "engine/scores/rank-correlation.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <math.h>
#include <string.h>

#define TRAINING 150
#define SHOWN 4

/* From scikit-learn 1.9.1's Isomap, SpectralEmbedding and LocallyLinearEmbedding (dense solver),
 * with n_neighbors = neighbors and reg = ridge, on make_rows(0, 150), at unit length for cosine:
 * the first four rows of fit_transform, then transform of make_rows(150, 4) where there is one. */
typedef struct {
  const char *spec;
  gsize rows;
  double values[2 * 2 * SHOWN];
} Reference;

static const Reference references[] = {
    {"isomap",
     8,
     {2.67351, 3.0486, -0.0910195, 4.55579, -8.37858, 0.924041, -0.166554, -4.46045, 4.10862,
      1.39638, 7.13575, -2.55939, -0.0242381, -4.48281, -1.92177, -3.92258}},
    {"isomap:neighbors=6,metric=cosine",
     8,
     {-0.0596769, -0.00831315, -0.880698, 0.0420468, -3.02401, 0.173295, 2.75347, 1.06756, 0.443941,
      -0.0391257, 1.4823, -0.504449, 2.71834, 1.03973, 3.20531, 1.42518}},
    {"laplacian",
     4,
     {-0.0144065, -0.0183925, 0.00329311, -0.0222797, 0.0361891, -0.0117234, -0.00266997,
      0.0615557}},
    {"laplacian:neighbors=6,metric=cosine",
     4,
     {-0.00382941, -0.0145305, 0.00927439, -0.0141115, 0.050966, 0.00676668, -0.0340205,
      -0.0510225}},
    {"lle",
     8,
     {0.0336062, 0.112228, 0.00354073, 0.119696, -0.104181, -0.0413032, 0.000231188, 0.0385473,
      0.05206, 0.0725092, 0.100761, 0.034316, 0.00251676, 0.0409383, -0.0274755, 0.00945352}},
    {"lle:neighbors=6,ridge=0.01,metric=cosine",
     8,
     {-0.0052658, -0.0350906, 0.0291069, -0.0229821, 0.111191, 0.00651873, -0.074071, 0.129084,
      -0.0258621, -0.0423094, -0.0756526, -0.0514669, -0.0740646, 0.125666, -0.0741515, 0.172137}},
};

static KsMatrix *make_rows(gsize first, gsize count, gboolean sparse) {
  g_autoptr(KsMatrix) rows = ks_matrix_new(count, 4);
  for (gsize row = 0; row < count; row++)
    for (int j = 0; j < 4; j++) {
      double i = (double)(first + row);
      rows->values[row * 4 + j] = (float)((4 - j) * sin(i * i * (j + 1) * 0.37 + j));
    }
  return sparse ? ks_test_sparse_copy(rows) : g_steal_pointer(&rows);
}

static void assert_agrees(const KsProblem *problem, const Reference *reference) {
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, reference->spec);
  g_autoptr(KsDense) actual = ks_dense_new(reference->rows, 2);
  g_autoptr(KsDense) expected = ks_dense_new(reference->rows, 2);
  for (gsize i = 0; i < 2 * reference->rows; i++) {
    actual->values[i] =
        embedding->coordinates->values[i / 2 < SHOWN ? i : i + (gsize)2 * (TRAINING - SHOWN)];
    expected->values[i] = reference->values[i];
  }
  for (gsize axis = 0; axis < 2; axis++)
    ks_narrow_scale_column(actual, axis,
                           copysign(1, actual->values[axis] * expected->values[axis]));
  g_test_message("%s", reference->spec);
  g_assert_cmpfloat(ks_test_difference(actual, expected), <, 1e-4);
}

static void test_references(void) {
  for (int sparse = 0; sparse < 2; sparse++) {
    g_autoptr(KsMatrix) train = make_rows(0, TRAINING, sparse);
    g_autoptr(KsMatrix) test = make_rows(TRAINING, SHOWN, sparse);
    g_autoptr(KsProblem) problem = ks_problem_new(train, test, NULL, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(references); i++)
      assert_agrees(problem, &references[i]);
  }
}

static void test_unrolls(gconstpointer spec) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare_named("swiss-roll", 0.1);
  g_autoptr(KsEmbedding) embedding = ks_test_fit(prepared->problem, spec);
  gsize count = embedding->coordinates->rows;
  g_autofree float *along = g_new(float, count), *positions = g_new(float, count);
  g_autoptr(KsDense) axis = ks_narrow_columns(embedding->coordinates, 0, 1);
  double length = sqrt(ks_narrow_column_square(axis, 0));
  for (gsize i = 0; i < count; i++) {
    along[i] = (float)(1 + axis->values[i] / length);
    positions[i] = (float)prepared->problem->labels->numbers[i];
  }
  g_autoptr(KsContext) context = ks_context_new(NULL);
  double correlation;
  g_assert_true(ks_rank_correlation(context, along, positions, count, &correlation));
  g_test_message("rank correlation %.4f", correlation);
  g_assert_cmpfloat(fabs(correlation), >, 0.98);
}

static void test_digits(void) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare_named("usps-2007", 0);
  if (!prepared)
    return;
  g_autoptr(KsEmbedding) embedding = ks_test_fit(prepared->problem, "laplacian");
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsErrors errors;
  g_assert_true(ks_score_errors(context, prepared->problem, embedding->coordinates, &errors));
  g_assert_cmpfloat(errors.training, <=, 0.36);
}

/* Runs of five rows on a line, with uneven gaps: only the shortest links keep every distance. */
static void test_pieces(void) {
  g_autoptr(KsMatrix) line = ks_matrix_new(200, 1);
  for (gsize i = 1; i < line->rows; i++)
    line->values[i] = line->values[i - 1] + (float)(i % 5 ? 1 : 10 + i * i % 23);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsNeighbourGraph) graph = ks_neighbour_graph_get(context, line, KS_METRIC_EUCLIDEAN, 3);
  g_assert_cmpuint(graph->pieces, ==, 40);
  g_autoptr(KsMatrix) paths = ks_geodesics_get(context, graph->lengths);
  for (gsize i = 0; i < line->rows; i++)
    for (gsize j = 0; j < line->rows; j++)
      g_assert_cmpfloat_with_epsilon(ks_matrix_row(paths, i).values[j],
                                     fabsf(line->values[i] - line->values[j]), 0.1);

  g_autoptr(KsProblem) problem = ks_problem_new(line, NULL, NULL, 0);
  g_autoptr(KsEmbedding) embedding = ks_test_fit(problem, "isomap:neighbors=3");
  g_assert_nonnull(strstr(embedding->notes[0], "40 pieces"));
  g_assert_cmpstr(embedding->axis_names[1], ==, "Empty");
}

/* A ring's Laplacian has the eigenvalues 2 − 2cos(2πk/n), each twice, and its degrees are 2. */
static void test_ring(void) {
  const guint32 rows = 2000;
  g_autoptr(KsMatrix) ring = ks_matrix_new_sparse(rows, rows, 2 * (gsize)rows);
  for (guint32 i = 0; i < rows; i++) {
    guint32 before = (i + rows - 1) % rows, after = (i + 1) % rows;
    gsize at = ring->starts[i];
    ring->indices[at] = MIN(before, after);
    ring->indices[at + 1] = MAX(before, after);
    ring->values[at] = ring->values[at + 1] = 1;
    ring->starts[i + 1] = at + 2;
  }
  g_autoptr(KsContext) context = ks_context_new(NULL);
  for (int normalised = 0; normalised < 2; normalised++) {
    g_autoptr(KsEigen) eigen =
        ks_laplacian_get_lowest(context, ring, (KsLaplacianRequest){4, normalised});
    for (int k = 0; k < 4; k++) {
      double expected = (2 - 2 * cos(2 * G_PI * (k < 2 ? 1 : 2) / rows)) / (1 + normalised);
      g_assert_cmpfloat_with_epsilon(eigen->values->values[k] / expected, 1, 1e-6);
      g_assert_cmpfloat_with_epsilon(ks_narrow_column_square(eigen->vectors, k),
                                     1.0 / (1 + normalised), 1e-9);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/manifold/references", test_references);
  g_test_add_data_func("/manifold/unrolls/isomap", "isomap", test_unrolls);
  g_test_add_data_func("/manifold/unrolls/lle", "lle", test_unrolls);
  g_test_add_func("/manifold/digits", test_digits);
  g_test_add_func("/manifold/pieces", test_pieces);
  g_test_add_func("/manifold/ring", test_ring);
  return g_test_run();
}
