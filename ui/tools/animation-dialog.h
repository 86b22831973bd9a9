/* Asks what to record of the active panel, and records it. */
#pragma once

#include "ui/study/animation.h"

#include <gtk/gtk.h>

typedef void (*KsRecordedFunc)(GtkWindow *parent, const KsRecording *recording);

/* The session must outlast the parent. */
void ks_animation_dialog_present(GtkWindow *parent, KsSession *session, KsRecordedFunc recorded);
