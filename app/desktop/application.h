/* The desktop application, and its windows with their actions. */
#pragma once

#include "app/arguments.h"
#include "app/desktop/identity.h"
#include "ui/widgets/window/window.h"

#define KS_TYPE_APPLICATION (ks_application_get_type())
G_DECLARE_FINAL_TYPE(KsApplication, ks_application, KS, APPLICATION, AdwApplication)

/* An application whose windows compute on `runner`. */
KsApplication *ks_application_new(KsRunner *runner);

/* Shows a window on the arguments' workspace, data and methods, or on the defaults for those left
 * out. */
KsWindow *ks_application_open_window(KsApplication *self, const KsArguments *arguments);
