/* The columns of the table of scores: what each means, and how its cells look. */
#pragma once

#include "engine/scores/uncertainty.h"
#include "ui/study/score-row.h"

#include <gtk/gtk.h>

typedef enum {
  KS_COLUMN_METHOD,
  KS_COLUMN_TRAINING,
  KS_COLUMN_HELD_OUT,
  KS_COLUMN_TRUST,
  KS_COLUMN_CONTINUITY,
  KS_COLUMN_SHEPARD,
  KS_COLUMN_HSIC,
  KS_COLUMN_TIME,
  KS_COLUMN_COUNT,
} KsScoreColumn;

/* A column's heading, and the sentences that explain it. */
const char *ks_score_column_get_title(KsScoreColumn column, KsLabelKind kind);
const char *ks_score_column_get_help(KsScoreColumn column, KsLabelKind kind);

/* Names from A to Z, and figures from the best to the worst and then the missing. */
int ks_score_column_compare(KsScoreColumn column, const KsScoreLine *a, const KsScoreLine *b);

/* Only the two errors are tested, row by row. `rows` is a list of KsScoreRow. */
KsStanding ks_score_line_get_standing(KsScoreColumn column, const KsScoreLine *line,
                                      GListModel *rows);

GtkWidget *ks_score_cell_new(KsScoreColumn column);

/* Shows a line's figure, which stands out if it is reliably the best among `rows`. */
void ks_score_cell_show(GtkWidget *cell, KsScoreColumn column, const KsScoreLine *line,
                        GListModel *rows, KsLabelKind kind);
