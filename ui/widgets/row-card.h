/* What one row is: its label, and its image, text or values. */
#pragma once

#include "ui/model/session.h"

#include <gtk/gtk.h>

/* A card for a point of the open data. It shows at most `lines` of text or values. */
GtkWidget *ks_row_card_new(KsSession *session, gsize point, int lines);

/* A row's image, enlarged to about `size` pixels with its own pixels kept sharp. */
GtkWidget *ks_thumbnail_new(const KsDataset *dataset, gsize row, int size);
