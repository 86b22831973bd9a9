/* Times each stretch that the main loop spends away from its poll. */
#pragma once

#include <glib.h>

/* The longest stretch, in seconds. CPU time leaves out what other programs took. */
typedef struct {
  double elapsed, cpu;
} KsStall;

/* Starts afresh. */
void ks_stalls_reset(void);

/* The longest since then. */
KsStall ks_stalls_get_longest(void);

/* Runs the main loop for that long, asleep when it has nothing to do. */
void ks_stalls_run(guint milliseconds);

/* Seconds on one of clock_gettime()'s clocks. */
double ks_clock_read(clockid_t clock);
