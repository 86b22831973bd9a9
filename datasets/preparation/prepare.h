/* From a data set to a problem: one split, and a recipe that is fitted to its training rows. */
#pragma once

#include "datasets/preparation/feature-choice.h"
#include "datasets/preparation/split.h"
#include "datasets/recipes/recipe.h"
#include "engine/core/problem.h"

typedef struct {
  KsSplit *split;
  KsFeatureChoice choice;
  KsDataset *table;     /* Where the features come from: as a rule, the split's data set. */
  guint32 *table_rows;  /* Each point's row there. */
  guint8 *used_columns; /* A flag for each of its columns that gives features. */
  KsRecipe *recipe;
  GPtrArray *recipe_notes; /* KsNote: those from fitting it. */
  KsProblem *problem;
  GPtrArray *findings; /* KsNote: what was picked or filled in, folded. */
  GStrv notes;         /* The same, worded for the command line. */
} KsPrepared;
KS_DEFINE_SHARED(KsPrepared)

/* Splits the data and prepares the study's features. Errors are as for ks_dataset_load(). */
KsPrepared *ks_prepare(const KsDataset *dataset, const KsDataOptions *options, KsContext *context,
                       GError **error);

/* The same for the data of `old`. Where only the label or the edits differ, and the points and
 * features stay, it shares the recipe and the features; and the problem too if the labels stay. */
KsPrepared *ks_prepare_again(const KsPrepared *old, const KsDataOptions *options,
                             KsContext *context, GError **error);

/* Prepares a panel's own features on the same split. Its notes are of those features alone. */
KsPrepared *ks_prepare_own_features(const KsSplit *split, KsFeatureChoice choice,
                                    KsContext *context, GError **error);

/* The same as a cached stage, or `prepared` itself if the choice is none. */
KsPrepared *ks_prepared_get_for_panel(KsContext *context, const KsPrepared *prepared,
                                      KsFeatureChoice choice);

/* Whether a problem is of the same split, whatever its features. */
static inline gboolean ks_prepared_shares_rows(const KsPrepared *prepared,
                                               const KsProblem *problem) {
  return problem->labels == prepared->split->labels;
}

/* Whether both have the same points and features, as after an edit. Their labels may differ. */
static inline gboolean ks_prepared_shares_points(const KsPrepared *a, const KsPrepared *b) {
  return a->recipe == b->recipe;
}

/* As in "2,007 × 256 · 10 classes". */
char *ks_prepared_describe(const KsPrepared *prepared);
