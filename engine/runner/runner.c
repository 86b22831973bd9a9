#include "engine/runner/runner.h"

#include "engine/core/memory.h"
#include "engine/core/parallel.h"

#include <pthread.h>

#define SLICE_MICROSECONDS 8000
/* A fresh request may run this long undisturbed, so it is answered before slow work. */
#define HEAD_START_MICROSECONDS 120000
/* A preview that takes longer than this is not following the hand anyway. */
#define URGENT_MICROSECONDS 500000
#define DRAG_PAUSE_MICROSECONDS 150000
#define BACKGROUND_COST 4

/* The locks are pthread's because ThreadSanitizer cannot see GLib's. */
struct KsRunner {
  KsCache *cache;
  pthread_mutex_t lock;
  pthread_cond_t changed;
  KsTurn *holder;
  GPtrArray *waiting;
  gint64 clock; /* Follows the charge of the long-running tasks, and never falls. */
  atomic_int_fast64_t turn_ends, last_urgent;
  guint threads;
};

static void clear_runner(gpointer data) {
  KsRunner *runner = data;
  ks_shared_unref(runner->cache);
  g_ptr_array_unref(runner->waiting);
  pthread_cond_destroy(&runner->changed);
  pthread_mutex_destroy(&runner->lock);
}

KsRunner *ks_runner_new(void) {
  ks_parallel_init();
  KsRunner *runner = ks_shared_new(sizeof *runner, clear_runner);
  /* Several panels share it, and each keeps its own stages. */
  double capacity = ks_memory_get_available() / 4, least = KS_CACHE_DEFAULT_CAPACITY;
  runner->cache = ks_cache_new((gsize)CLAMP(capacity, least, 4 * least));
  runner->waiting = g_ptr_array_new();
  runner->clock = HEAD_START_MICROSECONDS;
  pthread_mutex_init(&runner->lock, NULL);
  pthread_cond_init(&runner->changed, NULL);
  return runner;
}

KsCache *ks_runner_get_cache(KsRunner *runner) {
  return runner->cache;
}

typedef struct {
  KsRunner *runner;
  GThreadFunc func;
  gpointer data;
} Spawned;

static void count_threads(KsRunner *runner, int change) {
  pthread_mutex_lock(&runner->lock);
  runner->threads += change;
  pthread_cond_broadcast(&runner->changed);
  pthread_mutex_unlock(&runner->lock);
}

static gpointer run_spawned(gpointer data) {
  g_autofree Spawned *spawned = data;
  g_autoptr(KsRunner) runner = spawned->runner;
  ks_parallel_lower_priority();
  spawned->func(spawned->data);
  count_threads(runner, -1);
  return NULL;
}

void ks_runner_spawn(KsRunner *runner, GThreadFunc func, gpointer data) {
  Spawned *spawned = g_new(Spawned, 1);
  *spawned = (Spawned){ks_shared_ref(runner), func, data};
  count_threads(runner, 1);
  g_thread_unref(g_thread_new("engine", run_spawned, spawned));
}

static gpointer clear_cache(gpointer cache) {
  ks_cache_clear(cache);
  return NULL;
}

void ks_runner_clear_cache(KsRunner *runner) {
  ks_runner_spawn(runner, clear_cache, runner->cache);
}

static gpointer discard(gpointer block) {
  ks_shared_unref(block);
  return NULL;
}

void ks_runner_discard(KsRunner *runner, gpointer block) {
  if (block)
    ks_runner_spawn(runner, discard, block);
}

void ks_runner_join(KsRunner *runner) {
  pthread_mutex_lock(&runner->lock);
  while (runner->threads)
    pthread_cond_wait(&runner->changed, &runner->lock);
  pthread_mutex_unlock(&runner->lock);
}

gboolean ks_runner_is_in_drag(const KsRunner *runner) {
  return g_get_monotonic_time() < runner->last_urgent + DRAG_PAUSE_MICROSECONDS;
}

static KsTurn *find_next(const KsRunner *runner) {
  KsTurn *next = NULL;
  for (guint i = 0; i < runner->waiting->len; i++) {
    KsTurn *turn = runner->waiting->pdata[i];
    if (!next || turn->rank > next->rank ||
        (turn->rank == next->rank && turn->charged < next->charged))
      next = turn;
  }
  return next;
}

static gint64 get_cost(const KsTurn *turn) {
  return turn->background ? BACKGROUND_COST : 1;
}

static void plan_end_of_turn(KsRunner *runner) {
  const KsTurn *holder = runner->holder, *next = find_next(runner);
  gint64 ends = G_MAXINT64;
  if (holder && next && next->rank > holder->rank)
    ends = 0;
  else if (holder && next && next->rank < holder->rank)
    ends = holder->entered + URGENT_MICROSECONDS - holder->used;
  else if (holder && next)
    ends =
        holder->entered + (next->charged - holder->charged + SLICE_MICROSECONDS) / get_cost(holder);
  runner->turn_ends = ends;
}

static gint64 get_charge_now(const KsTurn *holder) {
  return holder->charged + (g_get_monotonic_time() - holder->entered) * get_cost(holder);
}

void ks_turn_enter(KsTurn *turn) {
  KsRunner *runner = turn->runner;
  pthread_mutex_lock(&runner->lock);
  gint64 now = runner->holder ? get_charge_now(runner->holder) : 0;
  gint64 earliest = MAX(runner->clock, now) - (turn->background ? 0 : HEAD_START_MICROSECONDS);
  turn->charged = MAX(turn->charged, earliest);
  if (turn->rank == KS_RANK_URGENT)
    runner->last_urgent = g_get_monotonic_time();
  g_ptr_array_add(runner->waiting, turn);
  plan_end_of_turn(runner);
  while (runner->holder || find_next(runner) != turn)
    pthread_cond_wait(&runner->changed, &runner->lock);
  g_ptr_array_remove(runner->waiting, turn);
  runner->holder = turn;
  turn->entered = g_get_monotonic_time();
  plan_end_of_turn(runner);
  pthread_mutex_unlock(&runner->lock);
}

void ks_turn_set_rank(KsTurn *turn, KsRank rank) {
  KsRunner *runner = turn->runner;
  pthread_mutex_lock(&runner->lock);
  if (turn->rank != rank) {
    turn->rank = rank;
    plan_end_of_turn(runner);
    pthread_cond_broadcast(&runner->changed);
  }
  pthread_mutex_unlock(&runner->lock);
}

void ks_turn_leave(KsTurn *turn) {
  KsRunner *runner = turn->runner;
  pthread_mutex_lock(&runner->lock);
  turn->charged = get_charge_now(turn);
  turn->used += g_get_monotonic_time() - turn->entered;
  if (turn->rank == KS_RANK_URGENT && turn->used >= URGENT_MICROSECONDS)
    turn->rank = KS_RANK_ORDINARY;
  runner->clock = MAX(runner->clock, turn->charged);
  runner->holder = NULL;
  pthread_cond_broadcast(&runner->changed);
  pthread_mutex_unlock(&runner->lock);
}

gboolean ks_turn_is_over(const KsTurn *turn) {
  gint64 ends = turn->runner->turn_ends;
  return ends != G_MAXINT64 && g_get_monotonic_time() >= ends;
}

double ks_turn_get_seconds(const KsTurn *turn) {
  return (double)(turn->used + g_get_monotonic_time() - turn->entered) / G_USEC_PER_SEC;
}
