/* The engine thread: one task computes at a time, on all cores, and tasks take short turns.
 *
 * Each task has a stack of its own (see lane.h), so even a long stage in the middle of a step gives
 * way between two chunks of a loop, and no method has to be written as a state machine. */
#pragma once

#include "engine/core/cache.h"

typedef struct KsRunner KsRunner;
KS_DEFINE_SHARED(KsRunner)

/* A task of a higher rank takes the cores at the end of the chunk under way. */
typedef enum { KS_RANK_ORDINARY, KS_RANK_URGENT, KS_RANK_ENDING } KsRank;

/* One task's place in the queue for the cores. */
typedef struct {
  KsRunner *runner;
  gboolean background; /* It gets a smaller share. */
  KsRank rank;
  gint64 charged; /* Microseconds on the runner's fair clock: the least goes next. */
  gint64 used;    /* Microseconds really spent computing. */
  gint64 entered;
} KsTurn;

KsRunner *ks_runner_new(void);

/* The stages that its tasks share. */
KsCache *ks_runner_get_cache(KsRunner *runner);

/* Drops the finished stages, or a reference to a shared block, on another thread: handing a
 * gigabyte back to the system takes longer than a window may stall. */
void ks_runner_clear_cache(KsRunner *runner);
void ks_runner_discard(KsRunner *runner, gpointer block);

/* Runs `func` on a thread of low priority that ks_runner_join() waits for. */
void ks_runner_spawn(KsRunner *runner, GThreadFunc func, gpointer data);

/* Waits for the threads of closed lanes, which takes one chunk of work. Close every lane first. */
void ks_runner_join(KsRunner *runner);

/* Whether an urgent task has only just come, as they do while a slider is dragged. */
gboolean ks_runner_is_in_drag(const KsRunner *runner);

/* Waits until it is this task's turn. A new task goes ahead of those that have run for a while. */
void ks_turn_enter(KsTurn *turn);

/* Changes a task's rank, from any thread. Urgency lapses after half a second of computing. */
void ks_turn_set_rank(KsTurn *turn, KsRank rank);

/* Hands the cores on. */
void ks_turn_leave(KsTurn *turn);

/* Whether another task has waited long enough. */
gboolean ks_turn_is_over(const KsTurn *turn);

/* The seconds computed so far, by a task that holds its turn. */
double ks_turn_get_seconds(const KsTurn *turn);
