#include "engine/routines/algebra/eigen.h"

#include "engine/core/random.h"
#include "engine/routines/algebra/narrow.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

#define MAXIMUM_PRODUCTS 1000
/* A block as wide as the request finds tied eigenvalues; a little wider, it converges sooner. */
#define SPARE_VECTORS 2
#define ROUNDING 1e-14

/* An orthonormal basis Q, a vector a row: `known` vectors that have been multiplied, then `pending`
 * ones that hold what those products had outside them. */
typedef struct {
  KsContext *context;
  const KsOperator *matrix;
  gsize block, capacity, known, pending;
  KsDense *basis;
  KsDense *projected; /* The upper triangle of Q A Qᵀ. */
  KsDense *coupling;  /* The pending vectors' share in each of the latest products. */
  KsRandom random;
} Lanczos;

double ks_column_sign(const KsDense *dense, gsize column) {
  double cubes = 0, magnitude = 0, largest = 0;
  for (gsize i = 0; i < dense->rows; i++) {
    double value = ks_dense_row(dense, i)[column], cube = value * value * value;
    cubes += cube;
    magnitude += fabs(cube);
    if (fabs(value) > 1.001 * fabs(largest))
      largest = value;
  }
  return (fabs(cubes) > 1e-5 * magnitude ? cubes : largest) < 0 ? -1 : 1;
}

static void clear_eigen(gpointer data) {
  KsEigen *eigen = data;
  ks_shared_unref(eigen->values);
  ks_shared_unref(eigen->vectors);
}

static KsEigen *new_eigen(KsDense *values, KsDense *vectors) {
  KsEigen *eigen = ks_shared_new(sizeof *eigen, clear_eigen);
  *eigen = (KsEigen){values, vectors};
  for (gsize k = 0; k < vectors->columns; k++)
    ks_narrow_scale_column(vectors, k, ks_column_sign(vectors, k));
  return eigen;
}

static gboolean fail_overflow(KsContext *context) {
  return ks_context_fail(context, KS_ERROR_NUMERIC,
                         "The eigenproblem overflowed on these values: try the standard scale");
}

KsEigen *ks_eigen_dense(KsContext *context, const KsDense *symmetric) {
  gsize size = symmetric->rows;
  g_autoptr(KsDense) vectors = ks_dense_copy(symmetric);
  g_autoptr(KsDense) values = ks_dense_new(1, size);
  /* LAPACK's eigenvalues rise, so it is given −A. */
  cblas_dscal((int)(size * size), -1, vectors->values, 1);
  if (!ks_dense_is_finite(symmetric) ||
      LAPACKE_dsyevd(LAPACK_ROW_MAJOR, 'V', 'U', (int)size, vectors->values, (int)size,
                     values->values)) {
    fail_overflow(context);
    return NULL;
  }
  cblas_dscal((int)size, -1, values->values, 1);
  return new_eigen(g_steal_pointer(&values), g_steal_pointer(&vectors));
}

/* Takes the basis out of `vector`, adding each vector's share to `shares`. Returns the length that
 * is left, or 0 if that is only rounding error. */
static double orthogonalise(const Lanczos *lanczos, double *vector, double *shares) {
  gsize size = lanczos->matrix->size, count = lanczos->known + lanczos->pending;
  const double *basis = lanczos->basis->values;
  g_autofree double *inner = g_new0(double, count + 1);
  double initial = cblas_dnrm2((int)size, vector, 1), length = initial;
  for (double before = INFINITY; count && length < before / 2 && length > ROUNDING * initial;) {
    before = length;
    cblas_dgemv(CblasRowMajor, CblasNoTrans, (int)count, (int)size, 1, basis, (int)size, vector, 1,
                0, inner, 1);
    cblas_dgemv(CblasRowMajor, CblasTrans, (int)count, (int)size, -1, basis, (int)size, inner, 1, 1,
                vector, 1);
    cblas_daxpy((int)count, 1, inner, 1, shares, 1);
    length = cblas_dnrm2((int)size, vector, 1);
  }
  return length > ROUNDING * initial && length > G_MINDOUBLE ? length : 0;
}

/* Adds a pending vector from a column, or at random if the column is absent or holds nothing new.
 * Returns the column's coordinates in the basis. */
static double *extend(Lanczos *lanczos, const KsDense *columns, gsize column) {
  gsize size = lanczos->matrix->size, place = lanczos->known + lanczos->pending;
  double *vector = ks_dense_row(lanczos->basis, place), *shares = g_new0(double, place + 1);
  if (columns && column < columns->columns) {
    cblas_dcopy((int)size, columns->values + column, (int)columns->columns, vector, 1);
    shares[place] = orthogonalise(lanczos, vector, shares);
  }
  if (place == size)
    return shares;
  double length = shares[place];
  while (length == 0) {
    g_autofree double *unused = g_new0(double, place + 1);
    for (gsize i = 0; i < size; i++)
      vector[i] = ks_random_uniform(&lanczos->random) - 0.5;
    length = orthogonalise(lanczos, vector, unused);
  }
  cblas_dscal((int)size, 1 / length, vector, 1);
  lanczos->pending++;
  return shares;
}

