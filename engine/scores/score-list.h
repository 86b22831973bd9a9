/* Each score's names and format, for every table, caption and JSON key. */
#pragma once

#include "engine/scores/scores.h"

typedef enum {
  KS_SCORE_TRAINING,
  KS_SCORE_HELD_OUT,
  KS_SCORE_TRUST,
  KS_SCORE_CONTINUITY,
  KS_SCORE_SHEPARD,
  KS_SCORE_HSIC,
  KS_SCORE_TIME,
  KS_SCORE_COUNT,
} KsScore;

typedef struct {
  const char *key;     /* In JSON. */
  const char *heading; /* In a terminal. */
  const char *title;   /* In the window. */
  const char *help;
  int sign; /* −1 where more is better. */
} KsScoreName;

/* The two errors are named otherwise for a numeric label. */
const KsScoreName *ks_score_get_name(KsScore score, KsLabelKind kind);

double ks_score_get_value(KsScore score, const KsScores *scores, double seconds);

/* As in "5.5%", "61.3" or "0.987". */
char *ks_score_format(KsScore score, KsLabelKind kind, double value);
