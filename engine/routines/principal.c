#include "engine/routines/principal.h"

#include "engine/core/cache.h"
#include "engine/routines/eigen.h"
#include "engine/routines/narrow.h"
#include "engine/routines/products.h"

typedef struct {
  const KsMatrix *data;
  gsize count;
  const KsDense *mean;
} Arguments;

static void clear_principal(gpointer data) {
  KsPrincipal *principal = data;
  ks_shared_unref(principal->mean);
  ks_shared_unref(principal->directions);
  ks_shared_unref(principal->variances);
  ks_shared_unref(principal->scores);
}

static KsDense *multiply_scatter(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const Arguments *arguments = data;
  g_autoptr(KsDense) scores = ks_multiply(context, arguments->data, arguments->mean, vectors);
  return scores ? ks_multiply_transposed(context, arguments->data, arguments->mean, scores) : NULL;
}

static gpointer build_principal(KsContext *context, gconstpointer given, gsize *bytes) {
  Arguments arguments = *(const Arguments *)given;
  const KsMatrix *data = arguments.data;
  g_autoptr(KsPrincipal) principal = ks_shared_new(sizeof *principal, clear_principal);
  double scatter;
  arguments.mean = principal->mean = ks_column_means(context, data);
  if (!principal->mean || !ks_total_scatter(context, data, &scatter))
    return NULL;
  KsOperator matrix = {data->columns, multiply_scatter, &arguments, 1e-13 * scatter};
  g_autoptr(KsEigen) eigen =
      ks_eigen_leading(context, &matrix, (KsEigenRequest){arguments.count, 1e-7, NULL});
  if (!eigen)
    return NULL;
  principal->total_variance = scatter / (double)(data->rows - 1);
  principal->directions = ks_dense_new(data->columns, arguments.count);
  principal->variances = ks_dense_new(1, arguments.count);
  ks_narrow_set_columns(principal->directions, 0, eigen->vectors);
  for (gsize k = 0; k < eigen->values->columns; k++)
    if (eigen->values->values[k] > matrix.noise)
      principal->variances->values[k] = eigen->values->values[k] / (double)(data->rows - 1);
    else
      ks_narrow_scale_column(principal->directions, k, 0);
  principal->scores = ks_multiply(context, data, principal->mean, principal->directions);
  *bytes = (data->rows + data->columns) * arguments.count * sizeof(double);
  return principal->scores ? g_steal_pointer(&principal) : NULL;
}

KsPrincipal *ks_principal_get(KsContext *context, const KsMatrix *data, gsize count) {
  static const KsStage stage = {"Finding principal components", build_principal};
  return ks_stage_get(context, &stage, &(Arguments){.data = data, .count = count}, "%u %zu",
                      data->id, count);
}
