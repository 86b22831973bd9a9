/* Choosing a setting by stratified k-fold cross-validation. No held-out row or label is read. */
#pragma once

#include "engine/core/spec.h"
#include "engine/scores/neighbour-error.h"

#define KS_FOLDS 5
/* With more training rows than this, the folds divide a stratified sample of this many. */
#define KS_FOLD_SAMPLE_ROWS 2000

typedef struct {
  gsize rows;                    /* The training rows that were divided. */
  KsProblem *problems[KS_FOLDS]; /* Each holds out one fold, and trains on the others. */
} KsFolds;
KS_DEFINE_SHARED(KsFolds)

/* Deals the training rows into folds that have like shares of each class, or of each part of a
 * numeric target's range. It fails with a KS_ERROR_DATA if there are too few labels. */
KsFolds *ks_folds_new(KsContext *context, const KsProblem *problem);

/* Fits every fold and pools their errors. `held_out` is then the validation error. */
gboolean ks_cross_validate(KsContext *context, const KsFolds *folds, const KsSpec *spec,
                           KsErrors *errors);

/* Among the errors at rising values of a parameter, the index of the least validation error, or -1
 * if all are NaN. Ties go to the smoother setting. */
gssize ks_cross_validation_choose(const KsMethod *method, const KsParameter *parameter,
                                  const KsErrors *errors, gsize count);
