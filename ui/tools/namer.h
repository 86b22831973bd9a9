/* The inspector's entry that names the selected rows, or corrects their label. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

GtkWidget *ks_namer_new(KsSession *session);

/* Puts the focus in the entry, ready for a group's name or else for a class. */
void ks_namer_begin(GtkWidget *namer, gboolean corrects);
