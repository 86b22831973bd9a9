/* How a panel's features differ from the study's. */
#pragma once

#include "datasets/table/dataset.h"

/* Zeroed, it means the study's own features. Its strings are interned, so it is copied by value. */
typedef struct {
  const char *file;    /* Another file's features for the same rows, or NULL. */
  const char *columns; /* Names or patterns, as in "age,bert_*"; NULL for the usual ones. */
  KsScale scale;
} KsFeatureChoice;

static inline gboolean ks_feature_choices_equal(KsFeatureChoice a, KsFeatureChoice b) {
  return a.file == b.file && a.columns == b.columns && a.scale == b.scale;
}

static inline gboolean ks_feature_choice_is_own(KsFeatureChoice choice) {
  return choice.file || choice.columns || choice.scale != KS_SCALE_DEFAULT;
}

/* In a few words, as in "bert.npy · unit". Empty for the study's features. */
char *ks_feature_choice_describe(KsFeatureChoice choice);
