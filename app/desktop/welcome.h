/* The first launch's bar. */
#pragma once

#include "ui/widgets/window/window.h"

/* Shows it, unless it has been dismissed. */
void ks_welcome_offer(KsWindow *window);