static gboolean multiply_pending(Lanczos *lanczos) {
  const KsOperator *matrix = lanczos->matrix;
  gsize first = lanczos->known, width = lanczos->pending;
  g_autoptr(KsDense) vectors = ks_dense_new(matrix->size, width);
  for (gsize k = 0; k < width; k++)
    cblas_dcopy((int)matrix->size, ks_dense_row(lanczos->basis, first + k), 1, vectors->values + k,
                (int)width);
  g_autoptr(KsDense) products = matrix->multiply(lanczos->context, matrix->data, vectors);
  if (!products)
    return FALSE;
  if (!ks_dense_is_finite(products))
    return fail_overflow(lanczos->context);
  lanczos->known += width;
  lanczos->pending = 0;
  ks_shared_unref(lanczos->coupling);
  lanczos->coupling = ks_dense_new(lanczos->block, width);
  for (gsize k = 0; k < width; k++) {
    if (!ks_context_check(lanczos->context))
      return FALSE;
    g_autofree double *shares = extend(lanczos, products, k);
    cblas_dcopy((int)(first + k + 1), shares, 1, lanczos->projected->values + first + k,
                (int)lanczos->capacity);
    cblas_dcopy((int)lanczos->pending, shares + lanczos->known, 1, lanczos->coupling->values + k,
                (int)width);
  }
  return TRUE;
}

static KsEigen *solve_projected(const Lanczos *lanczos) {
  KsDense top = {lanczos->known, lanczos->capacity, lanczos->projected->values};
  g_autoptr(KsDense) square = ks_narrow_columns(&top, 0, lanczos->known);
  return ks_eigen_dense(lanczos->context, square);
}

/* The residuals come from the recurrence, so they fall even when the products are noisy. */
static gboolean has_converged(const Lanczos *lanczos, const KsEigen *ritz, KsEigenRequest request) {
  g_assert(lanczos->coupling);
  gsize width = lanczos->coupling->columns;
  KsDense last = {width, lanczos->known, ks_dense_row(ritz->vectors, lanczos->known - width)};
  g_autoptr(KsDense) residuals = ks_narrow_product(lanczos->coupling, &last);
  const double *values = ritz->values->values;
  double least = MAX(lanczos->matrix->noise, ROUNDING * fabs(values[0]));
  for (gsize k = 0; k < request.count; k++) {
    double allowed = fabs(values[k]) < least ? least : request.tolerance * fabs(values[k]);
    if (sqrt(ks_narrow_column_square(residuals, k)) > allowed)
      return FALSE;
  }
  return TRUE;
}

/* Shrinks the basis to its `kept` best Ritz vectors and the pending ones. */
static void restart(Lanczos *lanczos, const KsEigen *ritz, gsize kept) {
  KsDense known = {lanczos->known, lanczos->matrix->size, lanczos->basis->values};
  g_autoptr(KsDense) mix = ks_narrow_columns(ritz->vectors, 0, kept);
  g_autoptr(KsDense) best = ks_narrow_inner(mix, &known);
  memcpy(known.values, best->values, ks_dense_size(best));
  memmove(ks_dense_row(&known, kept), ks_dense_row(&known, known.rows),
          lanczos->pending * known.columns * sizeof(double));
  memset(lanczos->projected->values, 0, ks_dense_size(lanczos->projected));
  for (gsize k = 0; k < kept; k++)
    ks_dense_row(lanczos->projected, k)[k] = ritz->values->values[k];
  lanczos->known = kept;
}

static KsEigen *iterate(Lanczos *lanczos, KsEigenRequest request) {
  for (gsize k = 0; k < lanczos->block; k++)
    g_free(extend(lanczos, request.start, k));
  for (int products = 1;; products++) {
    g_autoptr(KsEigen) ritz = multiply_pending(lanczos) ? solve_projected(lanczos) : NULL;
    if (!ritz)
      return NULL;
    /* One product would only hand a close start back unimproved. */
    if (!lanczos->pending || products == MAXIMUM_PRODUCTS ||
        (products > 1 && has_converged(lanczos, ritz, request))) {
      KsDense known = {lanczos->known, lanczos->matrix->size, lanczos->basis->values};
      g_autoptr(KsDense) mix = ks_narrow_columns(ritz->vectors, 0, request.count);
      return new_eigen(ks_narrow_columns(ritz->values, 0, request.count),
                       ks_narrow_inner(&known, mix));
    }
    if (lanczos->known + lanczos->pending > lanczos->capacity)
      restart(lanczos, ritz, lanczos->capacity / 2);
  }
}

KsEigen *ks_eigen_leading(KsContext *context, const KsOperator *matrix, KsEigenRequest request) {
  g_assert(request.count > 0 && (!request.start || request.start->rows == matrix->size));
  request.count = MIN(request.count, matrix->size);
  gsize block = MIN(request.count + SPARE_VECTORS, matrix->size);
  gsize capacity = MIN(4 * block + 32, matrix->size);
  g_autoptr(KsDense) basis = ks_dense_new(capacity + block, matrix->size);
  g_autoptr(KsDense) projected = ks_dense_new(capacity, capacity);
  Lanczos lanczos = {
      .context = context,
      .matrix = matrix,
      .block = block,
      .capacity = capacity,
      .basis = basis,
      .projected = projected,
      .random = ks_random_new(0, "lanczos", 0),
  };
  KsEigen *eigen = iterate(&lanczos, request);
  ks_shared_unref(lanczos.coupling);
  return eigen;
}
