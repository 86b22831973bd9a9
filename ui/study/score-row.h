/* One line of the table of scores, kept up to date in the background.
 *
 * Signal "changed". Running dispose stops its work. */
#pragma once

#include "engine/scores/caution.h"
#include "engine/scores/scores.h"
#include "ui/study/session.h"

#define KS_TYPE_SCORE_ROW (ks_score_row_get_type())
G_DECLARE_FINAL_TYPE(KsScoreRow, ks_score_row, KS, SCORE_ROW, GObject)

typedef enum { KS_SCORED_PANEL, KS_SCORED_ORIGINAL, KS_SCORED_GUESSING } KsScored;

/* Always of the present data and settings: a figure is NaN from the moment that it is stale. */
typedef struct {
  KsScored subject;
  KsPanel *panel; /* NULL for a baseline. */
  gboolean pending, failed;
  KsScores scores;
  gsize errors_sampled;
  double seconds;
  KsCaution caution;
  KsDense *losses; /* Of each point, for a panel with labels; or NULL. */
} KsScoreLine;

/* Scores a panel's finished fits. The panel keeps the result for the next row that asks. */
KsScoreRow *ks_score_row_new(KsSession *session, KsPanel *panel);

/* Scores the original space or guessing, on the session's data. */
KsScoreRow *ks_score_row_new_baseline(KsSession *session, KsScored subject);

const KsScoreLine *ks_score_row_get_line(KsScoreRow *self);
