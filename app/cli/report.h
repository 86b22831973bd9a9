/* What `compare` found, as a table or as JSON. */
#pragma once

#include "engine/scores/baselines.h"
#include "engine/scores/scores.h"
#include "ui/study/repeats.h"

typedef struct {
  const char *method;     /* As typed. */
  KsEmbedding *embedding; /* NULL if it failed. */
  GError *error;          /* Then, why. */
  double seconds;         /* This and the scores are NaN if it failed. */
  KsScores scores;
  KsErrors plane_errors; /* On the two axes that a figure shows. */
  gboolean own_features; /* The panel has them, and `original` is their error. */
  KsErrors original;
  KsDense *losses;     /* Of each point, or NULL. */
  KsStanding standing; /* Of its held-out error. */
} KsResult;

/* `comparison` is NULL without --repeats. */
void ks_report_print_table(const KsProblem *problem, const KsBaselines *baselines,
                           const KsResult *results, gsize count, const KsRepeats *comparison);

void ks_report_print_json(const KsProblem *problem, const KsBaselines *baselines,
                          const KsResult *results, gsize count, const KsRepeats *comparison);
