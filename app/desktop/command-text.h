/* The window's view as a command line. */
#pragma once

#include "ui/study/session.h"

/* The “compare” command, quoted for a shell, that fits the same panels to the same rows from any
 * folder. The session must have data. */
char *ks_command_text_new(KsSession *session);
