#include "engine/core/random.h"
#include "engine/core/simd.h"
#include "engine/routines/neighbours/neighbours-search.h"
#include "engine/routines/neighbours/neighbours.h"
#include "tests/support/problems.h"
#include "tests/support/spectral.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_neighbours(const void *a, const void *b) {
  const KsNeighbour *first = a, *second = b;
  if (first->squared_distance != second->squared_distance)
    return first->squared_distance < second->squared_distance ? -1 : 1;
  return (first->row > second->row) - (first->row < second->row);
}

/* Every training row in order of its distance in double precision, with the row itself last. */
static KsNeighbour *sort_all(const KsMatrix *rows, gsize row, const KsMatrix *train) {
  KsNeighbour *all = g_new(KsNeighbour, train->rows);
  for (guint32 j = 0; j < train->rows; j++) {
    double square = ks_row_squared_distance(ks_matrix_row(rows, row), ks_matrix_row(train, j));
    all[j] = (KsNeighbour){rows == train && j == row ? INFINITY : (float)square, j};
  }
  qsort(all, train->rows, sizeof *all, compare_neighbours);
  return all;
}

/* Checks some rows' order and distances, and returns their recall of the nearest ten. */
static double check(const KsNeighbours *found, const KsMatrix *rows, const KsMatrix *train,
                    gsize checked) {
  gsize hits = 0;
  for (gsize trial = 0; trial < checked; trial++) {
    gsize i = trial * (rows->rows - 1) / (checked - 1);
    g_autofree KsNeighbour *all = sort_all(rows, i, train);
    const KsNeighbour *nearest = ks_neighbours_of(found, i);
    for (gsize k = 0; k < found->count; k++) {
      double exact =
          ks_row_squared_distance(ks_matrix_row(rows, i), ks_matrix_row(train, nearest[k].row));
      g_assert_cmpfloat(fabs(nearest[k].squared_distance - exact), <=, 1e-3 * exact);
      g_assert_true(k == 0 || compare_neighbours(nearest + k - 1, nearest + k) < 0);
      g_assert_true(rows != train || nearest[k].row != i);
      hits += k < 10 && exact <= 1.001 * all[9].squared_distance;
    }
  }
  return (double)hits / (double)(10 * checked);
}

static gboolean use_level(gconstpointer level) {
  if (ks_simd_set_level((KsSimdLevel)GPOINTER_TO_INT(level)))
    return TRUE;
  g_test_skip("This processor lacks the instruction set");
  return FALSE;
}

/* Small whole numbers, whose distances are exact when sparse, and often tie. As with words, a few
 * columns are common and most are rare. */
static KsMatrix *new_counts(gsize rows, guint64 seed) {
  g_autoptr(KsMatrix) dense = ks_matrix_new(rows, 40);
  KsRandom random = ks_random_new(seed, "counts", 0);
  for (gsize i = 0; i < rows * dense->columns; i++)
    if (ks_random_below(&random, i % 40 < 5 ? 1 : 20) == 0)
      dense->values[i] = (float)ks_random_below(&random, 3);
  return ks_test_sparse_copy(dense);
}

static void test_exact(gconstpointer level) {
  if (!use_level(level))
    return;
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsMatrix) train = new_counts(8300, 0);
  g_autoptr(KsMatrix) test = new_counts(70, 1);
  const KsMatrix *parts[] = {train, test, test};
  const gsize counts[] = {25, 1, 9000};
  for (gsize trial = 0; trial < G_N_ELEMENTS(parts); trial++) {
    const KsMatrix *rows = parts[trial];
    g_autoptr(KsNeighbours) found = ks_neighbours_get(context, rows, train, 0, counts[trial]);
    g_assert_false(found->approximate);
    for (gsize i = 0; i < rows->rows; i += (rows->rows - 1) / 23) {
      g_autofree KsNeighbour *all = sort_all(rows, i, train);
      gsize size = found->count * sizeof *all;
      g_assert_cmpmem(ks_neighbours_of(found, i), size, all, size);
    }
  }
  g_autoptr(KsProblem) blobs = ks_test_blobs((KsBlobs){777, 0, 20, 3, 2, 1});
  g_autoptr(KsNeighbours) found = ks_neighbours_get(context, blobs->train, blobs->train, 0, 90);
  g_assert_cmpfloat(check(found, blobs->train, blobs->train, 777), ==, 1);
}

