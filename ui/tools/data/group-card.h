/* One group of an own column: to rename, merge, recolour, select or delete. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

/* `colouring` is the column's, for its count and its mean image. */
GtkWidget *ks_group_card_new(KsSession *session, const KsOwnColumn *column, guint group,
                             const KsColouring *colouring);

/* The entry of its name. */
GtkWidget *ks_group_card_get_entry(GtkWidget *card);
