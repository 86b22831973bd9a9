/* With r = tr B / tr T, the same directions in the same order maximise wᵀ(B − rT)w / wᵀT′w.
 * That form is solved here, for it stays definite when W is singular, and has a limit at a = 1. */
#include "engine/routines/spectral/discriminant.h"

#include "engine/routines/algebra/narrow.h"

#include <cblas.h>
#include <math.h>

#define LEAST_SHRINKAGE 1e-4
/* Variance below this share of the greatest is the rounding of single-precision data. */
#define RESOLUTION 1e-12
#define DENSE_TOLERANCE 1e-10
#define TOLERANCE 1e-5
#define MAXIMUM_ROUNDS 400
#define ROUGH_ROUNDS 20
#define SPARE_VECTORS 2

typedef struct {
  KsContext *context;
  const KsScatter *scatter;
  double ratio;      /* r. */
  double keep, ball; /* T′ = keep·T + ball·I. */
} Pencil;

/* Where T′ is I: a low-rank part, factor·factorᵀ, and a diagonal. */
typedef struct {
  KsDense *factor;
  double *diagonal;
} Whitened;

static KsDense *multiply_whitened(G_GNUC_UNUSED KsContext *context, gconstpointer data,
                                  const KsDense *vectors) {
  const Whitened *whitened = data;
  g_autoptr(KsDense) half = ks_narrow_inner(whitened->factor, vectors);
  KsDense *product = ks_narrow_product(whitened->factor, half);
  for (gsize i = 0; i < vectors->rows; i++)
    cblas_daxpy((int)vectors->columns, whitened->diagonal[i], ks_dense_row(vectors, i), 1,
                ks_dense_row(product, i), 1);
  return product;
}

/* Solves among T's eigenvectors, without those along which the rows do not vary. */
static KsDense *solve_dense(const Pencil *pencil, gsize count) {
  const double *variances = pencil->scatter->total->values->values;
  gsize rank = 1;
  while (rank < pencil->scatter->rows->columns && variances[rank] > RESOLUTION * variances[0])
    rank++;
  g_autoptr(KsDense) basis = ks_narrow_columns(pencil->scatter->total->vectors, 0, rank);
  g_autofree double *diagonal = g_new(double, rank);
  /* The shift makes every eigenvalue positive. */
  double shift = 2 * variances[0] / (pencil->keep * variances[0] + pencil->ball);
  for (gsize k = 0; k < rank; k++) {
    double shrunk = pencil->keep * variances[k] + pencil->ball;
    ks_narrow_scale_column(basis, k, 1 / sqrt(shrunk));
    diagonal[k] = pencil->ratio * (shift - variances[k] / shrunk);
  }
  g_autoptr(KsDense) factor = ks_narrow_inner(basis, pencil->scatter->between);
  KsOperator matrix = {rank, multiply_whitened, &(Whitened){factor, diagonal}, 0};
  g_autoptr(KsEigen) eigen =
      ks_eigen_leading(pencil->context, &matrix, (KsEigenRequest){count, DENSE_TOLERANCE, NULL});
  return eigen ? ks_narrow_product(basis, eigen->vectors) : NULL;
}

static void add_scaled(KsDense *sum, double factor, const KsDense *term) {
  cblas_daxpy((int)(sum->rows * sum->columns), factor, term->values, 1, sum->values, 1);
}

/* The best `count` mixes of `basis`, whose product with T is `total` (Rayleigh–Ritz), or fewer if
 * it spans less. Writes their quotients to `values`. */
