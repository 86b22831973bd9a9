#include "engine/core/parallel.h"

#include "engine/core/shared.h"

#include <cblas.h>
#include <sched.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

/* The caller works too, and waits only for chunks that a helper has begun. So a helper that the
 * system is slow to wake costs nothing, where a barrier would stall on it. */
typedef struct {
  KsContext *context;
  KsRangeFunc func;
  gpointer data;
  gsize count, grain, chunks;
  atomic_size_t next, finished;
} Loop;

static gboolean is_interrupted(const KsContext *context) {
  return context && (context->cancelled || (context->host.should_yield &&
                                            context->host.should_yield(context->host_data)));
}

static gboolean run_next_chunk(Loop *loop) {
  gsize chunk = atomic_fetch_add(&loop->next, 1);
  if (chunk >= loop->chunks)
    return FALSE;
#ifdef __x86_64__
  /* Narrow kernels underflow, and denormal arithmetic is many times slower. */
  const unsigned flush_denormals = 0x8040, saved = _mm_getcsr();
  _mm_setcsr(saved | flush_denormals);
#endif
  loop->func(chunk * loop->grain, MIN((chunk + 1) * loop->grain, loop->count), loop->data);
#ifdef __x86_64__
  _mm_setcsr(saved);
#endif
  atomic_fetch_add(&loop->finished, 1);
  return TRUE;
}

static void help(gpointer data, gpointer unused) {
  Loop *loop = data;
  /* This load pairs with the caller's store, for ThreadSanitizer cannot see into GThreadPool. */
  (void)atomic_load(&loop->next);
  while (run_next_chunk(loop))
    continue;
  ks_shared_unref(loop);
}

static GThreadPool *get_pool(void) {
  static GThreadPool *pool;
  if (g_once_init_enter(&pool)) {
    /* OpenBLAS's threads would contend with ours, and change results with their number. */
    openblas_set_num_threads(1);
    int helpers = MAX((int)g_get_num_processors() - 1, 1);
    g_once_init_leave(&pool, g_thread_pool_new(help, NULL, helpers, TRUE, NULL));
  }
  return pool;
}

void ks_parallel_init(void) {
  get_pool();
}

/* Runs chunks from `first` until none is left or the context wants a pause; returns the next. */
static gsize run_chunks(const Loop *plan, gsize first) {
  Loop *loop = ks_shared_new(sizeof *loop, NULL);
  *loop = *plan;
  atomic_store(&loop->finished, first);
  atomic_store(&loop->next, first);
  GThreadPool *pool = get_pool();
  gsize helpers = MIN(loop->chunks - first - 1, (gsize)g_thread_pool_get_max_threads(pool));
  for (gsize i = 0; i < helpers; i++)
    g_thread_pool_push(pool, ks_shared_ref(loop), NULL);

  KsContext *context = loop->context;
  while (run_next_chunk(loop) && !is_interrupted(context))
    if (context && context->activity)
      ks_context_report(context, context->activity, (double)loop->finished / (double)loop->chunks);

  gsize begun = atomic_exchange(&loop->next, loop->chunks);
  begun = MIN(begun, loop->chunks);
  while (atomic_load(&loop->finished) < begun)
    sched_yield();
  ks_shared_unref(loop);
  return begun;
}

gboolean ks_parallel_for(KsContext *context, gsize count, gsize grain, KsRangeFunc func,
                         gpointer data) {
  g_assert(grain > 0);
  const Loop plan = {context, func, data, count, grain, .chunks = ks_chunk_count(count, grain)};
  for (gsize next = 0; next < plan.chunks; next = run_chunks(&plan, next))
    if (context && !ks_context_check(context))
      return FALSE;
  return TRUE;
}
