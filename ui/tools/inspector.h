/* The tool that says what the selected rows are. */
#pragma once

#include "datasets/preparation/summary.h"
#include "ui/study/session.h"

#include <adwaita.h>

#define KS_TYPE_INSPECTOR (ks_inspector_get_type())
G_DECLARE_FINAL_TYPE(KsInspector, ks_inspector, KS, INSPECTOR, AdwBin)

/* While it lives, it marks a lone selected row's neighbours in every panel. */
GtkWidget *ks_inspector_new(KsSession *session);

/* Asks for a name for the selected rows, or else for their right label. */
void ks_inspector_begin_naming(GtkWidget *inspector, gboolean corrects);

/* Its pages: for one row with its neighbours, and for several against the rest. */
void ks_inspector_describe_row(GtkBox *page, KsSession *session, const KsSummary *summary);
void ks_inspector_describe_rows(GtkBox *page, const KsSummary *summary);

/* Starts a section of a page. */
void ks_inspector_add_heading(GtkBox *page, const char *title, const char *help);
