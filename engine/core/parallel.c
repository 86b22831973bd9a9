/* For sched_getaffinity(). */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "engine/core/parallel.h"

#include "engine/core/blas-setup.h"
#include "engine/core/memory.h"
#include "engine/core/shared.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

/* Most chunks end sooner than a sleeping thread would wake. */
#define SPIN_MICROSECONDS 300
#define NICENESS 5

static _Thread_local gboolean is_modest;
static atomic_uint chosen_threads; /* 0 until ks_parallel_set_threads(). */
static atomic_int loops_offered;   /* To helpers, and not yet taken up. */

/* The caller works too, and waits only for chunks that a helper has begun. So a helper that the
 * system is slow to wake costs nothing, where a barrier would stall on it. */
struct KsLoop {
  KsContext *context;
  KsRangeFunc func;
  gpointer data;
  gsize count, grain, chunks;
  gboolean modest;
  atomic_size_t next, finished;
  pthread_mutex_t lock;
  pthread_cond_t helper_left;
};

static void clear_loop(gpointer data) {
  KsLoop *loop = data;
  pthread_cond_destroy(&loop->helper_left);
  pthread_mutex_destroy(&loop->lock);
}

void ks_parallel_lower_priority(void) {
#ifdef __linux__
  /* Elsewhere a nice value belongs to the whole process. */
  if (!is_modest && nice(NICENESS) == -1)
    g_debug("The engine keeps its priority");
#endif
  is_modest = TRUE;
}

static gboolean is_interrupted(const KsContext *context) {
  return context && (context->cancelled || (context->host.should_yield &&
                                            context->host.should_yield(context->host_data)));
}

/* Returns whether to go on to another. */
static gboolean run_next_chunk(KsLoop *loop) {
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
  /* The context is sure to exist only until this chunk is counted. */
  gboolean interrupted = is_interrupted(loop->context);
  atomic_fetch_add(&loop->finished, 1);
  return !interrupted;
}

static void help(gpointer data, gpointer unused) {
  KsLoop *loop = data;
  /* This load pairs with the caller's store, for ThreadSanitizer cannot see into GThreadPool. */
  (void)atomic_load(&loop->next);
  loops_offered--;
  ks_blas_hold_to_this_thread();
  if (loop->modest)
    ks_parallel_lower_priority();
  while (run_next_chunk(loop))
    continue;
  pthread_mutex_lock(&loop->lock);
  pthread_cond_signal(&loop->helper_left);
  pthread_mutex_unlock(&loop->lock);
  ks_shared_unref(loop);
  /* An optimiser's next loop comes sooner than this thread would wake for it. */
  gint64 patience = g_get_monotonic_time() + SPIN_MICROSECONDS;
  while (loops_offered <= 0 && g_get_monotonic_time() < patience)
    sched_yield();
}

/* Sleeping frees this core for a helper that has lost its own, as to the thread that draws. */
static void await_chunks(KsLoop *loop, gsize count) {
  gint64 patience = g_get_monotonic_time() + SPIN_MICROSECONDS;
  while (loop->finished < count && g_get_monotonic_time() < patience)
    sched_yield();
  if (loop->finished >= count)
    return;
  pthread_mutex_lock(&loop->lock);
  while (loop->finished < count)
    pthread_cond_wait(&loop->helper_left, &loop->lock);
  pthread_mutex_unlock(&loop->lock);
}

static guint count_processors(void) {
#ifdef __linux__
  /* GLib 2.74 counts the processors that we may not use too. */
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return (guint)CPU_COUNT(&allowed);
#endif
  return g_get_num_processors();
}

guint ks_parallel_count_threads(void) {
  return ks_memory_afford_threads(chosen_threads ? chosen_threads : count_processors());
}

void ks_parallel_set_threads(guint count) {
  chosen_threads = count;
}

/* Its threads are the helpers, and may be none. */
static GThreadPool *get_pool(void) {
  static GThreadPool *pool;
  if (g_once_init_enter(&pool)) {
    ks_blas_prepare(ks_parallel_count_threads());
    int helpers = (int)ks_parallel_count_threads() - 1;
    g_once_init_leave(&pool, g_thread_pool_new(help, NULL, helpers, TRUE, NULL));
  }
  ks_blas_hold_to_this_thread();
  return pool;
}

void ks_parallel_init(void) {
  get_pool();
}

/* Offers the helpers a plan's chunks from `first` on. */
static KsLoop *offer(const KsLoop *plan, gsize first) {
  KsLoop *loop = ks_shared_new(sizeof *loop, clear_loop);
  *loop = *plan;
  loop->modest = is_modest;
  pthread_mutex_init(&loop->lock, NULL);
  pthread_cond_init(&loop->helper_left, NULL);
  atomic_store(&loop->finished, first);
  atomic_store(&loop->next, first);
  GThreadPool *pool = get_pool();
  gsize helpers = MIN(loop->chunks - first - 1, (gsize)g_thread_pool_get_max_threads(pool));
  for (gsize i = 0; i < helpers; i++) {
    g_thread_pool_push(pool, ks_shared_ref(loop), NULL);
    loops_offered++;
  }
  return loop;
}

/* Runs chunks until none is left or the context wants a pause; returns the next. */
static gsize join(KsLoop *loop) {
  KsContext *context = loop->context;
  while (run_next_chunk(loop))
    if (context && context->activity)
      ks_context_report(context, context->activity, (double)loop->finished / (double)loop->chunks);

  gsize begun = atomic_exchange(&loop->next, loop->chunks);
  begun = MIN(begun, loop->chunks);
  await_chunks(loop, begun);
  ks_shared_unref(loop);
  return begun;
}

static gboolean run_from(const KsLoop *plan, gsize first) {
  for (gsize next = first; next < plan->chunks; next = join(offer(plan, next)))
    if (plan->context && !ks_context_check(plan->context))
      return FALSE;
  return TRUE;
}

static KsLoop make_plan(KsContext *context, gsize count, gsize grain, KsRangeFunc func,
                        gpointer data) {
  g_assert(grain > 0);
  return (KsLoop){context, func, data, count, grain, .chunks = ks_chunk_count(count, grain)};
}

gboolean ks_parallel_for(KsContext *context, gsize count, gsize grain, KsRangeFunc func,
                         gpointer data) {
  const KsLoop plan = make_plan(context, count, grain, func, data);
  return run_from(&plan, 0);
}

KsLoop *ks_parallel_begin(KsContext *context, gsize count, gsize grain, KsRangeFunc func,
                          gpointer data) {
  g_assert(count > 0);
  const KsLoop plan = make_plan(context, count, grain, func, data);
  return offer(&plan, 0);
}

gboolean ks_parallel_finish(KsLoop *loop) {
  const KsLoop plan = make_plan(loop->context, loop->count, loop->grain, loop->func, loop->data);
  return run_from(&plan, join(loop));
}
