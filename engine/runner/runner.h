/* The engine thread: one task computes at a time, on all cores, and tasks take short turns.
 *
 * Each task has a stack of its own (see lane.h), so even a long stage in the middle of a step gives
 * way between two chunks of a loop, and no method has to be written as a state machine. */
#pragma once

#include "engine/core/cache.h"

typedef struct KsRunner KsRunner;
KS_DEFINE_SHARED(KsRunner)

/* One task's place in the queue for the cores. */
typedef struct {
  KsRunner *runner;
  gboolean background; /* It gets a smaller share. */
  gint64 charged;      /* Microseconds on the runner's fair clock: the least goes next. */
  gint64 used;         /* Microseconds really spent computing. */
  gint64 entered;
} KsTurn;

KsRunner *ks_runner_new(void);

/* The stages that its tasks share. */
KsCache *ks_runner_get_cache(KsRunner *runner);

/* Runs `func` on a thread that ks_runner_join() waits for. */
void ks_runner_spawn(KsRunner *runner, GThreadFunc func, gpointer data);

/* Waits for the threads of closed lanes, which takes one chunk of work. Close every lane first. */
void ks_runner_join(KsRunner *runner);

/* Waits until it is this task's turn. A new task goes ahead of those that have run for a while. */
void ks_turn_enter(KsTurn *turn);

/* Moves a waiting task to the head of the queue, so that a cancelled one ends at once. */
void ks_turn_hurry(KsTurn *turn);

/* Hands the cores on. */
void ks_turn_leave(KsTurn *turn);

/* Whether another task has waited long enough. */
gboolean ks_turn_is_over(const KsTurn *turn);

/* The seconds computed so far, by a task that holds its turn. */
double ks_turn_get_seconds(const KsTurn *turn);
