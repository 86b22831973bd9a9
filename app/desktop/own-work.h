/* The user's own work, put aside while a lesson has the window. */
#pragma once

#include "ui/widgets/window.h"

typedef struct KsOwnWork KsOwnWork;

/* Remembers the data, view, workspace, undo steps and tools, and closes the tools. */
KsOwnWork *ks_own_work_put_aside(KsWindow *window);

/* Brings it all back at once. If there was no data yet, it opens what was loading, or else the
 * default data. */
void ks_own_work_bring_back(const KsOwnWork *work, KsWindow *window);

void ks_own_work_free(KsOwnWork *work);
