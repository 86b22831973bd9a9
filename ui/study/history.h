/* Undo and redo of a session's data options, panels, methods and parameters.
 *
 * Signals: "changed". */
#pragma once

#include "ui/study/session.h"

#define KS_TYPE_HISTORY (ks_history_get_type())
G_DECLARE_FINAL_TYPE(KsHistory, ks_history, KS, HISTORY, GObject)

/* It watches the session, and starts again whenever that shows another source. */
KsHistory *ks_history_new(KsSession *session);

/* Forgets every step. */
void ks_history_clear(KsHistory *self);

gboolean ks_history_can_undo(KsHistory *self);
gboolean ks_history_can_redo(KsHistory *self);

/* Neither touches the appearance, the selection, or a panel that the step did not change. */
void ks_history_undo(KsHistory *self);
void ks_history_redo(KsHistory *self);
