/* A card for each group of an own column. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

GtkWidget *ks_group_list_new(void);

/* Shows a column of the open data, or a hint for NULL. The name that is being typed stays. */
void ks_group_list_show(GtkWidget *list, KsSession *session, const KsOwnColumn *column);