static KsDense *find_mixes(const Pencil *pencil, const KsDense *basis, const KsDense *total,
                           gsize count, double *values) {
  g_autoptr(KsDense) spread = ks_narrow_inner(basis, total);
  g_autoptr(KsDense) metric = ks_narrow_inner(basis, basis);
  ks_narrow_scale(metric, pencil->ball);
  add_scaled(metric, pencil->keep, spread);
  g_autoptr(KsDense) units = ks_dense_new(metric->rows, metric->rows);
  for (gsize k = 0; k < metric->rows; k++) {
    double square = ks_dense_row(metric, k)[k];
    ks_dense_row(units, k)[k] = square > 0 ? 1 / sqrt(square) : 0;
  }
  g_autoptr(KsDense) half = ks_narrow_product(metric, units);
  g_autoptr(KsDense) cosines = ks_narrow_inner(units, half);
  g_autoptr(KsEigen) span = ks_eigen_dense(pencil->context, cosines);
  if (!span)
    return NULL;
  gsize rank = 0;
  for (; rank < metric->rows && span->values->values[rank] > 1e-10; rank++)
    ks_narrow_scale_column(span->vectors, rank, 1 / sqrt(span->values->values[rank]));
  g_autoptr(KsDense) kept = ks_narrow_columns(span->vectors, 0, rank);
  g_autoptr(KsDense) whiten = ks_narrow_product(units, kept);

  g_autoptr(KsDense) means = ks_narrow_inner(pencil->scatter->between, basis);
  g_autoptr(KsDense) gain = ks_narrow_inner(means, means);
  add_scaled(gain, -pencil->ratio, spread);
  g_autoptr(KsDense) right = ks_narrow_product(gain, whiten);
  g_autoptr(KsDense) small = ks_narrow_inner(whiten, right);
  g_autoptr(KsEigen) eigen = ks_eigen_dense(pencil->context, small);
  if (!eigen)
    return NULL;
  g_autoptr(KsDense) best = ks_narrow_columns(eigen->vectors, 0, MIN(count, rank));
  cblas_dcopy((int)best->columns, eigen->values->values, 1, values, 1);
  return ks_narrow_product(whiten, best);
}

/* (B − rT)w − λT′w for each column w. Says whether the first `count` are small. */
static KsDense *find_residuals(const Pencil *pencil, const KsDense *best, const KsDense *total,
                               const double *values, gsize count, gboolean *settled) {
  g_autoptr(KsDense) means = ks_narrow_inner(pencil->scatter->between, best);
  g_autoptr(KsDense) pull = ks_narrow_product(pencil->scatter->between, means);
  KsDense *residuals = ks_dense_copy(pull);
  for (gsize i = 0; i < best->rows; i++)
    for (gsize k = 0; k < best->columns; k++)
      ks_dense_row(residuals, i)[k] -=
          (pencil->ratio + values[k] * pencil->keep) * ks_dense_row(total, i)[k] +
          values[k] * pencil->ball * ks_dense_row(best, i)[k];
  *settled = TRUE;
  for (gsize k = 0; k < MIN(count, best->columns); k++)
    *settled &= ks_narrow_column_square(residuals, k) <=
                TOLERANCE * TOLERANCE * ks_narrow_column_square(pull, k);
  return residuals;
}

/* Replaces `*basis` by the best vectors, their residuals, and the step that led to them. */
static void renew(KsDense **basis, const KsDense *best, const KsDense *residuals,
                  const KsDense *step_mixes) {
  g_autoptr(KsDense) step = ks_narrow_product(*basis, step_mixes);
  ks_shared_unref(*basis);
  *basis = ks_dense_new(best->rows, 2 * best->columns + step->columns);
  ks_narrow_set_columns(*basis, 0, best);
  ks_narrow_set_columns(*basis, best->columns, residuals);
  ks_narrow_set_columns(*basis, 2 * best->columns, step);
}

/* LOBPCG (Knyazev, 2001) from the class means, which needs only products with the data. */
static KsDense *solve_by_products(const Pencil *pencil, gsize count, int rounds,
                                  gboolean *settled) {
  g_autoptr(KsDense) basis = ks_dense_copy(pencil->scatter->between);
  g_autoptr(KsDense) total = ks_scatter_multiply(pencil->context, pencil->scatter, basis);
  gsize block = MIN(count + SPARE_VECTORS, basis->columns - 1);
  g_autofree double *values = g_new(double, block);
  for (int round = 0; total; round++) {
    g_autoptr(KsDense) mixes = find_mixes(pencil, basis, total, block, values);
    if (!mixes)
      return NULL;
    g_autoptr(KsDense) best = ks_narrow_product(basis, mixes);
    g_autoptr(KsDense) best_total = ks_narrow_product(total, mixes);
    g_autoptr(KsDense) residuals = find_residuals(pencil, best, best_total, values, count, settled);
    if (*settled || round == rounds)
      return ks_narrow_columns(best, 0, MIN(count, best->columns));
    g_autoptr(KsDense) residual_total =
        ks_scatter_multiply(pencil->context, pencil->scatter, residuals);
    if (!residual_total)
      return NULL;
    /* The step is the new vectors without their share of the old. The first round has none. */
    g_autoptr(KsDense) step_mixes = ks_narrow_columns(mixes, 0, round ? mixes->columns : 0);
    ks_narrow_scale(&(KsDense){mixes->columns, step_mixes->columns, step_mixes->values}, 0);
    renew(&basis, best, residuals, step_mixes);
    renew(&total, best_total, residual_total, step_mixes);
  }
  return NULL;
}

