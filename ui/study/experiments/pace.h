/* How often an experiment shows its charts while they fill in. */
#pragma once

#include <glib.h>

typedef struct {
  gint64 next;
} KsPace;

/* Call it at the start, and after each showing. */
static inline KsPace ks_pace_start(void) {
  return (KsPace){g_get_monotonic_time() + 60 * G_TIME_SPAN_MILLISECOND};
}

/* Whether it is time to show them again. */
static inline gboolean ks_pace_is_due(KsPace pace) {
  return g_get_monotonic_time() >= pace.next;
}
