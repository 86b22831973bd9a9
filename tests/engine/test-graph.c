#include "engine/core/random.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/layouts/dependence.h"
#include "tests/support/gradients.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <math.h>

static int compare_ends(gconstpointer a, gconstpointer b, gpointer unused) {
  guint32 first = ((const KsEdge *)a)->to, second = ((const KsEdge *)b)->to;
  return (first > second) - (first < second);
}

static int compare_weights(gconstpointer a, gconstpointer b, gpointer unused) {
  float first = ((const KsEdge *)a)->weight, second = ((const KsEdge *)b)->weight;
  return (first < second) - (first > second);
}

static void test_sorts(void) {
  KsRandom random = ks_random_new(0, "edges", 0);
  for (gsize count = 1; count < 300; count += 5) {
    g_autofree KsEdge *edges = g_new(KsEdge, count);
    for (gsize k = 0; k < count; k++)
      edges[k] = (KsEdge){ks_random_below(&random, count % 2 ? 50 : G_MAXUINT32),
                          powf((float)ks_random_below(&random, 100) / 30, 9)};
    gsize size = count * sizeof *edges;
    g_autofree KsEdge *expected = g_memdup2(edges, size);
    ks_edges_sort_by_end(edges, count);
    g_qsort_with_data(expected, (int)count, sizeof *edges, compare_ends, NULL);
    g_assert_cmpmem(edges, size, expected, size);
    ks_edges_sort_by_weight(edges, count);
    g_qsort_with_data(expected, (int)count, sizeof *edges, compare_weights, NULL);
    g_assert_cmpmem(edges, size, expected, size);
  }
}

static KsMatrix *make_walk(KsContext *context, gsize rows, KsWalk walk) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){rows, 0, 10, 3, 2, 2});
  return ks_walk_get(context, problem->train, walk);
}

static void test_multiply(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsMatrix) graph = make_walk(context, 1100, (KsWalk){0, 4, 0.5, FALSE, NULL});
  g_autoptr(KsDense) dense = ks_test_to_dense(graph);
  for (gsize width = 1; width <= 5; width++) {
    g_autoptr(KsDense) by = ks_test_normal(graph->rows, width, 1, width);
    g_autoptr(KsDense) expected = ks_narrow_product(dense, by);
    g_autoptr(KsDense) actual = ks_graph_multiply(context, graph, by);
    for (gsize k = 0; k < graph->rows * width; k++)
      g_assert_cmpfloat_with_epsilon(actual->values[k], expected->values[k], 1e-12);
  }
}

static void test_ordered_walk(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){300, 0, 10, 3, 2, 2});
  g_autoptr(KsDense) layout = ks_test_normal(300, 2, 1, 1), back = ks_dense_new(300, 2);
  g_autoptr(KsRowOrder) order = ks_row_order_new(layout);
  g_autoptr(KsDense) ordered = ks_row_order_apply(order, layout);
  double path = 0;
  for (gsize k = 2; k < 600; k++)
    path += fabs(ordered->values[k] - ordered->values[k - 2]);
  /* In a random order it would be about 675. */
  g_assert_cmpfloat(path, <, 170);

  g_autoptr(KsMatrix) own = ks_walk_get(context, problem->train, (KsWalk){0, 4, 0.5, FALSE, NULL});
  g_autoptr(KsMatrix) walk =
      ks_walk_get(context, problem->train, (KsWalk){0, 4, 0.5, FALSE, order});
  g_autoptr(KsDense) expected = ks_graph_multiply(context, own, layout);
  g_autoptr(KsDense) stepped = ks_graph_multiply(context, walk, ordered);
  ks_row_order_undo(order, stepped, back);
  for (gsize k = 0; k < 600; k++)
    g_assert_cmpfloat_with_epsilon(back->values[k], expected->values[k], 1e-12);
}

