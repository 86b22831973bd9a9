/* Leiden, rank sums, spreading and suspect labels. */
#include "engine/core/random.h"
#include "engine/groups/clusters.h"
#include "engine/groups/leiden.h"
#include "engine/groups/rank-sum.h"
#include "engine/groups/suspects.h"
#include "tests/support/named-data.h"
#include "tests/support/problems.h"

#include <math.h>

static double count_pairs(double count) {
  return count * (count - 1) / 2;
}

static double find_adjusted_rand(const KsLabels *a, const KsLabels *b) {
  g_autoptr(KsDense) table = ks_dense_new(a->class_count + 1, b->class_count + 1);
  for (gsize i = 0; i < a->count; i++) {
    ks_dense_row(table, a->classes[i])[b->classes[i]]++;
    ks_dense_row(table, a->classes[i])[b->class_count]++;
    ks_dense_row(table, a->class_count)[b->classes[i]]++;
  }
  double sums[3] = {0}; /* Over the cells, and then over each margin. */
  for (gsize i = 0; i < table->rows; i++)
    for (gsize k = 0; k < table->columns; k++)
      sums[i == a->class_count ? 2 : k == b->class_count] += count_pairs(ks_dense_row(table, i)[k]);
  double expected = sums[1] * sums[2] / count_pairs((double)a->count);
  return (sums[0] - expected) / ((sums[1] + sums[2]) / 2 - expected);
}

/* A ring of 30 cliques of 5, in which modularity is known to prefer pairs of cliques (Fortunato and
 * Barthélemy, 2007) until the resolution passes 30/22. */
static void test_ring_of_cliques(void) {
  enum { SIZE = 5, NODES = 150 };
  g_autoptr(KsMatrix) graph = ks_matrix_new_sparse(NODES, NODES, NODES * SIZE);
  for (gsize i = 0, filled = 0; i < NODES; i++) {
    for (gsize k = 0; k < NODES; k++)
      if (i != k && (i / SIZE == k / SIZE || (i + 1) % NODES == k || (k + 1) % NODES == i)) {
        graph->indices[filled] = (guint32)k;
        graph->values[filled++] = 1;
      }
    graph->starts[i + 1] = filled;
  }
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsLabels) fine = ks_leiden(context, graph, 1.4, 0),
                      coarse = ks_leiden(context, graph, 1, 0);
  g_assert_cmpuint(fine->class_count, ==, 30);
  g_assert_cmpuint(coarse->class_count, >=, 15);
  g_assert_cmpuint(coarse->class_count, <=, 19);
  for (gsize i = 0; i < NODES; i++) {
    g_assert_cmpint(fine->classes[i], ==, fine->classes[i / SIZE * SIZE]);
    g_assert_cmpint(coarse->classes[i], ==, coarse->classes[i / SIZE * SIZE]);
  }
}

static void test_clusters_find_classes(gconstpointer name) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare_named(name, 0.2);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsLabels) clusters =
      prepared ? ks_clusters_find(context, prepared->problem, ks_parameter_resolution.initial)
               : NULL;
  if (prepared)
    g_assert_cmpfloat(find_adjusted_rand(clusters, prepared->problem->labels), >=, 0.78);
}

/* Against the count of all pairs, with ties, zeros and both signs, on either side of the sort's
 * switch. */
static void test_rank_sums(void) {
  KsRandom random = ks_random_new(0, "values", 0);
  for (gsize rows = 40; rows <= 1000; rows *= 25) {
    g_autofree float *values = g_new(float, rows);
    g_autofree guint64 *entries = g_new(guint64, 2 * rows);
    gsize sizes[3] = {0}, count = 0;
    for (gsize i = 0; i < rows; i++) {
      values[i] = roundf(3 * (float)ks_random_normal(&random) + (float)(i % 3)) / 7;
      sizes[i % 3]++;
      if (values[i] != 0)
        entries[count++] = ks_rank_entry(values[i], i % 3);
    }
    KsRankSum sums[3];
    ks_rank_sums(entries, entries + rows, count, sizes, 3, sums);
    for (gsize group = 0; group < 3; group++) {
      double wins = 0;
      for (gsize i = group; i < rows; i += 3)
        for (gsize k = 0; k < rows; k++)
          wins += k % 3 == group ? 0 : (values[i] > values[k]) + 0.5 * (values[i] == values[k]);
      g_assert_cmpfloat_with_epsilon(sums[group].auc,
                                     wins / (double)(sizes[group] * (rows - sizes[group])), 1e-12);
    }
  }
}

static void test_spreading(void) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare_named("digits", 0);
  const KsLabels *truth = prepared->problem->labels;
  g_autoptr(KsLabels) seeds = ks_labels_select(truth, NULL, truth->count);
  for (gsize point = 0; point < truth->count; point++)
    if (point % 9)
      ks_labels_hide(seeds, point);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autofree float *confidences = g_new(float, truth->count);
  g_autoptr(KsLabels) spread = ks_classes_spread(context, prepared->problem, seeds, confidences);
  double counts[2] = {0}, right[2] = {0};
  for (gsize point = 0; point < truth->count; point++) {
    counts[confidences[point] >= 0.6]++;
    right[confidences[point] >= 0.6] += spread->classes[point] == truth->classes[point];
  }
  g_assert_cmpfloat(counts[1], >, 0.8 * (double)truth->count);
  g_assert_cmpfloat(right[1] / counts[1], >, 0.97);
  g_assert_cmpfloat(right[0] / counts[0], <, right[1] / counts[1] - 0.03);
}

static void test_suspects(gconstpointer name) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare_named(name, 0);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  for (guint64 seed = 0; prepared && seed < 5; seed++) {
    const KsLabels *truth = prepared->problem->labels;
    g_autoptr(KsLabels) labels = ks_labels_select(truth, NULL, truth->count);
    KsRandom random = ks_random_new(seed, "mistakes", 0);
    gsize planted = truth->count / 50, found = 0, mended = 0;
    g_autofree guint32 *rows = ks_random_sample(&random, truth->count, planted);
    for (gsize i = 0; i < planted; i++)
      labels->classes[rows[i]] =
          (truth->classes[rows[i]] + 1 + (gint32)ks_random_below(&random, 9)) % 10;
    g_autoptr(KsProblem) problem = ks_problem_relabel(prepared->problem, labels);
    g_autoptr(KsSuspects) suspects = ks_suspects_find(context, problem);
    for (const KsSuspect *each = suspects->entries; each < suspects->entries + planted; each++) {
      found += labels->classes[each->point] != truth->classes[each->point];
      mended += each->suggested == truth->classes[each->point];
    }
    g_test_message("%zu of %zu found, %zu mended", found, planted, mended);
    g_assert_cmpfloat((double)found, >=, 0.65 * (double)planted);
    g_assert_cmpfloat((double)mended, >=, 0.8 * (double)found);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/groups/ring-of-cliques", test_ring_of_cliques);
  g_test_add_data_func("/groups/clusters/digits", "digits", test_clusters_find_classes);
  g_test_add_data_func("/groups/clusters/usps", "usps-9298", test_clusters_find_classes);

  g_test_add_func("/groups/rank-sums", test_rank_sums);
  g_test_add_func("/groups/spreading", test_spreading);
  g_test_add_data_func("/groups/suspects/digits", "digits", test_suspects);
  g_test_add_data_func("/groups/suspects/usps", "usps-2007", test_suspects);
  return g_test_run();
}
