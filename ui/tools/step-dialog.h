/* Asks for a step's words, and adds it to a lesson with the view and the tool on show. */
#pragma once

#include "ui/widgets/window/window.h"

void ks_step_dialog_present(KsWindow *window);
