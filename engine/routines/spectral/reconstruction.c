#include "engine/routines/spectral/reconstruction.h"

#include "engine/core/parallel.h"

#include <cblas.h>
#include <lapacke.h>

#define GRAIN 8

/* These two fill the lower triangle with the inner products of the steps to the neighbours. */
static void fill_dense_gram(KsReconstruction how, KsRow row, const KsNeighbour *neighbours,
                            KsDense *gram) {
  g_autoptr(KsDense) steps = ks_dense_new(how.count, row.count);
  for (gsize a = 0; a < how.count; a++) {
    const float *other = ks_matrix_row(how.train, neighbours[a].row).values;
    double *step = ks_dense_row(steps, a);
    for (gsize j = 0; j < row.count; j++)
      step[j] = (double)other[j] - row.values[j];
  }
  cblas_dsyrk(CblasRowMajor, CblasLower, CblasNoTrans, (int)how.count, (int)row.count, 1,
              steps->values, (int)row.count, 0, gram->values, (int)how.count);
}

static void fill_gram_from_distances(KsReconstruction how, const KsMatrix *rows, gsize row,
                                     const KsNeighbour *neighbours, KsDense *gram) {
  for (gsize a = 0; a < how.count; a++) {
    double *products = ks_dense_row(gram, a);
    products[a] = ks_matrix_squared_distance(rows, row, how.train, neighbours[a].row);
    for (gsize b = 0; b < a; b++) {
      double apart =
          ks_matrix_squared_distance(how.train, neighbours[a].row, how.train, neighbours[b].row);
      products[b] = (products[a] + ks_dense_row(gram, b)[b] - apart) / 2;
    }
  }
}

void ks_reconstruct(KsReconstruction how, const KsMatrix *rows, gsize row,
                    const KsNeighbour *neighbours, double *weights) {
  int count = (int)how.count;
  g_autoptr(KsDense) gram = ks_dense_new(how.count, how.count);
  if (ks_matrix_is_sparse(how.train) || how.train->distances)
    fill_gram_from_distances(how, rows, row, neighbours, gram);
  else
    fill_dense_gram(how, ks_matrix_row(rows, row), neighbours, gram);
  double trace = cblas_dasum(count, gram->values, count + 1), total = 0;
  for (int a = 0; a < count; a++) {
    ks_dense_row(gram, a)[a] += how.ridge * trace;
    weights[a] = 1;
  }
  /* This fails only if every neighbour equals the row, or if no Euclidean space has the distances,
   * and then leaves the weights equal. */
  LAPACKE_dposv_work(LAPACK_COL_MAJOR, 'U', count, 1, gram->values, count, weights, count);
  for (int a = 0; a < count; a++)
    total += weights[a];
  cblas_dscal(count, 1 / total, weights, 1);
}

typedef struct {
  KsReconstruction how;
  const KsNeighbours *neighbours;
  KsDense *weights;
} Weighing;

static void weigh_rows(gsize begin, gsize end, gpointer data) {
  const Weighing *weighing = data;
  for (gsize i = begin; i < end; i++)
    ks_reconstruct(weighing->how, weighing->how.train, i, ks_neighbours_of(weighing->neighbours, i),
                   ks_dense_row(weighing->weights, i));
}

static KsDense *weigh(KsContext *context, KsReconstruction how, const KsNeighbourGraph *graph) {
  g_autoptr(KsDense) weights = ks_dense_new(how.train->rows, how.count);
  return ks_parallel_for(context, weights->rows, GRAIN, weigh_rows,
                         &(Weighing){how, graph->neighbours, weights})
             ? g_steal_pointer(&weights)
             : NULL;
}

KsDense *ks_reconstruction_measure(KsContext *context, KsReconstruction how,
                                   const KsNeighbourGraph *graph, const KsDense *axes) {
  g_autoptr(KsDense) weights = weigh(context, how, graph);
  if (!weights)
    return NULL;
  KsDense *costs = ks_dense_new(1, axes->columns);
  for (gsize axis = 0; axis < axes->columns; axis++) {
    for (gsize i = 0; i < axes->rows; i++) {
      const KsNeighbour *nearest = ks_neighbours_of(graph->neighbours, i);
      double misfit = ks_dense_row(axes, i)[axis];
      for (gsize k = 0; k < how.count; k++)
        misfit -= ks_dense_row(weights, i)[k] * ks_dense_row(axes, nearest[k].row)[axis];
      costs->values[axis] += misfit * misfit;
    }
    for (gsize link = 0; link + 1 < graph->pieces; link++) {
      const guint32 *ends = graph->links + 2 * link;
      double gap = ks_dense_row(axes, ends[0])[axis] - ks_dense_row(axes, ends[1])[axis];
      costs->values[axis] += gap * gap;
    }
  }
  return costs;
}

/* Adds the quadratic form (z[row] − Σ weights · z[neighbours])². */
static void add_square(KsDense *cost, gsize row, const KsNeighbour *neighbours,
                       const double *weights, gsize count) {
  double *own = ks_dense_row(cost, row);
  own[row] += 1;
  for (gsize a = 0; a < count; a++) {
    double *other = ks_dense_row(cost, neighbours[a].row);
    own[neighbours[a].row] -= weights[a];
    other[row] -= weights[a];
    for (gsize b = 0; b < count; b++)
      other[neighbours[b].row] += weights[a] * weights[b];
  }
}

KsDense *ks_reconstruction_cost(KsContext *context, KsReconstruction how,
                                const KsNeighbourGraph *graph) {
  gsize rows = how.train->rows;
  g_autoptr(KsDense) weights = weigh(context, how, graph);
  if (!weights)
    return NULL;
  g_autoptr(KsDense) cost = ks_dense_new(rows, rows);
  for (gsize i = 0; i < rows; i++) {
    if (!ks_context_check(context))
      return NULL;
    add_square(cost, i, ks_neighbours_of(graph->neighbours, i), ks_dense_row(weights, i),
               how.count);
  }
  for (gsize k = 0; k + 1 < graph->pieces; k++)
    add_square(cost, graph->links[2 * k], &(KsNeighbour){.row = graph->links[2 * k + 1]},
               &(double){1}, 1);
  return g_steal_pointer(&cost);
}
