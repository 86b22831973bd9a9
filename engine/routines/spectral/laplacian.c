/* Lanczos needs very many products to part a Laplacian's crowded lowest eigenvalues, and most of
 * its time goes on keeping the basis orthogonal. So it is run on a Chebyshev polynomial of the
 * Laplacian, which spreads them out at the price of cheap sparse products. */
#include "engine/routines/spectral/laplacian.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/routines/algebra/narrow.h"

#include <math.h>

#define GRAIN 512
#define ROUGH_TOLERANCE 0.02
#define TOLERANCE 1e-8
#define HIGHEST_DEGREE 64
/* The polynomial rises to about cosh of this at 0. Much more would drown the later vectors. */
#define GROWTH 4.0

/* A = S(D − W)S, where S is D^−½ or I. */
typedef struct {
  const KsMatrix *weights;
  double *degrees, *scales;
  KsDense *constant; /* The unit eigenvector with eigenvalue 0. */
  double ceiling;    /* No eigenvalue is higher. */
  /* The Chebyshev polynomial of this degree that is 1 at `edge`, within ±1 from there to the
   * ceiling, and steep below. */
  double edge;
  int degree;
} Filter;

/* out ← gain·(middle·I − A)·in − out. */
typedef struct {
  const Filter *filter;
  double gain, middle;
  const KsDense *in;
  KsDense *out;
} Term;

static void advance_rows(gsize begin, gsize end, gpointer data) {
  const Term *term = data;
  const double *scales = term->filter->scales;
  gsize width = term->in->columns;
  for (gsize i = begin; i < end; i++) {
    double *restrict out = ks_dense_row(term->out, i);
    const double *own = ks_dense_row(term->in, i);
    double diagonal = term->middle - term->filter->degrees[i] * scales[i] * scales[i];
    for (gsize c = 0; c < width; c++)
      out[c] = term->gain * diagonal * own[c] - out[c];
    KsRow row = ks_matrix_row(term->filter->weights, i);
    for (gsize k = 0; k < row.count; k++) {
      gsize j = ks_row_column(row, k);
      double weight = term->gain * scales[i] * scales[j] * row.values[k];
      const double *other = ks_dense_row(term->in, j);
      for (gsize c = 0; c < width; c++)
        out[c] += weight * other[c];
    }
  }
}

/* The polynomial plus 2, with the constant sent to 0: below every other eigenvalue. */
static KsDense *multiply(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const Filter *filter = data;
  g_autoptr(KsDense) start = ks_dense_copy(vectors);
  ks_narrow_deflate(start, filter->constant, filter->constant, vectors);
  g_autoptr(KsDense) latest = ks_dense_copy(start);
  g_autoptr(KsDense) earlier = ks_dense_new(vectors->rows, vectors->columns);
  double radius = (filter->ceiling - filter->edge) / 2;
  for (int order = 0; order < filter->degree; order++) {
    Term term = {filter, (order ? 2 : 1) / radius, filter->edge + radius, latest, earlier};
    if (!ks_parallel_for(context, vectors->rows, GRAIN, advance_rows, &term))
      return NULL;
    earlier = latest;
    latest = term.out;
  }
  for (gsize i = 0; i < start->rows * start->columns; i++)
    latest->values[i] += 2 * start->values[i];
  return g_steal_pointer(&latest);
}

/* The eigenvalue of A that multiply() turns into `value`. */
static double unfilter(const Filter *filter, double value) {
  double x = filter->degree == 1 ? value - 2 : cosh(acosh(MAX(value - 2, 1)) / filter->degree);
  return filter->edge + (1 - x) * (filter->ceiling - filter->edge) / 2;
}

static KsEigen *solve(KsContext *context, Filter *filter, gsize count) {
  KsOperator matrix = {filter->weights->rows, multiply, filter, 0};
  g_autoptr(KsEigen) rough =
      ks_eigen_leading(context, &matrix, (KsEigenRequest){count, ROUGH_TOLERANCE, NULL});
  if (!rough)
    return NULL;
  /* A rough eigenvalue is never too low, so all that are wanted lie below this edge. */
  double edge = 2 * unfilter(filter, rough->values->values[count - 1]);
  edge = MAX(edge, filter->ceiling * pow(GROWTH / (2 * HIGHEST_DEGREE), 2));
  if (edge < filter->ceiling / 2) {
    filter->edge = edge;
    filter->degree = (int)ceil(GROWTH / 2 * sqrt(filter->ceiling / edge));
  }
  return ks_eigen_leading(context, &matrix, (KsEigenRequest){count, TOLERANCE, rough->vectors});
}

typedef struct {
  const KsMatrix *weights;
  KsLaplacianRequest request;
} Arguments;

static gpointer build_lowest(KsContext *context, gconstpointer data, gsize *bytes) {
  const Arguments *arguments = data;
  gsize rows = arguments->weights->rows, count = MIN(arguments->request.count, rows - 1);
  g_autofree double *degrees = g_new0(double, rows), *scales = g_new0(double, rows);
  g_autoptr(KsDense) constant = ks_dense_new(rows, 1);
  Filter filter = {arguments->weights, degrees, scales, constant, .degree = 1};
  for (gsize i = 0; i < rows; i++) {
    KsRow row = ks_matrix_row(arguments->weights, i);
    for (gsize k = 0; k < row.count; k++)
      degrees[i] += row.values[k];
    scales[i] = arguments->request.normalised ? 1 / sqrt(degrees[i]) : 1;
    constant->values[i] = 1 / scales[i];
    filter.ceiling = MAX(filter.ceiling, 2 * degrees[i] * scales[i] * scales[i]);
  }
  ks_narrow_scale(constant, 1 / sqrt(ks_narrow_column_square(constant, 0)));
  KsEigen *eigen = solve(context, &filter, count);
  if (!eigen)
    return NULL;
  for (gsize i = 0; i < rows; i++)
    for (gsize k = 0; k < count; k++)
      ks_dense_row(eigen->vectors, i)[k] *= scales[i];
  for (gsize k = 0; k < count; k++) {
    eigen->values->values[k] = unfilter(&filter, eigen->values->values[k]);
    ks_narrow_scale_column(eigen->vectors, k, ks_column_sign(eigen->vectors, k));
  }
  *bytes = ks_dense_size(eigen->vectors);
  return eigen;
}

KsEigen *ks_laplacian_get_lowest(KsContext *context, const KsMatrix *weights,
                                 KsLaplacianRequest request) {
  static const KsStage stage = {"Finding the graph’s smoothest axes", build_lowest};
  return ks_stage_get(context, &stage, &(Arguments){weights, request}, "%u %zu %d", weights->id,
                      request.count, request.normalised);
}
