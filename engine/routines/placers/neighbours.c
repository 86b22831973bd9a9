#include "engine/routines/placers/neighbours.h"

#include "engine/core/parallel.h"
#include "engine/routines/neighbours/placement.h"

#include <string.h>

#define GRAIN 16
#define MOST_NEIGHBOURS 1000

static KsModel *new_model(KsFit *fit, const KsPlacer *placer) {
  KsModel *model = ks_model_new(placer, fit->data->columns, fit->dims);
  g_autoptr(KsDense) coordinates = ks_fit_copy_drawn(fit);
  ks_model_add_matrix(model, KS_MODEL_ROWS, fit->data);
  ks_model_add_dense(model, "coordinates", coordinates);
  ks_model_add_number(model, "metric", ks_spec_get_metric(&fit->spec));
  return model;
}

KsModel *ks_neighbour_model_new(KsFit *fit) {
  return new_model(fit, &ks_placer_neighbours);
}

static gboolean check(const KsModel *model, GError **error) {
  const KsMatrix *rows = ks_model_expect_rows(model, KS_MODEL_ROWS, error);
  return rows && ks_model_expect_dense(model, "coordinates", rows->rows, model->dims, error) &&
         ks_model_expect_number(model, "metric", 0, KS_METRIC_COSINE, error);
}

static gboolean check_neighbours(KsModel *model, GError **error) {
  return check(model, error);
}

static gboolean place(KsContext *context, const KsModel *model, const KsMatrix *rows,
                      KsDense *out) {
  return ks_place_by_neighbours(context, rows, ks_model_get_matrix(model, KS_MODEL_ROWS),
                                (KsMetric)ks_model_get_number(model, "metric"),
                                ks_model_get_dense(model, "coordinates"), out);
}

const KsPlacer ks_placer_neighbours = {"neighbours", check_neighbours, place};

KsModel *ks_extension_model_new(KsFit *fit, const KsPlacer *placer, gsize count) {
  KsModel *model = new_model(fit, placer);
  ks_model_add_number(model, "count", (double)count);
  return model;
}

gsize ks_extension_model_check(const KsModel *model, GError **error) {
  gsize rows = check(model, error) ? ks_model_get_matrix(model, KS_MODEL_ROWS)->rows : 0;
  double most = (double)MIN(rows, MOST_NEIGHBOURS);
  return rows && ks_model_expect_number(model, "count", 1, most, error) ? rows : 0;
}

typedef struct {
  const KsModel *model;
  const KsNeighbours *neighbours;
  KsExtendFunc func;
  gconstpointer data;
  KsDense *out;
} Extension;

static void extend_rows(gsize begin, gsize end, gpointer data) {
  const Extension *extension = data;
  const KsDense *coordinates = ks_model_get_dense(extension->model, "coordinates");
  for (gsize i = begin; i < end; i++) {
    KsNeighbour nearest = *ks_neighbours_of(extension->neighbours, i);
    double *out = ks_dense_row(extension->out, i);
    if (nearest.squared_distance == 0)
      memcpy(out, ks_dense_row(coordinates, nearest.row), coordinates->columns * sizeof *out);
    else
      extension->func(extension->model, extension->neighbours, i, out, extension->data);
  }
}

gboolean ks_extension_model_place(KsContext *context, const KsModel *model, const KsMatrix *rows,
                                  KsExtendFunc func, gconstpointer data, KsDense *out) {
  g_autoptr(KsNeighbours) neighbours = ks_neighbours_get(
      context, rows, ks_model_get_matrix(model, KS_MODEL_ROWS),
      (KsMetric)ks_model_get_number(model, "metric"), (gsize)ks_model_get_number(model, "count"));
  return neighbours && ks_parallel_for(context, rows->rows, GRAIN, extend_rows,
                                       &(Extension){model, neighbours, func, data, out});
}