static KsNeighbours *search_cells(const KsMatrix *rows, const KsMatrix *train, gsize count) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsPoints) to = ks_points_get(context, train, train);
  g_autoptr(KsPoints) from = ks_points_get(context, rows, train);
  return ks_neighbours_search_cells(context, from, to, count, KS_CELL_RECALL);
}

static void test_cells(gconstpointer level) {
  if (!use_level(level))
    return;
  const KsBlobs shapes[] = {{4000, 500, 5, 1, 0, 1}, {4000, 500, 70, 12, 12, 2}};
  for (gsize trial = 0; trial < 2 * G_N_ELEMENTS(shapes); trial++) {
    g_autoptr(KsProblem) problem = ks_test_blobs(shapes[trial / 2]);
    KsMatrix *train = problem->train, *rows = trial % 2 ? problem->test : train;
    for (gsize i = 0; i < 200; i++)
      ks_matrix_read_row(train, 3000 + i, rows->values + i * rows->columns);
    g_autoptr(KsNeighbours) found = search_cells(rows, train, 20);
    g_assert_true(found->approximate);
    double recall = check(found, rows, train, 150);
    g_assert_cmpfloat(recall, >=, 0.95);
    g_assert_cmpfloat_with_epsilon(found->recall, recall, 0.025);
    for (gsize i = 0; i < 200; i++) {
      g_assert_cmpuint(ks_neighbours_of(found, i)->row, ==, 3000 + i);
      g_assert_cmpfloat(ks_neighbours_of(found, i)->squared_distance, ==, 0);
    }
    g_autoptr(KsNeighbours) again = search_cells(rows, train, 20);
    gsize size = rows->rows * 20 * sizeof(KsNeighbour);
    g_assert_cmpmem(found->entries, size, again->entries, size);
  }
}

/* Rows near a subspace suit sketches. Pure noise does not, and must fall back. */
static void test_sketches(gconstpointer level) {
  if (!use_level(level))
    return;
  for (gsize trial = 0; trial < 3; trial++) {
    gboolean is_noise = trial == 2;
    g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){3000, 300, 301, 1, 0, 1});
    KsMatrix *parts[] = {problem->train, problem->test};
    for (gsize part = 0; part < 2 && !is_noise; part++)
      for (gsize k = 0; k < parts[part]->rows * 301; k++)
        parts[part]->values[k] = 50 + parts[part]->values[k] * (k % 301 % 60 == 0 ? 20.0F : 0.3F);
    const KsMatrix *train = parts[0], *rows = parts[trial == 1];
    ks_matrix_read_row(train, 7, rows->values);
    g_autoptr(KsContext) context = ks_context_new(NULL);
    g_autoptr(KsPoints) to = ks_points_get(context, train, train);
    g_autoptr(KsPoints) from = ks_points_get(context, rows, train);
    g_autoptr(KsNeighbours) found = ks_neighbours_search_sketched(context, from, to, 15);
    g_assert_cmpint(found->approximate, ==, !is_noise);
    double recall = check(found, rows, train, 60);
    g_assert_cmpfloat(recall, >=, 0.96);
    g_assert_cmpfloat_with_epsilon(found->recall, recall, 0.025);
    g_assert_cmpuint(found->entries->row, ==, 7);
    g_assert_cmpfloat(found->entries->squared_distance, ==, 0);
  }
}

static void test_noise(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){2000, 0, 100, 1, 0, 1});
  g_autoptr(KsNeighbours) found = search_cells(problem->train, problem->train, 10);
  g_assert_false(found->approximate);
  g_assert_cmpfloat(check(found, problem->train, problem->train, 50), ==, 1);
}

