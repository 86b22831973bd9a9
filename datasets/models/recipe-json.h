/* A recipe in a model file: a JSON object, and the arrays "scaling" and "word_weights". */
#pragma once

#include "datasets/json/json.h"
#include "datasets/recipes/recipe.h"
#include "engine/core/model.h"

void ks_recipe_write(const KsRecipe *recipe, JsonObject *object, KsModel *arrays);

/* Sets a KS_ERROR_DATA that names the key or the array if it is not sound. */
KsRecipe *ks_recipe_read(JsonObject *object, const KsModel *arrays, GError **error);
