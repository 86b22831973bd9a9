#include "engine/core/random.h"
#include "engine/core/sort.h"
#include "engine/routines/algebra/eigen.h"
#include "engine/routines/algebra/moments.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/products.h"
#include "engine/routines/neighbours/distances.h"
#include "tests/support/spectral.h"

#include <math.h>

static KsDense *random_dense(gsize rows, gsize columns) {
  KsRandom random = ks_random_new(0, "dense", rows);
  KsDense *dense = ks_dense_new(rows, columns);
  for (gsize i = 0; i < rows * columns; i++)
    dense->values[i] = ks_random_normal(&random);
  return dense;
}

/* Half of the values are zero, one column is far from zero, and rows repeat after 280. */
static KsMatrix *awkward_matrix(gsize rows, gsize columns, gboolean sparse) {
  g_autoptr(KsDense) values = random_dense(280, columns);
  g_autoptr(KsMatrix) matrix = ks_matrix_new(rows, columns);
  for (gsize i = 0; i < rows * columns; i++)
    matrix->values[i] =
        (float)MAX(values->values[i % (280 * columns)], 0) + (i % columns ? 0 : 1e3F);
  return sparse ? ks_test_sparse_copy(matrix) : g_steal_pointer(&matrix);
}

static void test_products(gconstpointer sparse) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsMatrix) data = awkward_matrix(3000, 200, GPOINTER_TO_INT(sparse));
  g_autoptr(KsDense) centred = ks_test_to_dense(data);
  ks_narrow_centre(centred);
  g_autoptr(KsDense) mean = ks_column_means(context, data);
  g_autoptr(KsDense) right = random_dense(200, 3);
  g_autoptr(KsDense) left = random_dense(3000, 3);
  g_autoptr(KsDense) product = ks_multiply(context, data, mean, right);
  g_autoptr(KsDense) expected = ks_narrow_product(centred, right);
  g_assert_cmpfloat(ks_test_difference(product, expected), <, 1e-9);
  g_autoptr(KsDense) transposed = ks_multiply_transposed(context, data, mean, left);
  g_autoptr(KsDense) expected_transposed = ks_narrow_inner(centred, left);
  g_assert_cmpfloat(ks_test_difference(transposed, expected_transposed), <, 1e-9);
  double scatter;
  g_assert_true(ks_total_scatter(context, data, &scatter));
  KsDense all = {centred->rows * centred->columns, 1, centred->values};
  g_assert_cmpfloat_with_epsilon(scatter / ks_narrow_column_square(&all, 0), 1, 1e-7);
}

static void test_distances(gconstpointer sparse) {
  enum { ROWS = 300, FIRST = 7 };
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsMatrix) data = awkward_matrix(ROWS, 40, GPOINTER_TO_INT(sparse));
  g_autoptr(KsPoints) points = ks_points_get(context, data, data);
  g_autofree float *tile = g_new(float, (gsize)ROWS *ROWS);
  ks_distance_tile(points, (KsSpan){0, ROWS}, points, (KsSpan){FIRST, ROWS - FIRST}, tile, ROWS);
  g_autofree double *distances = g_new(double, (gsize)ROWS *ROWS);
  gsize count = 0;
  for (gsize i = 0; i < ROWS; i++)
    for (gsize j = 0; j < ROWS; j++) {
      double exact = ks_row_squared_distance(ks_matrix_row(data, i), ks_matrix_row(data, j));
      if (j >= FIRST)
        g_assert_cmpfloat(fabs(tile[i * ROWS + j - FIRST] - exact), <=, 1e-5 * exact);
      if (j < i && exact > 0)
        distances[count++] = sqrt(exact);
    }
  ks_sort_doubles(distances, count);
  double median;
  g_assert_true(ks_median_distance(context, data, 0, &median));
  g_assert_cmpfloat_with_epsilon(median, (distances[count / 2] + distances[(count - 1) / 2]) / 2,
                                 1e-5);
}

static KsDense *multiply_diagonal(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const double *diagonal = data;
  KsDense *product = ks_dense_copy(vectors);
  for (gsize i = 0; i < vectors->rows * vectors->columns; i++)
    product->values[i] *= diagonal[i / vectors->columns];
  return product;
}

/* The solver must find the first `count` of a falling diagonal. */
static void check_spectrum(const double *diagonal, gsize size, gsize count) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsOperator matrix = {size, multiply_diagonal, diagonal, 0};
  g_autoptr(KsEigen) eigen =
      ks_eigen_leading(context, &matrix, (KsEigenRequest){count, 1e-9, NULL});
  g_autoptr(KsDense) products = multiply_diagonal(context, diagonal, eigen->vectors);
  g_autoptr(KsDense) inner = ks_narrow_inner(eigen->vectors, eigen->vectors);
  g_assert_cmpuint(inner->rows, ==, MIN(count, size));
  for (gsize k = 0; k < inner->rows; k++) {
    g_assert_cmpfloat_with_epsilon(eigen->values->values[k], diagonal[k], 1e-9);
    for (gsize j = 0; j < inner->rows; j++)
      g_assert_cmpfloat_with_epsilon(ks_dense_row(inner, k)[j], j == k, 1e-10);
    for (gsize i = 0; i < size; i++)
      g_assert_cmpfloat_with_epsilon(ks_dense_row(products, i)[k],
                                     diagonal[k] * ks_dense_row(eigen->vectors, i)[k], 1e-7);
  }
}

static void test_spectra(void) {
  double diagonal[500] = {0};
  check_spectrum(diagonal, 500, 2);
  diagonal[0] = 3;
  check_spectrum(diagonal, 500, 4);
  /* Close eigenvalues need restarts, and the negative ones must not be taken for the greatest. */
  for (int i = 0; i < 500; i++)
    diagonal[i] = 1 - i / 100.0;
  for (gsize size = 1; size < 70; size++)
    check_spectrum(diagonal, size, 3);
  check_spectrum(diagonal, 500, 3);
  diagonal[1] = diagonal[2] = diagonal[3] = diagonal[0];
  check_spectrum(diagonal, 500, 5);
}

static void test_overflow(void) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  const double diagonal[20] = {INFINITY};
  KsOperator matrix = {20, multiply_diagonal, diagonal, 0};
  g_assert_null(ks_eigen_leading(context, &matrix, (KsEigenRequest){2, 1e-9, NULL}));
  g_assert_error(context->error, KS_ERROR, KS_ERROR_NUMERIC);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/products/dense", GINT_TO_POINTER(FALSE), test_products);
  g_test_add_data_func("/products/sparse", GINT_TO_POINTER(TRUE), test_products);
  g_test_add_data_func("/distances/dense", GINT_TO_POINTER(FALSE), test_distances);
  g_test_add_data_func("/distances/sparse", GINT_TO_POINTER(TRUE), test_distances);
  g_test_add_func("/eigen/spectra", test_spectra);
  g_test_add_func("/eigen/overflow", test_overflow);
  return g_test_run();
}
