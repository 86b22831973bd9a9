#include "datasets/recipes/fitting.h"

#include "datasets/recipes/numbers.h"
#include "datasets/recipes/one-hot.h"
#include "datasets/recipes/scaling.h"
#include "datasets/recipes/stored.h"
#include "datasets/recipes/words.h"
#include "datasets/table/reporting.h"

static KsColumnUse get_use(const KsColumn *column) {
  if (column->role == KS_ROLE_ONE_HOT || column->codes)
    return KS_USE_ONE_HOT;
  return column->matrix_column >= 0 ? KS_USE_STORED : KS_USE_EXACT;
}

/* Beside an array's own numbers, the named ones in its matrix go by their place too. */
static gsize place_stored(const KsRecipeRequest *request, gboolean has_array, KsInputs *inputs) {
  const KsDataset *dataset = request->train.dataset;
  gssize *places = inputs->places = g_new(gssize, dataset->matrix->columns + 1), count = 0;
  for (gsize k = 0; k < dataset->matrix->columns; k++)
    places[k] = has_array;
  for (guint i = 0; i < dataset->columns->len; i++) {
    const KsColumn *column = dataset->columns->pdata[i];
    if (column->matrix_column >= 0)
      places[column->matrix_column] = request->used[i] && get_use(column) == KS_USE_STORED;
  }
  for (gsize k = 0; k < dataset->matrix->columns; k++)
    places[k] = places[k] ? count++ : -1;
  return count;
}

static gboolean add_columns(KsRecipe *recipe, const KsRecipeRequest *request, KsColumnUse use,
                            KsInputs *inputs, GError **error) {
  const KsDataset *dataset = request->train.dataset;
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    if (!request->used[i] || get_use(column) != use)
      continue;
    KsRecipeColumn *added = ks_recipe_add_column(recipe, column->name, use);
    g_ptr_array_add(inputs->columns, column);
    added->missing_codes = column->missing_codes ? g_array_copy(column->missing_codes) : NULL;
    if (use == KS_USE_EXACT && column->constant)
      added->constant = column->extent.minimum;
    if (use == KS_USE_ONE_HOT && !ks_one_hot_fit(added, column, &request->train, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean choose_inputs(KsRecipe *recipe, const KsRecipeRequest *request, KsInputs *inputs,
                              GError **error) {
  const KsDataset *dataset = request->train.dataset;
  const KsColumn *text = ks_dataset_find_role(dataset, KS_ROLE_TEXT);
  gboolean has_words = request->uses_nameless && dataset->words;
  gboolean has_array =
      request->uses_nameless && !dataset->words && ks_dataset_has_nameless_features(dataset);
  gsize stored = place_stored(request, has_array, inputs);
  inputs->columns = g_ptr_array_new();
  recipe->nameless = has_array ? stored : 0;
  recipe->text_column = has_words && text ? g_strdup(text->name) : NULL;
  recipe->has_header = dataset->has_header;
  recipe->sparse = has_words || (stored > 0 && ks_matrix_is_sparse(dataset->matrix));
  if ((has_words && !ks_words_fit(recipe, &request->train, error)) ||
      (!has_array && !add_columns(recipe, request, KS_USE_STORED, inputs, error)) ||
      !add_columns(recipe, request, KS_USE_EXACT, inputs, error) ||
      !add_columns(recipe, request, KS_USE_ONE_HOT, inputs, error))
    return FALSE;
  ks_recipe_name_features(recipe);
  return recipe->width > 0 ||
         ks_data_fail(error, KS_ERROR_DATA,
                      "%s has no column of numbers besides its label and row names. Text can be "
                      "one-hot encoded (--one-hot) or read as documents (--text-column).",
                      dataset->name);
}

KsRecipe *ks_recipe_fit(const KsRecipeRequest *request, GPtrArray *notes, KsEncoded *train,
                        KsEncoded *test, GError **error) {
  const KsRows *rows = &request->train;
  KsRows held_out = {rows->context, rows->dataset, rows->rows + rows->count, request->held_out};
  g_autoptr(KsRecipe) recipe = ks_recipe_new();
  g_auto(KsInputs) inputs = {0};
  recipe->scale = request->scale;
  if (!choose_inputs(recipe, request, &inputs, error))
    return NULL;
  train->matrix = ks_stored_gather(recipe, &inputs, rows, error);
  gboolean counts = recipe->counts.applies = request->count_steps && !recipe->words;
  gboolean fitted =
      train->matrix &&
      (counts || ks_numbers_fit(recipe, &inputs, rows, train->matrix, notes, error)) &&
      ks_recipe_encode(recipe, &inputs, rows, train, error) &&
      (!counts || ks_counts_fit(recipe, request->count_steps, rows, train->matrix, error)) &&
      ks_recipe_prepare_counts(recipe, rows, train, error) &&
      ks_scaling_fit(recipe, rows, train->matrix, error) &&
      ks_recipe_scale(recipe, rows, train, error) &&
      ks_recipe_apply(recipe, &inputs, &held_out, test, error);
  return fitted ? g_steal_pointer(&recipe) : NULL;
}
