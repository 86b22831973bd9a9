#include "ui/study/selecting.h"

#include <string.h>

static gsize select_in_shown_classes(KsSession *session, guint8 *flags) {
  const KsColouring *colouring = ks_session_get_colouring(session);
  const guint8 *hidden = ks_session_get_hidden(session);
  const KsSelection *filtered = ks_session_get_filtered(session);
  for (gsize point = 0; point < colouring->count; point++)
    flags[point] &= !hidden[colouring->groups[point]] && !ks_selection_has(filtered, point);
  g_autoptr(KsSelection) selection = ks_selection_new_take(flags, colouring->count);
  KsHighlights *highlights = ks_session_get_highlights(session);
  const KsSelection *old = ks_highlights_get_selection(highlights);
  if (!old || !selection || memcmp(old->flags, selection->flags, old->count) != 0)
    ks_highlights_set_selection(highlights, selection);
  return selection ? selection->size : 0;
}

/* Under another colouring, its legend hides points too. The active panel's is the one that counts.
 */
gsize ks_session_select_take(KsSession *session, guint8 *flags) {
  KsColours *colours = ks_session_get_colours(session);
  const KsColouring *colouring = ks_colours_get(colours, ks_session_get_active(session));
  const guint8 *hidden = ks_colours_are_own(colours, ks_session_get_active(session))
                             ? NULL
                             : ks_colours_get_hidden(colours);
  for (gsize point = 0; colouring && hidden && point < colouring->count; point++)
    flags[point] &= !hidden[colouring->groups[point]];
  return select_in_shown_classes(session, flags);
}

static void select_all_but(KsSession *session, const KsSelection *left_out) {
  gsize count = ks_session_get_colouring(session)->count;
  guint8 *flags = g_new0(guint8, count);
  for (gsize point = 0; point < count; point++)
    flags[point] = !ks_selection_has(left_out, point);
  ks_session_select_take(session, flags);
}

void ks_session_select_all(KsSession *session) {
  select_all_but(session, NULL);
}

void ks_session_select_inverse(KsSession *session) {
  select_all_but(session, ks_highlights_get_selection(ks_session_get_highlights(session)));
}

void ks_session_deselect_hidden(KsSession *session) {
  const KsSelection *selection = ks_highlights_get_selection(ks_session_get_highlights(session));
  if (selection)
    select_in_shown_classes(session, g_memdup2(selection->flags, selection->count));
}
