/* Scores: the table, and the pages that say how far it can be trusted. */
#pragma once

#include "ui/study/score-sheet.h"

#include <gtk/gtk.h>

GtkWidget *ks_score_pane_new(KsSession *session);

KsScoreSheet *ks_score_pane_make_sheet(GtkWidget *pane);
