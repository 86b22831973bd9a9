/* Keeps a study's unsaved edits in a workspace of the user's state folder, so that a crash does not
 * lose them. A lock beside the file says that its program still runs. */
#pragma once

#include "ui/study/study.h"

#define KS_TYPE_RECOVERY (ks_recovery_get_type())
G_DECLARE_FINAL_TYPE(KsRecovery, ks_recovery, KS, RECOVERY, GObject)

KsRecovery *ks_recovery_new(KsStudy *study);

/* Deletes its file for good: the user has saved the edits, or let them go. */
void ks_recovery_close(KsRecovery *self);

/* The newest file that a program left behind, or NULL. */
char *ks_recovery_find(void);

/* Opens such a file in the study. It is deleted only once its edits are kept anew, or saved. */
void ks_recovery_restore(KsRecovery *self, const char *path);

void ks_recovery_discard(const char *path);
