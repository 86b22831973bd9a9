#include "engine/routines/algebra/chunk-sums.h"

#include "engine/core/parallel.h"

#include <cblas.h>

/* Each chunk of a wave has its own sum; together they hold at most about this many values. */
#define PARTIAL_VALUES (1 << 22)
#define MAXIMUM_SLOTS 32

typedef struct {
  KsSumFunc func;
  gconstpointer data;
  gsize offset, grain;
  KsDense *partial;
} Wave;

static void add_chunk(gsize begin, gsize end, gpointer data) {
  const Wave *wave = data;
  wave->func(wave->offset + begin, wave->offset + end, wave->data,
             ks_dense_row(wave->partial, begin / wave->grain));
}

gboolean ks_sum_chunks(KsContext *context, gsize count, gsize grain, KsSumFunc func,
                       gconstpointer data, KsDense *sum) {
  gsize size = sum->rows * sum->columns;
  if (size == 0 || count == 0)
    return TRUE;
  gsize slots = MIN(CLAMP(PARTIAL_VALUES / size, 2, MAXIMUM_SLOTS), ks_chunk_count(count, grain));
  g_autoptr(KsDense) partial = ks_dense_new(slots, size);
  Wave wave = {func, data, 0, grain, partial};
  for (; wave.offset < count; wave.offset += slots * grain)
    if (!ks_parallel_for(context, MIN(slots * grain, count - wave.offset), grain, add_chunk, &wave))
      return FALSE;
  for (gsize slot = 0; slot < slots; slot++)
    cblas_daxpy((int)size, 1, ks_dense_row(partial, slot), 1, sum->values, 1);
  return TRUE;
}
