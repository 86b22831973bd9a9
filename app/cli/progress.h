/* A line of progress on a terminal, which is rewritten in place and erased when it goes. */
#pragma once

#include "engine/core/context.h"

typedef struct {
  const char *subject;
  gint64 next_draw;
  gboolean drawn;
} KsProgressLine;

KsProgressLine ks_progress_line_start(const char *subject);

/* `fraction` is negative when unknown. */
void ks_progress_line_draw(KsProgressLine *line, const char *activity, double fraction);

void ks_progress_line_erase(KsProgressLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsProgressLine, ks_progress_line_erase)

/* A context whose progress goes to the line. */
KsContext *ks_progress_line_new_context(KsProgressLine *line);
