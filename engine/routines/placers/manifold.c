#include "engine/routines/placers/manifold.h"

#include "engine/routines/algebra/narrow.h"
#include "engine/routines/neighbours/geodesics.h"
#include "engine/routines/placers/neighbours.h"
#include "engine/routines/spectral/reconstruction.h"

#include <math.h>

/* Rough axes, as on a tiny table, have 1 − λ near 0 or below it, which would fling new rows away.
 */
#define LEAST_SMOOTHNESS 0.5

KsModel *ks_geodesic_model_new(KsFit *fit, gsize count, const KsMatrix *lengths,
                               const KsDense *weights, const KsDense *offset) {
  KsModel *model = ks_extension_model_new(fit, &ks_placer_geodesic, count);
  ks_model_add_matrix(model, "lengths", lengths);
  ks_model_add_dense(model, "weights", weights);
  ks_model_add_dense(model, "offset", offset);
  return model;
}

static gboolean is_graph(const KsMatrix *lengths, gsize rows) {
  gboolean valid = lengths && ks_matrix_is_sparse(lengths) && lengths->rows == rows &&
                   lengths->columns == rows && rows <= KS_GEODESIC_ROW_LIMIT;
  for (gsize k = 0; valid && k < lengths->starts[rows]; k++)
    valid = lengths->values[k] >= 0;
  return valid;
}

static gboolean check_geodesic(KsModel *model, GError **error) {
  gsize rows = ks_extension_model_check(model, error);
  return rows && ks_model_expect_dense(model, "weights", rows, model->dims, error) &&
         ks_model_expect_dense(model, "offset", 1, model->dims, error) &&
         (is_graph(ks_model_get_matrix(model, "lengths"), rows) ||
          ks_model_refuse_array("lengths", error));
}

/* A new row's paths begin with a step to one of its neighbours. */
static void extend_paths(const KsModel *model, const KsNeighbours *neighbours, gsize row,
                         double *out, gconstpointer geodesics) {
  const KsDense *weights = ks_model_get_dense(model, "weights");
  const KsNeighbour *nearest = ks_neighbours_of(neighbours, row);
  g_autofree float *paths = g_new0(float, weights->rows);
  for (gsize j = 0; j < weights->rows; j++)
    paths[j] = INFINITY;
  for (gsize k = 0; k < neighbours->count; k++)
    ks_geodesics_relax(geodesics, nearest[k].row, sqrtf(nearest[k].squared_distance), paths);
  for (gsize j = 0; j < weights->rows; j++)
    for (gsize axis = 0; axis < model->dims; axis++)
      out[axis] -= (double)paths[j] * paths[j] / 2 * ks_dense_row(weights, j)[axis];
  ks_narrow_subtract(&(KsDense){1, model->dims, out}, ks_model_get_dense(model, "offset"));
}

static gboolean place_geodesic(KsContext *context, const KsModel *model, const KsMatrix *rows,
                               KsDense *out) {
  g_autoptr(KsMatrix) geodesics = ks_geodesics_get(context, ks_model_get_matrix(model, "lengths"));
  return geodesics && ks_extension_model_place(context, model, rows, extend_paths, geodesics, out);
}

const KsPlacer ks_placer_geodesic = {"geodesic", check_geodesic, place_geodesic};

KsModel *ks_laplacian_model_new(KsFit *fit, gsize count, const KsDense *eigenvalues) {
  KsModel *model = ks_extension_model_new(fit, &ks_placer_laplacian, count);
  ks_model_add_dense(model, "eigenvalues", eigenvalues);
  return model;
}

static gboolean check_laplacian(KsModel *model, GError **error) {
  return ks_extension_model_check(model, error) &&
         ks_model_expect_dense(model, "eigenvalues", 1, model->dims, error);
}

/* The Nyström extension: Wz = (1 − λ)Dz, solved for the new row. */
static void extend_smoothly(const KsModel *model, const KsNeighbours *neighbours, gsize row,
                            double *out, gconstpointer unused) {
  const KsDense *coordinates = ks_model_get_dense(model, "coordinates");
  const double *eigenvalues = ks_model_get_dense(model, "eigenvalues")->values;
  const KsNeighbour *nearest = ks_neighbours_of(neighbours, row);
  for (gsize axis = 0; axis < model->dims; axis++) {
    for (gsize k = 0; k < neighbours->count; k++)
      out[axis] += ks_dense_row(coordinates, nearest[k].row)[axis];
    out[axis] /= (double)neighbours->count * MAX(1 - eigenvalues[axis], LEAST_SMOOTHNESS);
  }
}

static gboolean place_laplacian(KsContext *context, const KsModel *model, const KsMatrix *rows,
                                KsDense *out) {
  return ks_extension_model_place(context, model, rows, extend_smoothly, NULL, out);
}

const KsPlacer ks_placer_laplacian = {"laplacian", check_laplacian, place_laplacian};

KsModel *ks_reconstruction_model_new(KsFit *fit, gsize count, double ridge) {
  KsModel *model = ks_extension_model_new(fit, &ks_placer_reconstruction, count);
  ks_model_add_number(model, "ridge", ridge);
  return model;
}

static gboolean check_reconstruction(KsModel *model, GError **error) {
  return ks_extension_model_check(model, error) &&
         ks_model_expect_number(model, "ridge", 0, G_MAXDOUBLE, error);
}

typedef struct {
  KsReconstruction how;
  const KsMatrix *rows;
} Rebuilding;

static void extend_by_weights(const KsModel *model, const KsNeighbours *neighbours, gsize row,
                              double *out, gconstpointer data) {
  const Rebuilding *rebuilding = data;
  const KsDense *coordinates = ks_model_get_dense(model, "coordinates");
  const KsNeighbour *nearest = ks_neighbours_of(neighbours, row);
  g_autofree double *weights = g_new(double, neighbours->count);
  ks_reconstruct(rebuilding->how, rebuilding->rows, row, nearest, weights);
  for (gsize k = 0; k < neighbours->count; k++)
    for (gsize axis = 0; axis < model->dims; axis++)
      out[axis] += weights[k] * ks_dense_row(coordinates, nearest[k].row)[axis];
}

static gboolean place_reconstruction(KsContext *context, const KsModel *model, const KsMatrix *rows,
                                     KsDense *out) {
  KsMetric metric = (KsMetric)ks_model_get_number(model, "metric");
  g_autoptr(KsMatrix) train =
      ks_metric_get_rows(context, ks_model_get_matrix(model, KS_MODEL_ROWS), metric);
  g_autoptr(KsMatrix) measured = train ? ks_metric_get_rows(context, rows, metric) : NULL;
  KsReconstruction how = {train, (gsize)ks_model_get_number(model, "count"),
                          ks_model_get_number(model, "ridge")};
  return measured && ks_extension_model_place(context, model, rows, extend_by_weights,
                                              &(Rebuilding){how, measured}, out);
}

const KsPlacer ks_placer_reconstruction = {"reconstruction", check_reconstruction,
                                           place_reconstruction};
