/* The two panels whose disagreement colours the points. It shows only under that colouring. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

#define KS_TYPE_PAIR_CHOOSER (ks_pair_chooser_get_type())
G_DECLARE_FINAL_TYPE(KsPairChooser, ks_pair_chooser, KS, PAIR_CHOOSER, GtkBox)

GtkWidget *ks_pair_chooser_new(KsSession *session);

/* The pair to start from: the first two panels whose features differ, or else the first two. */
void ks_pair_suggest(KsSession *session, guint pair[2]);
