#include "datasets/recipes/reduction.h"

#include "engine/routines/algebra/eigen.h"
#include "engine/routines/algebra/moments.h"
#include "engine/routines/algebra/products.h"
#include "engine/routines/spectral/axes.h"

/* Of each axis's residual. The last axes are noise of nearly equal variance, and telling those
 * apart any better would take long and change no neighbour. */
#define TOLERANCE 1e-3
#define MOST_WRITTEN_FEATURES 3000

static void clear_reduction(gpointer data) {
  ks_shared_unref(((KsReduction *)data)->centre);
  ks_shared_unref(((KsReduction *)data)->weights);
}

KsReduction *ks_reduction_new(const KsDense *centre, const KsDense *weights) {
  KsReduction *reduction = ks_shared_new(sizeof *reduction, clear_reduction);
  *reduction = (KsReduction){ks_shared_ref(centre), ks_shared_ref(weights)};
  return reduction;
}

typedef struct {
  const KsMatrix *train;
  const KsDense *mean;
  const KsMatrix *written; /* XᵀHX, or NULL. */
} Scatter;

static KsDense *multiply(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const Scatter *scatter = data;
  return scatter->written ? ks_multiply(context, scatter->written, NULL, vectors)
                          : ks_multiply_scatter(context, scatter->train, scatter->mean, vectors);
}

/* In shares of the total, which single precision can hold whatever the units. */
static KsMatrix *write_scatter(KsContext *context, const KsMatrix *train, double total) {
  g_autoptr(KsDense) scatter = ks_scatter_matrix(context, train);
  KsMatrix *single = scatter ? ks_matrix_new(scatter->rows, scatter->columns) : NULL;
  for (gsize k = 0; single && total > 0 && k < scatter->rows * scatter->columns; k++)
    single->values[k] = (float)(scatter->values[k] / total);
  return single;
}

KsReduction *ks_reduction_fit(KsContext *context, const KsMatrix *train, gsize axes) {
  g_autoptr(KsDense) mean = ks_column_means(context, train);
  double total;
  if (!mean || !ks_total_scatter(context, train, &total))
    return NULL;
  gboolean writes = train->columns <= MOST_WRITTEN_FEATURES &&
                    ks_matrix_count_entries(train) > train->columns * train->columns / 8;
  g_autoptr(KsMatrix) written = writes ? write_scatter(context, train, total) : NULL;
  if (writes && !written)
    return NULL;
  ks_context_report(context, "Finding principal axes", -1);
  Scatter scatter = {train, mean, written};
  KsOperator matrix = {train->columns, multiply, &scatter,
                       writes ? 1e-7 : KS_AXES_RESOLUTION * total};
  g_autoptr(KsEigen) eigen =
      ks_eigen_leading(context, &matrix, (KsEigenRequest){axes, TOLERANCE, NULL});
  return eigen ? ks_reduction_new(mean, eigen->vectors) : NULL;
}

KsMatrix *ks_reduction_apply(KsContext *context, const KsReduction *reduction,
                             const KsMatrix *rows) {
  g_autoptr(KsDense) scores = ks_multiply(context, rows, reduction->centre, reduction->weights);
  KsMatrix *reduced = scores ? ks_matrix_new(scores->rows, scores->columns) : NULL;
  for (gsize k = 0; reduced && k < scores->rows * scores->columns; k++)
    reduced->values[k] = (float)CLAMP(scores->values[k], -G_MAXFLOAT, G_MAXFLOAT);
  return reduced;
}
