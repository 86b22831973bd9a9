/* Fits a recipe. Whatever it learns (means, scales, values, words) comes from training rows only.
 */
#pragma once

#include "datasets/recipes/counts.h"
#include "datasets/recipes/encoding.h"

typedef struct {
  KsRows train;
  const guint8 *used;     /* A flag for each of the data set's columns that gives features. */
  gboolean uses_nameless; /* Whether the data set's words or array do too. */
  KsScale scale;
  gsize held_out;          /* How many more rows follow the training rows in their list. */
  KsCountStep count_steps; /* None for measurements. */
} KsRecipeRequest;

/* Also fills the zeroed `train` and `test`, which must be cleared even after a failure. */
KsRecipe *ks_recipe_fit(const KsRecipeRequest *request, GPtrArray *notes, KsEncoded *train,
                        KsEncoded *test, GError **error);
