#include "engine/routines/neighbours/extension.h"

#include "engine/core/parallel.h"

#include <string.h>

#define GRAIN 16

typedef struct {
  const KsFit *fit;
  const KsNeighbours *neighbours;
  KsExtendFunc func;
  gconstpointer data;
  KsDense *out;
} Extension;

static void extend_rows(gsize begin, gsize end, gpointer data) {
  const Extension *extension = data;
  const KsFit *fit = extension->fit;
  for (gsize i = begin; i < end; i++) {
    KsNeighbour nearest = *ks_neighbours_of(extension->neighbours, i);
    double *place = ks_dense_row(extension->out, i);
    if (nearest.squared_distance == 0)
      memcpy(place, ks_dense_row(fit->coordinates, nearest.row), fit->dims * sizeof *place);
    else
      extension->func(fit, extension->neighbours, i, place, extension->data);
  }
}

gboolean ks_fit_extend(KsFit *fit, const KsMatrix *rows, gsize count, KsExtendFunc func,
                       gconstpointer data, KsDense *out) {
  if (rows == fit->data) {
    memcpy(out->values, fit->coordinates->values, ks_dense_size(fit->coordinates));
    return TRUE;
  }
  KsMetric metric = ks_spec_get_metric(&fit->spec);
  g_autoptr(KsNeighbours) neighbours =
      ks_neighbours_get(fit->context, rows, fit->data, metric, count);
  return neighbours && ks_parallel_for(fit->context, rows->rows, GRAIN, extend_rows,
                                       &(Extension){fit, neighbours, func, data, out});
}
