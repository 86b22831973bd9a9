/* From a data set to a problem: one split, and a recipe that is fitted to its training rows. */
#pragma once

#include "datasets/preparation/prepared.h"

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

/* The same data with every feature that it has, where the recipe keeps only the variable ones. A
 * cached stage, or `prepared` itself. */
KsPrepared *ks_prepared_get_every_feature(KsContext *context, const KsPrepared *prepared);

/* The problem whose features are those that the recipe names. */
static inline const KsProblem *ks_prepared_get_named(const KsPrepared *prepared) {
  return ks_problem_get_unreduced(prepared->problem);
}

/* Whether a problem is of the same split, whatever its features. */
static inline gboolean ks_prepared_shares_rows(const KsPrepared *prepared,
                                               const KsProblem *problem) {
  return problem->labels == prepared->split->labels;
}

/* Whether both have the same points and features, as after an edit. Their labels may differ. */
static inline gboolean ks_prepared_shares_points(const KsPrepared *a, const KsPrepared *b) {
  return a->recipe == b->recipe;
}

/* The data's own features, before any are set aside or reduced. */
gsize ks_prepared_count_features(const KsPrepared *prepared);

/* As in "2,007 × 256 · 10 classes". */
char *ks_prepared_describe(const KsPrepared *prepared);

/* A phrase for each step of the preparation of counts, and for the reduction. */
GStrv ks_prepared_describe_steps(const KsPrepared *prepared);
