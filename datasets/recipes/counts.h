/* Counts, as of genes in cells: each row is scaled to one total, its logarithm is taken, and the
 * features that vary most for their mean are kept. */
#pragma once

#include "datasets/recipes/inputs.h"

#define KS_VARIABLE_FEATURES 2000

typedef enum {
  KS_COUNTS_DEPTH = 1 << 0,
  KS_COUNTS_LOG = 1 << 1,
  KS_COUNTS_VARIABLE = 1 << 2,
} KsCountStep;

/* The steps that --skip-steps leaves in. `skipped` may be NULL. */
KsCountStep ks_count_steps_parse(GStrv skipped);

/* Sets the recipe's steps from the training rows' encoded `counts`, and names its features anew. */
gboolean ks_counts_fit(KsRecipe *recipe, KsCountStep steps, const KsRows *train,
                       const KsMatrix *counts, GError **error);

/* The prepared features. Sets `factors` to what each row was multiplied by; free it with g_free().
 */
KsMatrix *ks_counts_apply(const KsRecipe *recipe, const KsRows *rows, const KsMatrix *counts,
                          float **factors, GError **error);

/* One count of a row with that factor. */
float ks_counts_prepare(const KsCountSteps *steps, float factor, float count);
