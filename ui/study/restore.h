/* Between a session and a KsView. */
#pragma once

#include "ui/study/session.h"
#include "ui/study/workspace/view.h"

/* What the session shows. It must have data. */
KsView *ks_session_capture(KsSession *session);

/* The same with only the data options and the panels, which takes no time on any data. */
KsView *ks_session_capture_panels(KsSession *session);

typedef enum { KS_RESTORE_REUSE_DATA, KS_RESTORE_READ_DATA } KsRestoreMode;

typedef void (*KsRestoredFunc)(GObject *owner);

/* Shows a view. Panels that already match keep their fits. Data is prepared or read only if the
 * options or `mode` need it; should that fail, be cancelled or be overtaken, nothing changes.
 * Otherwise `restored`, which may be NULL, is called if `owner` still lives: perhaps at once. */
void ks_session_restore(KsSession *session, const KsView *view, KsRestoreMode mode,
                        KsRestoredFunc restored, gpointer owner);

/* Whether a view is waiting for its data. */
gboolean ks_session_is_restoring(KsSession *session);

/* Calls `handler` with `object` whenever what would be captured may have changed. */
void ks_session_follow_view(KsSession *session, GCallback handler, gpointer object);
