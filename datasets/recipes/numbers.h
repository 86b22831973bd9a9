/* Turns columns of exact numbers into single precision. Each is first centred and scaled in double
 * precision, so that neither its units nor its distance from zero cost digits. */
#pragma once

#include "datasets/recipes/inputs.h"

/* Sets the recipe's unit, and each exact column's centre and unit. `stored` holds the training
 * rows' other features. */
gboolean ks_numbers_fit(KsRecipe *recipe, const KsInputs *inputs, const KsRows *train,
                        const KsMatrix *stored, GPtrArray *notes, GError **error);

/* A dense matrix of the exact columns, with NaN where a value is missing. */
KsMatrix *ks_numbers_encode(const KsRecipe *recipe, const KsInputs *inputs, const KsRows *rows,
                            GError **error);
