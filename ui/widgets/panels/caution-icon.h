/* The sign beside an error that is not to be believed. */
#pragma once

#include "engine/scores/caution.h"

#include <gtk/gtk.h>

/* Makes an image show a caution and explain it in its tooltip, or hides it if there is none. */
void ks_caution_icon_show(GtkWidget *image, KsCaution caution);
