#include "engine/routines/spectral/principal.h"

#include "engine/core/cache.h"
#include "engine/routines/algebra/moments.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/spectral/axes.h"

typedef struct {
  const KsMatrix *data;
  gsize count;
} Arguments;

static void clear_principal(gpointer data) {
  KsPrincipal *principal = data;
  ks_shared_unref(principal->mean);
  ks_shared_unref(principal->directions);
  ks_shared_unref(principal->variances);
  ks_shared_unref(principal->scores);
}

static gpointer build_principal(KsContext *context, gconstpointer given, gsize *bytes) {
  const Arguments *arguments = given;
  const KsMatrix *data = arguments->data;
  KsAxesRequest request = {.dims = arguments->count};
  g_autoptr(KsAxes) axes = ks_linear_axes(context, data, KS_FORM_AUTO, request);
  double scatter, freedom = (double)data->rows - 1;
  if (!axes || !ks_total_scatter(context, data, &scatter))
    return NULL;
  KsPrincipal *principal = ks_shared_new(sizeof *principal, clear_principal);
  *principal = (KsPrincipal){
      .mean = ks_shared_ref(axes->centre),
      .directions = ks_shared_ref(axes->weights),
      .variances = ks_dense_new(1, request.dims),
      .scores = ks_shared_ref(axes->scores),
      .total_variance = scatter / freedom,
  };
  for (gsize k = 0; k < request.dims; k++)
    principal->variances->values[k] = ks_narrow_column_square(axes->scores, k) / freedom;
  *bytes = ks_dense_size(axes->weights) + ks_dense_size(axes->scores);
  return principal;
}

KsPrincipal *ks_principal_get(KsContext *context, const KsMatrix *data, gsize count) {
  static const KsStage stage = {"Finding principal components", build_principal};
  return ks_stage_get(context, &stage, &(Arguments){.data = data, .count = count}, "%u %zu",
                      data->id, count);
}
