/* The one thread pool. OpenBLAS runs single-threaded inside its chunks. */
#pragma once

#include "engine/core/context.h"

/* Works on `begin` up to `end`. It must not touch the context. */
typedef void (*KsRangeFunc)(gsize begin, gsize end, gpointer data);

#define KS_MOST_THREADS 1024

/* Sets how many threads a loop may use, its caller's included. Call it before any context is made.
 */
void ks_parallel_set_threads(guint count);

/* That number, or else the processors that this process may run on. */
guint ks_parallel_count_threads(void);

/* Starts the pool, and keeps OpenBLAS's work in the calling thread. Making a context does this. */
void ks_parallel_init(void);

/* Lowers for good the priority of this thread, and of the pool's threads once they help it. */
void ks_parallel_lower_priority(void);

/* Runs `func` over 0 up to `count` in chunks of exactly `grain` (but for the last), on all cores.
 *
 * Chunks do not depend on the number of cores, so neither does a sum gathered in chunk order:
 * `begin / grain` numbers a chunk. Between chunks the loop yields and cancels, so a chunk should
 * take from 20 µs to 5 ms. Denormals are flushed to zero inside. With a NULL context the loop
 * always runs to its end. */
gboolean ks_parallel_for(KsContext *context, gsize count, gsize grain, KsRangeFunc func,
                         gpointer data);

/* The same in two parts, between which the caller may do other work and run other loops. Meanwhile
 * the other cores start on this one. Every loop that is begun must be finished. */
typedef struct KsLoop KsLoop;
KsLoop *ks_parallel_begin(KsContext *context, gsize count, gsize grain, KsRangeFunc func,
                          gpointer data);
gboolean ks_parallel_finish(KsLoop *loop);

/* The number of chunks in such a loop. */
static inline gsize ks_chunk_count(gsize count, gsize grain) {
  return (count + grain - 1) / grain;
}
