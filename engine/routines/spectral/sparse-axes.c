#include "engine/routines/spectral/sparse-axes.h"

#include "engine/routines/algebra/moments.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/products.h"

#include <cblas.h>
#include <math.h>

#define MAXIMUM_ROUNDS 300
#define TOLERANCE 1e-6
#define ROUGH_ROUNDS 15
/* Magnitudes this close are tied, and a vector that deflation shrinks this much is gone. */
#define ROUNDING 1e-9

typedef struct {
  KsContext *context;
  const KsMatrix *data;
  const KsDense *mean;
  KsSparseRequest request;
  const KsDense *cross; /* Ψᵀ, a row a feature; NULL for the principal axes. */
  KsDense *earlier;     /* Orthonormal: the earlier u, or for principal axes the earlier v. */
} Search;

/* The value that would stand at `place` if they fell. It reorders them (Hoare's selection). */
static double select_falling(double *values, gssize count, gssize place) {
  for (gssize low = 0, high = count - 1; low < high;) {
    double pivot = values[place];
    gssize i = low, j = high;
    while (i <= j) {
      while (i < high && values[i] > pivot)
        i++;
      while (j > low && values[j] < pivot)
        j--;
      if (i <= j) {
        double held = values[i];
        values[i++] = values[j];
        values[j--] = held;
      }
    }
    low = j < place ? i : low;
    high = place < i ? j : high;
  }
  return values[place];
}

/* Shrinks every value towards zero until `kept` are left. Among ties, the first features stay. */
static void soft_threshold(KsDense *vector, gsize kept) {
  double *values = vector->values;
  g_autofree double *sizes = g_new0(double, vector->rows);
  for (gsize k = 0; k < vector->rows; k++)
    sizes[k] = fabs(values[k]);
  double last = select_falling(sizes, (gssize)vector->rows, (gssize)kept - 1);
  double low = last * (1 - ROUNDING), high = last * (1 + ROUNDING), threshold = 0;
  gsize places = kept;
  for (gsize k = 0; k < vector->rows; k++) {
    places -= sizes[k] > high;
    if (sizes[k] < low)
      threshold = MAX(threshold, sizes[k]);
  }
  for (gsize k = 0; k < vector->rows; k++) {
    double size = fabs(values[k]);
    gboolean takes_place = size >= low && size <= high && places;
    places -= takes_place ? 1 : 0;
    values[k] = size > high || takes_place ? copysign(size - threshold, values[k]) : 0;
  }
}

/* Gives a vector length 1, or makes it zero and returns FALSE if it is no longer than `least`. */
static gboolean normalise(KsDense *vector, double least) {
  double length = cblas_dnrm2((int)vector->rows, vector->values, 1);
  ks_narrow_scale(vector, length > least ? 1 / length : 0);
  return length > least;
}

/* Leaves a unit vector orthogonal to `earlier`, or zero. */
static KsDense *orthonormalise(KsDense *vector, const KsDense *earlier) {
  normalise(vector, 0);
  ks_narrow_deflate(vector, earlier, earlier, vector);
  normalise(vector, ROUNDING);
  return vector;
}

/* u, or for a principal axis the part of v that is new. */
static KsDense *find_left(const Search *search, const KsDense *loadings) {
  return orthonormalise(search->cross ? ks_narrow_inner(search->cross, loadings)
                                      : ks_dense_copy(loadings),
                        search->earlier);
}

/* Ψᵀu. For a principal axis, Ψ is the centred data without the earlier directions. */
static KsDense *find_right(const Search *search, const KsDense *left) {
  if (search->cross)
    return ks_narrow_product(search->cross, left);
  g_autoptr(KsDense) scores = ks_multiply(search->context, search->data, search->mean, left);
  KsDense *right =
      scores ? ks_multiply_transposed(search->context, search->data, search->mean, scores) : NULL;
  return right ? orthonormalise(right, search->earlier) : NULL;
}

/* Makes a column of `directions` sparse, and adds it to the earlier ones. Leaves it zero if it
 * holds nothing that they do not. */