/* Fills up with principal directions orthogonal to Tw. Were they orthogonal to w, they could
 * repeat the classes' difference, and the picture would be nearly a line. */
static gboolean add_uncorrelated(const Pencil *pencil, const KsMatrix *data, KsDense *directions,
                                 gsize *found) {
  gsize first = *found;
  g_autoptr(KsDense) filled = ks_scatter_multiply(pencil->context, pencil->scatter, directions);
  if (!filled || !ks_axes_fill(pencil->context, data, filled, found))
    return FALSE;
  g_autoptr(KsDense) added = ks_narrow_columns(filled, first, *found - first);
  ks_narrow_set_columns(directions, first, added);
  return TRUE;
}

/* Scales each of the first `found` directions so that wᵀW′w = 1. */
static gboolean scale_by_within(const Pencil *pencil, KsDense *directions, gsize found) {
  const KsScatter *scatter = pencil->scatter;
  g_autoptr(KsDense) total = ks_scatter_multiply(pencil->context, scatter, directions);
  if (!total)
    return FALSE;
  g_autoptr(KsDense) spread = ks_narrow_inner(directions, total);
  g_autoptr(KsDense) means = ks_narrow_inner(scatter->between, directions);
  for (gsize k = 0; k < found; k++) {
    double whole = ks_dense_row(spread, k)[k];
    double ball = pencil->ball * ks_narrow_column_square(directions, k);
    double within =
        pencil->keep * (whole - ks_narrow_column_square(means, k)) + (1 - pencil->ratio) * ball;
    /* Classes that are single points have no spread to measure by. */
    double square = within > RESOLUTION * (whole + ball) ? within : whole + ball;
    if (square > 0)
      ks_narrow_scale_column(directions, k, 1 / sqrt(square));
  }
  return TRUE;
}

double ks_discriminant_least_shrinkage(const KsScatter *scatter) {
  gsize freedom = scatter->rows->rows - scatter->between->columns;
  return scatter->total && scatter->rows->columns <= freedom ? 0 : LEAST_SHRINKAGE;
}

KsAxes *ks_discriminant_axes(KsContext *context, const KsMatrix *data, const KsScatter *scatter,
                             KsDiscriminantRequest request, gboolean *settled) {
  gboolean means_differ = scatter->between_trace > RESOLUTION * RESOLUTION * scatter->total_trace &&
                          scatter->total_trace > 0;
  Pencil pencil = {
      context, scatter, means_differ ? scatter->between_trace / scatter->total_trace : 0,
      1 - request.shrinkage, request.shrinkage * scatter->total_trace / (double)data->columns};
  g_autoptr(KsDense) directions = ks_dense_new(data->columns, request.dims);
  gsize supervised = 0, count = MIN(request.dims, scatter->between->columns - 1);
  if (means_differ) {
    int rounds = request.rough ? ROUGH_ROUNDS : MAXIMUM_ROUNDS;
    g_autoptr(KsDense) best = scatter->total ? solve_dense(&pencil, count)
                                             : solve_by_products(&pencil, count, rounds, settled);
    if (!best)
      return NULL;
    ks_narrow_set_columns(directions, 0, best);
    supervised = best->columns;
  }
  gsize found = supervised;
  if ((found < request.dims && !add_uncorrelated(&pencil, data, directions, &found)) ||
      !scale_by_within(&pencil, directions, found))
    return NULL;
  return ks_axes_along(context, data, directions, found, supervised);
}
