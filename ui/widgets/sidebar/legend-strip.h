/* The whole legend as a line of text under the plots, for when the side bar has no room for it. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

/* The session must outlast it. */
GtkWidget *ks_legend_strip_new(KsSession *session);
