#include "engine/routines/layouts/attraction.h"

#include "engine/core/parallel.h"
#include "engine/routines/layouts/forces-simd.h"

#define GRAIN 128

struct KsAttracting {
  KsPull pull;
  float *places;
  double *energies; /* One a chunk. */
  KsLoop *loop;
};

static void attract_rows(gsize begin, gsize end, gpointer data) {
  const KsAttracting *job = data;
  job->energies[begin / GRAIN] = KS_SIMD(ks_attract_rows)(&job->pull, (KsSpan){begin, end - begin});
}

KsAttracting *ks_attraction_begin(KsContext *context, KsAttraction attraction,
                                  const KsDense *layout) {
  g_assert(layout->columns <= KS_FORCES_MAXIMUM_DIMS && ks_matrix_is_sparse(attraction.graph));
  gsize size = layout->rows * layout->columns;
  KsAttracting *job = g_new(KsAttracting, 1);
  job->places = g_new(float, size);
  for (gsize k = 0; k < size; k++)
    job->places[k] = (float)layout->values[k];
  job->pull =
      (KsPull){attraction, attraction.kernel, layout->columns, job->places, g_new(float, size)};
  job->energies = g_new(double, ks_chunk_count(layout->rows, GRAIN));
  job->loop = ks_parallel_begin(context, layout->rows, GRAIN, attract_rows, job);
  return job;
}

gboolean ks_attraction_finish(KsAttracting *attracting, double *value, KsDense *gradient) {
  gboolean is_done = ks_parallel_finish(attracting->loop);
  if (is_done) {
    for (gsize chunk = 0; chunk < ks_chunk_count(gradient->rows, GRAIN); chunk++)
      *value += attracting->energies[chunk];
    for (gsize k = 0; k < gradient->rows * gradient->columns; k++)
      gradient->values[k] += 4.0 * attracting->pull.forces[k];
  }
  g_free(attracting->pull.forces);
  g_free(attracting->places);
  g_free(attracting->energies);
  g_free(attracting);
  return is_done;
}
