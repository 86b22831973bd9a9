/* What `compare` found, as a table or as JSON. */
#pragma once

#include "engine/scores/baselines.h"
#include "engine/scores/scores.h"

typedef struct {
  const char *method;     /* As typed. */
  KsEmbedding *embedding; /* NULL if it failed. */
  GError *error;          /* Then, why. */
  double seconds;         /* This and the scores are NaN if it failed. */
  KsScores scores;
  KsErrors plane_errors; /* On the two axes that a figure shows. */
  gboolean own_features; /* The panel has them, and `original` is their error. */
  KsErrors original;
} KsResult;

void ks_report_print_table(const KsProblem *problem, const KsBaselines *baselines,
                           const KsResult *results, gsize count);

void ks_report_print_json(const KsProblem *problem, const KsBaselines *baselines,
                          const KsResult *results, gsize count);
