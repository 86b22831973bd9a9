#include "app/cli/progress.h"

#include <unistd.h>

#define REDRAW_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define ERASE_LINE "\r\033[K"

KsProgressLine ks_progress_line_start(const char *subject) {
  gboolean visible = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
  return (KsProgressLine){subject, visible ? g_get_monotonic_time() + REDRAW_INTERVAL : G_MAXINT64,
                          FALSE};
}

void ks_progress_line_draw(KsProgressLine *line, const char *activity, double fraction) {
  gint64 now = g_get_monotonic_time();
  if (now < line->next_draw)
    return;
  line->next_draw = now + REDRAW_INTERVAL;
  line->drawn = TRUE;
  g_printerr(ERASE_LINE "%s: %s…", line->subject, activity);
  if (fraction >= 0)
    g_printerr(" %.0f%%", 100 * fraction);
}

void ks_progress_line_erase(KsProgressLine *line) {
  if (line->drawn)
    g_printerr(ERASE_LINE);
  line->drawn = FALSE;
}

static void report(gpointer line, const char *activity, double fraction) {
  ks_progress_line_draw(line, activity, fraction);
}

KsContext *ks_progress_line_new_context(KsProgressLine *line) {
  KsContext *context = ks_context_new(NULL);
  context->host.report = report;
  context->host_data = line;
  return context;
}
