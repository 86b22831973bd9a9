/* Predicts the label of a placed row from the labelled training rows near it in the embedding. */
#pragma once

#include "engine/core/fit.h"

/* The share of numbers that a prediction's interval is meant to hold. */
#define KS_PREDICTION_COVERAGE 0.9

typedef struct {
  double label; /* A class from 0, or a number. */
  /* From 0 to 1. For a class, about the chance that it is right. For a number, the share of the
   * label's variance that is absent among the neighbours. */
  double confidence;
  double low, high; /* For a number. */
} KsPrediction;

/* Adds the labelled training rows' coordinates and labels. If none has a label, it adds the
 * coordinates of all. */
gboolean ks_predictor_learn(KsContext *context, const KsEmbedding *embedding, KsModel *model);

gboolean ks_model_predicts(const KsModel *model);

/* For a model from a file. `classes` is 0 for a numeric label. */
gboolean ks_predictor_check(const KsModel *model, gsize classes, GError **error);

/* Writes a prediction for each row of `coordinates`. */
gboolean ks_predict(KsContext *context, const KsModel *model, gsize classes,
                    const KsDense *coordinates, KsPrediction *predictions);
