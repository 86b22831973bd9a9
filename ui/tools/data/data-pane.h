/* The four pages of the pane below the plots, which share a heading that switches between them. */
#pragma once

#include "ui/study/session.h"

#include <adwaita.h>

#define KS_TYPE_DATA_PAGE (ks_data_page_get_type())
G_DECLARE_DERIVABLE_TYPE(KsDataPage, ks_data_page, KS, DATA_PAGE, AdwBin)

struct _KsDataPageClass {
  AdwBinClass parent_class;
};

/* Gives a new page its session, and a lane whose updates go to `update` with the page. */
void ks_data_page_start(gpointer page, KsSession *session, KsUpdateFunc update);

KsSession *ks_data_page_get_session(gpointer page);
KsLane *ks_data_page_get_lane(gpointer page);

/* Adds a control to the heading, and returns it. */
gpointer ks_data_page_add_control(gpointer page, GtkWidget *control);

/* A button that calls `handler` with the page. */
GtkWidget *ks_data_page_new_button(gpointer page, const char *name, const char *label,
                                   const char *tooltip, GCallback handler);

GtkWidget *ks_row_page_new(KsSession *session);
GtkWidget *ks_group_page_new(KsSession *session);
GtkWidget *ks_marker_page_new(KsSession *session);
GtkWidget *ks_suspect_page_new(KsSession *session);

/* Starts on what the page's button of that name does. */
void ks_group_page_find_clusters(GtkWidget *page);

/* What a page of markers shows, or NULL. */
gconstpointer ks_marker_page_get_markers(GtkWidget *page);
