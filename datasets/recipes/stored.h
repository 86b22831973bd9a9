/* The features that a data set holds in its matrix: words, an array's numbers, or pixels. */
#pragma once

#include "datasets/recipes/inputs.h"

/* Those of some rows, not yet divided by the recipe's unit. It may be the data set's own matrix. */
KsMatrix *ks_stored_gather(const KsRecipe *recipe, const KsInputs *inputs, const KsRows *rows,
                           GError **error);

/* Replaces the data set's own matrix by a copy, which may be changed. It leaves any other. */
gboolean ks_stored_detach(const KsRows *rows, KsMatrix **matrix, GError **error);
