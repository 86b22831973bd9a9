/* A feature for each value that a column has among the training rows. */
#pragma once

#include "datasets/recipes/inputs.h"

/* What a row has in place of one of the recipe's values. */
#define KS_VALUE_MISSING (-1)
#define KS_VALUE_UNSEEN (-2)

/* Sets the values and their shares. */
gboolean ks_one_hot_fit(KsRecipeColumn *use, const KsColumn *column, const KsRows *train,
                        GError **error);

/* Each row's place among the recipe's values. Free with g_free(). */
gint32 *ks_one_hot_encode(const KsRecipeColumn *use, const KsColumn *column, const KsRows *rows);
