/* The vocabulary of the training documents, and the tf-idf weights of any documents. */
#pragma once

#include "datasets/recipes/inputs.h"

/* Sets the recipe's words and their weights. */
gboolean ks_words_fit(KsRecipe *recipe, const KsRows *train, GError **error);

/* A sparse row of unit length for each document. */
KsMatrix *ks_words_weigh(const KsRecipe *recipe, const KsRows *rows, GError **error);
