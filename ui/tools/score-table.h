/* The tool that scores every panel, beside the original space and guessing. */
#pragma once

#include "ui/study/score-sheet.h"
#include "ui/study/session.h"

#include <gtk/gtk.h>

#define KS_TYPE_SCORE_TABLE (ks_score_table_get_type())
G_DECLARE_FINAL_TYPE(KsScoreTable, ks_score_table, KS, SCORE_TABLE, GtkBox)

/* The session must have data. */
GtkWidget *ks_score_table_new(KsSession *session);

/* The scores as they stand, with the session's comparison if it has one. */
KsScoreSheet *ks_score_table_make_sheet(KsScoreTable *self);
