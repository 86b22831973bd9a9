#include "tests/bench/stalls.h"

/* A poll function takes no data of its own. */
static KsStall woke, longest;

double ks_clock_read(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static KsStall read_clocks(void) {
  return (KsStall){ks_clock_read(CLOCK_MONOTONIC), ks_clock_read(CLOCK_THREAD_CPUTIME_ID)};
}

KsStall ks_stalls_get_longest(void) {
  KsStall now = read_clocks();
  return (KsStall){MAX(longest.elapsed, now.elapsed - woke.elapsed),
                   MAX(longest.cpu, now.cpu - woke.cpu)};
}

static int time_poll(GPollFD *descriptors, guint count, int timeout) {
  longest = ks_stalls_get_longest();
  int ready = g_poll(descriptors, count, timeout);
  woke = read_clocks();
  return ready;
}

void ks_stalls_reset(void) {
  g_main_context_set_poll_func(NULL, time_poll);
  longest = (KsStall){0};
  woke = read_clocks();
}

static void raise_flag(gpointer flag) {
  *(gboolean *)flag = TRUE;
}

void ks_stalls_run(guint milliseconds) {
  gboolean over = FALSE;
  g_timeout_add_once(milliseconds, raise_flag, &over);
  while (!over)
    g_main_context_iteration(NULL, TRUE);
}
