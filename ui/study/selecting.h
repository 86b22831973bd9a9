/* Changes to a session's selection. None of them selects a point of a hidden class. */
#pragma once

#include "ui/study/session.h"

/* Selects the shown points among the flagged ones, and returns how many those are. Takes over
 * `flags`, which has one for each point of the open data. */
gsize ks_session_select_take(KsSession *session, guint8 *flags);

void ks_session_select_all(KsSession *session);
void ks_session_select_inverse(KsSession *session);

/* Drops any selected points that have been hidden since. */
void ks_session_deselect_hidden(KsSession *session);
