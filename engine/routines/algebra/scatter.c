#include "engine/routines/algebra/scatter.h"

#include "engine/core/cache.h"
#include "engine/routines/algebra/moments.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/algebra/products.h"
#include "engine/routines/spectral/label-kernel.h"

#include <math.h>

typedef struct {
  const KsMatrix *data;
  const KsLabels *labels;
} Arguments;

static void clear_scatter(gpointer data) {
  KsScatter *scatter = data;
  ks_shared_unref(scatter->rows);
  ks_shared_unref(scatter->mean);
  ks_shared_unref(scatter->between);
  ks_shared_unref(scatter->total);
}

static KsEigen *decompose_total(KsContext *context, const KsScatter *scatter) {
  g_autoptr(KsDense) sum = ks_scatter_matrix(context, scatter->rows);
  if (!sum)
    return NULL;
  g_autoptr(KsDense) covariance = ks_dense_copy(sum);
  ks_narrow_scale(covariance, 1 / (double)scatter->rows->rows);
  return ks_eigen_dense(context, covariance);
}

/* Each class's mean less the whole's, times the root of its share of the rows. */
static KsDense *factor_between(KsContext *context, const KsScatter *scatter,
                               const KsLabels *labels) {
  g_autoptr(KsDense) members = ks_labels_encode_one_hot(context, labels);
  if (!members)
    return NULL;
  for (gsize k = 0; k < members->columns; k++)
    ks_narrow_scale_column(members, k,
                           1 / sqrt(ks_narrow_column_square(members, k) * (double)labels->count));
  return ks_multiply_transposed(context, scatter->rows, scatter->mean, members);
}

static gpointer build_scatter(KsContext *context, gconstpointer data, gsize *bytes) {
  const Arguments *arguments = data;
  gsize count, features = arguments->data->columns;
  g_autofree guint32 *labelled =
      ks_labels_list_rows(arguments->labels, 0, arguments->data->rows, &count);
  gboolean all = count == arguments->data->rows;
  g_autoptr(KsLabels) labels = ks_labels_select(arguments->labels, labelled, count);
  g_autoptr(KsScatter) scatter = ks_shared_new(sizeof *scatter, clear_scatter);
  scatter->rows = all ? ks_shared_ref(arguments->data)
                      : ks_matrix_select_rows(arguments->data, labelled, count);
  scatter->mean = ks_column_means(context, scatter->rows);
  scatter->between = scatter->mean ? factor_between(context, scatter, labels) : NULL;
  if (!scatter->between || !ks_total_scatter(context, scatter->rows, &scatter->total_trace))
    return NULL;
  scatter->total_trace /= (double)count;
  for (gsize k = 0; k < scatter->between->columns; k++)
    scatter->between_trace += ks_narrow_column_square(scatter->between, k);
  *bytes = ks_dense_size(scatter->between) + (all ? 0 : ks_matrix_size(scatter->rows));
  if (features <= KS_SCATTER_DENSE_FEATURES) {
    scatter->total = decompose_total(context, scatter);
    if (!scatter->total)
      return NULL;
    *bytes += ks_dense_size(scatter->total->vectors);
  }
  return g_steal_pointer(&scatter);
}

KsScatter *ks_scatter_get(KsContext *context, const KsMatrix *data, const KsLabels *labels) {
  static const KsStage stage = {"Measuring the classes", build_scatter};
  return ks_stage_get(context, &stage, &(Arguments){data, labels}, "%u %u", data->id, labels->id);
}

KsDense *ks_scatter_multiply(KsContext *context, const KsScatter *scatter, const KsDense *vectors) {
  g_autoptr(KsDense) scores = ks_multiply(context, scatter->rows, scatter->mean, vectors);
  if (!scores)
    return NULL;
  ks_narrow_scale(scores, 1 / (double)scores->rows);
  return ks_multiply_transposed(context, scatter->rows, scatter->mean, scores);
}
