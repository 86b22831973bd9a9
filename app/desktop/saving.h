/* Saving a study's workspace, and asking before its work is lost. */
#pragma once

#include "ui/widgets/window/window.h"

typedef void (*KsLeaveFunc)(KsWindow *window, const char *argument);

/* Asks where, and saves the study's workspace there. */
void ks_saving_choose_name(KsWindow *window, KsStudy *study);

/* Whether leaving the study now would lose work, or cut a save short. */
gboolean ks_saving_is_needed(KsStudy *study, gboolean is_closing);

/* Calls `leave` once none of the study's work would be lost, which may mean asking the user, who
 * may refuse. `argument` is copied, and may be NULL. `is_closing` counts more changes as work. */
void ks_saving_leave(KsWindow *window, KsStudy *study, gboolean is_closing, KsLeaveFunc leave,
                     const char *argument);
