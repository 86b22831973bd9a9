/* The card that follows the pointer over a point. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

/* Shows the session's hovered row on `overlay`, which holds the plots. */
void ks_hover_card_attach(GtkOverlay *overlay, KsSession *session);
