#include "datasets/recipes/recipe.h"

#include <math.h>

static void clear_column(gpointer data) {
  KsRecipeColumn *column = data;
  g_free(column->name);
  g_clear_pointer(&column->missing_codes, g_array_unref);
  g_strfreev(column->values);
  g_free(column->shares);
}

static void clear_recipe(gpointer data) {
  KsRecipe *recipe = data;
  g_strfreev(recipe->words);
  ks_shared_unref(recipe->word_weights);
  ks_shared_unref(recipe->counts.kept);
  g_free(recipe->text_column);
  g_array_unref(recipe->columns);
  ks_shared_unref(recipe->scaling);
  g_strfreev(recipe->feature_names);
}

KsRecipe *ks_recipe_new(void) {
  KsRecipe *recipe = ks_shared_new(sizeof *recipe, clear_recipe);
  recipe->columns = g_array_new(FALSE, TRUE, sizeof(KsRecipeColumn));
  g_array_set_clear_func(recipe->columns, clear_column);
  recipe->unit = 1;
  return recipe;
}

KsRecipeColumn *ks_recipe_add_column(KsRecipe *recipe, const char *name, KsColumnUse use) {
  KsRecipeColumn column = {g_strdup(name), use, .unit = 1, .constant = NAN};
  g_array_append_val(recipe->columns, column);
  return ks_recipe_get_column(recipe, recipe->columns->len - 1);
}

gsize ks_recipe_count_columns(const KsRecipe *recipe, KsColumnUse use) {
  gsize count = 0;
  for (guint i = 0; i < recipe->columns->len; i++)
    count += ks_recipe_get_column(recipe, i)->use == use;
  return count;
}

static GPtrArray *name_all(const KsRecipe *recipe) {
  GPtrArray *names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (GStrv word = recipe->words; word && *word; word++)
    g_ptr_array_add(names, g_strdup(*word));
  for (gsize k = 0; k < recipe->nameless; k++)
    g_ptr_array_add(names, g_strdup_printf("feature %zu", k + 1));
  for (guint i = 0; i < recipe->columns->len; i++) {
    const KsRecipeColumn *column = ks_recipe_get_column(recipe, i);
    if (column->use != KS_USE_ONE_HOT)
      g_ptr_array_add(names, g_strdup(column->name));
    for (GStrv value = column->values; value && *value; value++)
      g_ptr_array_add(names, g_strconcat(column->name, "=", *value, NULL));
  }
  return names;
}

void ks_recipe_name_features(KsRecipe *recipe) {
  const KsDense *kept = recipe->counts.kept;
  g_clear_pointer(&recipe->feature_names, g_strfreev);
  recipe->numbers =
      recipe->nameless + recipe->columns->len - ks_recipe_count_columns(recipe, KS_USE_ONE_HOT);
  recipe->full_width = recipe->width = recipe->nameless;
  if (!recipe->words && recipe->columns->len == 0 && !kept)
    return;
  g_autoptr(GPtrArray) names = name_all(recipe);
  recipe->full_width = names->len;
  recipe->width = kept ? kept->columns : names->len;
  recipe->feature_names = g_new0(char *, recipe->width + 1);
  for (gsize k = 0; k < recipe->width; k++)
    recipe->feature_names[k] = g_strdup(names->pdata[kept ? (gsize)kept->values[k] : k]);
}

void ks_recipe_get_units(const KsRecipe *recipe, const double *centre, double *means,
                         double *scales) {
  gsize first = recipe->words ? recipe->word_weights->columns : recipe->nameless;
  gsize numbers = recipe->counts.applies
                      ? 0
                      : recipe->columns->len - ks_recipe_count_columns(recipe, KS_USE_ONE_HOT);
  for (gsize k = 0; k < recipe->width; k++) {
    const KsRecipeColumn *column =
        k >= first && k - first < numbers ? ks_recipe_get_column(recipe, k - first) : NULL;
    gboolean is_exact = column && column->use == KS_USE_EXACT;
    double unit = is_exact ? column->unit : k < first + numbers ? recipe->unit : 1;
    unit = recipe->scale == KS_SCALE_UNIT ? 1 : unit;
    double factor = ks_dense_row(recipe->scaling, KS_SCALING_FACTOR)[k];
    double shift = ks_dense_row(recipe->scaling, KS_SCALING_CENTRE)[k];
    means[k] =
        (is_exact ? column->centre : 0) + unit * (shift + (factor != 0 ? centre[k] / factor : 0));
    scales[k] = factor != 0 ? unit / factor : INFINITY;
  }
}
