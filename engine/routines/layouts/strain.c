#include "engine/routines/layouts/strain.h"

#include "engine/core/parallel.h"
#include "engine/routines/algebra/narrow.h"

#include <cblas.h>

#define GRAIN 128

typedef struct {
  const KsStrain *strain;
  const KsDense *layout;
  KsDense *gradient;
  double *sums; /* One a chunk. */
} Pass;

/* Each edge is met from both ends, so a row writes only its own gradient. */
static void strain_rows(gsize begin, gsize end, gpointer data) {
  const Pass *pass = data;
  const KsStrain *strain = pass->strain;
  gsize rank = pass->layout->columns;
  double sum = 0, scale = 1 / strain->unit;
  for (gsize i = begin; i < end; i++) {
    KsRow edges = ks_matrix_row(strain->graph->lengths, i);
    const float *weights = ks_matrix_row(strain->graph->weights, i).values;
    const double *own = ks_dense_row(pass->layout, i);
    double *restrict gradient = ks_dense_row(pass->gradient, i);
    for (gsize e = 0; e < edges.count; e++) {
      const double *other = ks_dense_row(pass->layout, ks_row_column(edges, e));
      double length = MIN(edges.values[e] * scale, KS_STRAIN_LONGEST_EDGE);
      double excess = -length * length;
      for (gsize k = 0; k < rank; k++)
        excess += (own[k] - other[k]) * (own[k] - other[k]);
      double tension = weights[e] * excess * (excess < 0 ? strain->rigidity : 1);
      if (tension == 0)
        continue;
      sum += tension * excess;
      for (gsize k = 0; k < rank; k++)
        gradient[k] += 2 * tension * (own[k] - other[k]);
    }
  }
  pass->sums[begin / GRAIN] = sum / 4;
}

gboolean ks_strain_evaluate(KsContext *context, const KsDense *mix, double *value,
                            KsDense *gradient, gpointer data) {
  const KsStrain *strain = data;
  g_autoptr(KsDense) layout = ks_narrow_product(strain->basis, mix);
  g_autoptr(KsDense) forces = ks_dense_new(layout->rows, layout->columns);
  gsize chunks = ks_chunk_count(layout->rows, GRAIN);
  g_autofree double *sums = g_new0(double, chunks);
  if (!ks_parallel_for(context, layout->rows, GRAIN, strain_rows,
                       &(Pass){strain, layout, forces, sums}))
    return FALSE;
  g_autoptr(KsDense) pull = ks_narrow_inner(strain->basis, forces);
  g_autoptr(KsDense) push = ks_narrow_product(strain->reward, mix);
  gsize size = mix->rows * mix->columns;
  *value = -cblas_ddot((int)size, mix->values, 1, push->values, 1);
  for (gsize chunk = 0; chunk < chunks; chunk++)
    *value += sums[chunk];
  for (gsize k = 0; k < size; k++)
    gradient->values[k] = pull->values[k] - 2 * push->values[k];
  return TRUE;
}

void ks_strain_clear(KsStrain *strain) {
  ks_shared_unref(strain->graph);
  ks_shared_unref(strain->basis);
  ks_shared_unref(strain->reward);
}