static void test_gram_drops_only_faint_paths(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsWalk walk = {0, 10, 0.65, FALSE, NULL};
  KsFaint faint = ks_walk_get_faint(walk, TRUE);
  faint.sampled = 0;
  g_autoptr(KsMatrix) graph = make_walk(context, 120, walk);
  g_autoptr(KsMatrix) gram = ks_graph_gram(context, graph, faint);
  g_autoptr(KsDense) steps = ks_test_to_dense(graph);
  g_autoptr(KsDense) actual = ks_test_to_dense(gram);
  for (gsize i = 0; i < graph->rows; i++)
    for (gsize j = 0; j < graph->rows; j++) {
      double sum = 0;
      for (gsize k = 0; k < graph->rows; k++) {
        double path = ks_dense_row(steps, i)[k] * ks_dense_row(steps, j)[k];
        sum += path < faint.path ? 0 : path;
      }
      g_assert_cmpfloat_with_epsilon(ks_dense_row(actual, i)[j], sum, 1e-7);
      g_assert_cmpfloat(ks_dense_row(actual, i)[j], ==, ks_dense_row(actual, j)[i]);
    }
}

/* The weight between different rows. */
static double sum_ties(const KsMatrix *gram) {
  double sum = 0;
  for (gsize i = 0; i < gram->rows; i++)
    for (gsize entry = gram->starts[i]; entry < gram->starts[i + 1]; entry++)
      sum += gram->indices[entry] == i ? 0 : gram->values[entry];
  return sum;
}

static void test_pruning_keeps_most_weight(void) {
  static const struct {
    KsWalk walk;
    double kept;
  } cases[] = {{{0, 5, 0.65, FALSE, NULL}, 0.85},
               {{0, 20, 0.65, FALSE, NULL}, 0.75},
               {{0, 20, 0, FALSE, NULL}, 0.98}};
  g_autoptr(KsContext) context = ks_context_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    KsWalk walk = cases[i].walk;
    g_autoptr(KsMatrix) graph = make_walk(context, 600, walk);
    g_autoptr(KsMatrix) exact = ks_graph_gram(context, graph, (KsFaint){0});
    g_autoptr(KsMatrix) pruned = ks_graph_gram(context, graph, ks_walk_get_faint(walk, TRUE));
    g_test_message("Kept %.3f of the weight", sum_ties(pruned) / sum_ties(exact));
    g_assert_cmpfloat(sum_ties(pruned), >, cases[i].kept * sum_ties(exact));
    if (walk.laziness > 0)
      g_assert_cmpuint(ks_matrix_size(pruned), <, ks_matrix_size(exact) / 2);
  }
}

static void test_sampling_keeps_weight_and_symmetry(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsWalk walk = {0, 20, 0.8, FALSE, NULL};
  g_autoptr(KsMatrix) graph = make_walk(context, 600, walk);
  KsFaint faint = ks_walk_get_faint(walk, TRUE);
  g_autoptr(KsMatrix) sampled = ks_graph_gram(context, graph, faint);
  faint.sampled = 0;
  g_autoptr(KsMatrix) whole = ks_graph_gram(context, graph, faint);
  g_assert_cmpfloat_with_epsilon(sum_ties(sampled) / sum_ties(whole), 1, 0.02);
  g_assert_cmpuint(ks_matrix_size(sampled), <, ks_matrix_size(whole) / 2);
  for (gsize i = 0; i < sampled->rows; i++)
    for (gsize k = sampled->starts[i]; k < sampled->starts[i + 1]; k++)
      g_assert_cmpfloat(sampled->values[k], ==,
                        ks_row_get(ks_matrix_row(sampled, sampled->indices[k]), i));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/graph/sorts", test_sorts);
  g_test_add_func("/graph/multiply", test_multiply);
  g_test_add_func("/graph/ordered-walk", test_ordered_walk);
  g_test_add_func("/graph/faint-paths", test_gram_drops_only_faint_paths);
  g_test_add_func("/graph/pruned-weight", test_pruning_keeps_most_weight);
  g_test_add_func("/graph/sampled", test_sampling_keeps_weight_and_symmetry);
  return g_test_run();
}
