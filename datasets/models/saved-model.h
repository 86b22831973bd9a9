/* All that is needed to place and label new rows: a recipe, a model, and the names of its results.
 */
#pragma once

#include "datasets/preparation/prepare.h"
#include "engine/core/fit.h"

typedef struct {
  KsRecipe *recipe;
  KsReduction *reduction; /* May be NULL. */
  KsModel *model;         /* With the arrays of predictor.h and novelty.h. */
  char *method;           /* As a spec. It is for people: nothing is done by it. */
  char *label_name;       /* NULL if it predicts nothing. */
  GStrv class_names;      /* NULL for a numeric label. */
  /* The options that decide what a cell means, with which new files are read too. */
  GStrv missing, skip_checks;
} KsSavedModel;
KS_DEFINE_SHARED(KsSavedModel)

/* A zeroed one, which frees what it is given. */
KsSavedModel *ks_saved_model_new(void);

/* From a finished fit to the prepared data. */
KsSavedModel *ks_saved_model_learn(KsContext *context, const KsPrepared *prepared,
                                   const KsEmbedding *embedding);

/* For whoever saves a model of which ks_model_holds_rows() is true. */
#define KS_MODEL_HOLDS_ROWS                                                                        \
  "The model contains the training rows, which it needs to place new ones. Share it only as you "  \
  "would share the data."
