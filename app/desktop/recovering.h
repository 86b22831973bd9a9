/* Keeps the window's edits safe from a crash, and offers back those that one left behind. */
#pragma once

#include "ui/widgets/window/window.h"

void ks_recovering_start(KsWindow *window);
