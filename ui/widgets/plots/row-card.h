/* What one row is: its label, and its image, text or values. */
#pragma once

#include "ui/study/session.h"

#include <gtk/gtk.h>

/* A card for a point of the open data. It shows at most `lines` of text or values. */
GtkWidget *ks_row_card_new(KsSession *session, gsize point, int lines);

/* Its parts: the marker; that with the row's name, label and number; and its other columns. */
GtkWidget *ks_point_swatch_new(KsSession *session, gsize point);
GtkWidget *ks_row_heading_new(KsSession *session, gsize point);
GtkWidget *ks_row_values_new(const KsPrepared *prepared, gsize row, int lines);

/* A line that tells a point from others: its name, or the start of its text, or its number. */
char *ks_row_describe(const KsPrepared *prepared, gsize point);

/* Row-major grey levels, enlarged to about `size` pixels with their own pixels kept sharp. */
GtkWidget *ks_image_new(const KsImageShape *shape, const guint8 *greys, int size);

/* The same for a row's image. */
GtkWidget *ks_thumbnail_new(const KsDataset *dataset, gsize row, int size);

/* The same for an added row, with its prediction. */
GtkWidget *ks_added_row_card_new(const KsNewRows *rows, gsize index);
