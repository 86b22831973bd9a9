/* Where a data set keeps what a recipe needs. */
#pragma once

#include "datasets/recipes/recipe.h"
#include "engine/core/context.h"

/* Some rows of a data set, and the context that work on them reports to, which may be NULL. */
typedef struct {
  KsContext *context;
  const KsDataset *dataset;
  const guint32 *rows;
  gsize count;
} KsRows;

typedef struct {
  /* The data set's column for each of the recipe's. NULL stands for zeros. */
  GPtrArray *columns;
  /* For the nameless and stored numbers: the feature that each column of the matrix is, or -1. If
   * that would not do, this is NULL, and `stored` lists a column for each of those features. */
  gssize *places;
  GPtrArray *stored;
} KsInputs;

/* Finds them by name in a data set that the recipe was not fitted to. A missing column is a
 * KS_ERROR_DATA that names it. The zeroed `inputs` must be cleared even after a failure. */
gboolean ks_inputs_find(const KsRecipe *recipe, const KsDataset *dataset, KsInputs *inputs,
                        GError **error);

void ks_inputs_clear(KsInputs *inputs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsInputs, ks_inputs_clear)

/* Writes a column's number for every row of the data set, with NaN for the recipe's missing codes.
 * `column` may be NULL, for zeros, and `use` too. */
void ks_inputs_read_numbers(const KsDataset *dataset, const KsColumn *column,
                            const KsRecipeColumn *use, double *numbers);