static void test_repeated_rows(void) {
  static const gsize kinds[] = {1, 2, 40, 700};
  for (gsize trial = 0; trial < G_N_ELEMENTS(kinds); trial++) {
    g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){1500, 0, 14, 10, 8, 1});
    KsMatrix *train = problem->train;
    for (gsize i = kinds[trial]; i < train->rows; i++)
      ks_matrix_read_row(train, i % kinds[trial], train->values + i * train->columns);
    g_autoptr(KsNeighbours) found = search_cells(train, train, 60);
    g_assert_cmpfloat(check(found, train, train, 50), >=, 0.95);
    for (gsize i = 0; i < train->rows; i++)
      g_assert_cmpfloat(ks_neighbours_of(found, i)->squared_distance, ==, 0);
  }
}

static void test_large(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){23000, 100, 4, 1, 0, 1});
  g_autoptr(KsNeighbours) found = ks_neighbours_get_at_least(context, problem->train, 0, 10);
  g_assert_true(found->approximate);
  g_assert_cmpuint(found->count, ==, 15);
  g_assert_cmpfloat(check(found, problem->train, problem->train, 40), >=, 0.95);
  g_autoptr(KsNeighbours) few = ks_neighbours_get(context, problem->test, problem->train, 0, 10);
  g_assert_false(few->approximate);

  KsSpec spec = ks_test_spec("umap");
  g_autoptr(KsFit) fit = ks_fit_start(context, problem, &spec, NULL);
  g_assert_cmpuint(fit->notes->len, ==, 1);
  g_assert_true(g_str_has_prefix(fit->notes->pdata[0], "Neighbours are approximate"));

  /* The squared distance is twice a χ² of four degrees, whose median is 3.3567. */
  double median;
  g_assert_true(ks_median_distance(context, problem->train, 0, &median));
  g_assert_cmpfloat_with_epsilon(median, sqrt(2 * 3.3567), 0.04);
}

/* Large data is centred only if it lies far from the origin, and is measured well either way. */
static void test_offsets(void) {
  g_autoptr(KsProblem) problem = ks_test_blobs((KsBlobs){1100, 10, 4000, 1, 0, 1});
  KsMatrix *parts[] = {problem->train, problem->test};
  for (int offset = 2; offset < 1000; offset *= 200) {
    g_autoptr(KsContext) context = ks_context_new(NULL);
    for (gsize part = 0; part < G_N_ELEMENTS(parts); part++)
      for (gsize i = 0; i < parts[part]->rows * parts[part]->columns; i++)
        parts[part]->values[i] += (float)offset;
    g_autoptr(KsNeighbours) found = ks_neighbours_get(context, parts[1], parts[0], 0, 10);
    g_assert_cmpfloat(check(found, parts[1], parts[0], 10), ==, 1);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/neighbour-search/noise", test_noise);
  g_test_add_func("/neighbour-search/repeated-rows", test_repeated_rows);
  g_test_add_func("/neighbour-search/large", test_large);
  g_test_add_func("/neighbour-search/offsets", test_offsets);
  for (KsSimdLevel level = KS_SIMD_PORTABLE; level <= KS_SIMD_AVX512; level++) {
    g_autofree char *exact =
        g_strconcat("/neighbour-search/exact/", ks_simd_level_name(level), NULL);
    g_autofree char *cells =
        g_strconcat("/neighbour-search/cells/", ks_simd_level_name(level), NULL);
    g_autofree char *sketches =
        g_strconcat("/neighbour-search/sketches/", ks_simd_level_name(level), NULL);
    g_test_add_data_func(sketches, GINT_TO_POINTER(level), test_sketches);
    g_test_add_data_func(exact, GINT_TO_POINTER(level), test_exact);
    g_test_add_data_func(cells, GINT_TO_POINTER(level), test_cells);
  }
  return g_test_run();
}
