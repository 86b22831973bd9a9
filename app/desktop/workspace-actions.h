/* A window's workspace. */
#pragma once

#include "ui/model/document.h"
#include "ui/model/history.h"
#include "ui/widgets/window.h"

KsDocument *ks_window_get_document(KsWindow *window);
KsHistory *ks_window_get_history(KsWindow *window);

typedef void (*KsLeaveFunc)(KsWindow *window, const char *argument);

/* Calls `leave` once no change to a workspace would be lost, which may mean asking the user, who
 * may refuse. `argument` is copied, and may be NULL. */
void ks_window_leave_workspace(KsWindow *window, KsLeaveFunc leave, const char *argument);
