/* Messages that show for a few seconds. */
#pragma once

#include <adwaita.h>

/* Shows plain text, in place of any toast that came before it. */
void ks_toast_show(AdwToastOverlay *overlay, const char *text);