static gboolean sparsify(const Search *search, KsDense *directions, gsize axis) {
  g_autoptr(KsDense) loadings = ks_narrow_columns(directions, axis, 1);
  double change = INFINITY;
  int rounds = search->request.rough ? ROUGH_ROUNDS : MAXIMUM_ROUNDS;
  for (int round = 0; round < rounds && change > TOLERANCE; round++) {
    g_autoptr(KsDense) left = find_left(search, loadings);
    g_autoptr(KsDense) next = ks_context_check(search->context) ? find_right(search, left) : NULL;
    if (!next)
      return FALSE;
    if (!ks_dense_is_finite(next))
      return ks_context_fail(search->context, KS_ERROR_NUMERIC,
                             "The loadings overflowed on these values: try the standard scale");
    soft_threshold(next, search->request.kept);
    normalise(next, 0);
    cblas_daxpy((int)next->rows, -1, next->values, 1, loadings->values, 1);
    change = cblas_dnrm2((int)next->rows, loadings->values, 1);
    KS_SHARED_SET(loadings, next);
  }
  g_autoptr(KsDense) left = find_left(search, loadings);
  ks_narrow_set_columns(search->earlier, axis, left);
  ks_narrow_set_columns(directions, axis, loadings);
  return TRUE;
}

/* Each supervised axis starts from the leading direction of Ψ without the earlier u. */
static gboolean add_supervised(Search *search, KsDense *directions, gsize *found) {
  const KsDense *cross = search->cross;
  g_autoptr(KsDense) gram = ks_narrow_inner(cross, cross);
  g_autoptr(KsDense) earlier = search->earlier = ks_dense_new(cross->columns, directions->columns);
  double least = 1e-13 * cblas_dasum((int)gram->rows, gram->values, (int)gram->rows + 1);
  for (; *found < directions->columns; ++*found) {
    g_autoptr(KsDense) rest = ks_narrow_identity(gram->rows);
    ks_narrow_deflate(rest, earlier, earlier, rest);
    g_autoptr(KsDense) half = ks_narrow_product(gram, rest);
    g_autoptr(KsDense) deflated = ks_narrow_inner(rest, half);
    g_autoptr(KsEigen) eigen = ks_eigen_dense(search->context, deflated);
    if (!eigen)
      return FALSE;
    if (eigen->values->values[0] <= least)
      break;
    g_autoptr(KsDense) left = ks_narrow_columns(eigen->vectors, 0, 1);
    g_autoptr(KsDense) start = ks_narrow_product(cross, left);
    normalise(start, 0);
    ks_narrow_set_columns(directions, *found, start);
    if (!sparsify(search, directions, *found))
      return FALSE;
  }
  return TRUE;
}

/* Each principal axis starts from the leading direction orthogonal to the earlier axes. */
static gboolean add_principal(Search *search, KsDense *directions, gsize *found) {
  g_autoptr(KsDense) earlier = search->earlier =
      ks_dense_new(directions->rows, directions->columns);
  search->cross = NULL;
  for (gsize axis = 0; axis < *found; axis++) {
    g_autoptr(KsDense) column = ks_narrow_columns(directions, axis, 1);
    ks_narrow_set_columns(earlier, axis, orthonormalise(column, earlier));
  }
  for (gsize axis = *found; axis == *found && axis < directions->columns; axis++) {
    g_autoptr(KsDense) one_more = ks_narrow_columns(directions, 0, axis + 1);
    if (!ks_axes_fill(search->context, search->data, one_more, found))
      return FALSE;
    ks_narrow_set_columns(directions, 0, one_more);
    if (*found > axis && !sparsify(search, directions, axis))
      return FALSE;
  }
  return TRUE;
}

KsAxes *ks_sparse_axes(KsContext *context, const KsMatrix *data, const KsLabelKernel *labels,
                       KsSparseRequest request) {
  g_autoptr(KsDense) mean = ks_column_means(context, data);
  g_autoptr(KsDense) cross =
      mean ? ks_multiply_transposed(context, data, mean, labels->factor) : NULL;
  g_autoptr(KsDense) directions = ks_dense_new(data->columns, request.dims);
  Search search = {context, data, mean, request, cross, NULL};
  gsize found = 0;
  if (!cross || !add_supervised(&search, directions, &found))
    return NULL;
  gsize supervised = found;
  return add_principal(&search, directions, &found)
             ? ks_axes_along(context, data, directions, found, supervised)
             : NULL;
}
