#include "datasets/models/recipe-json.h"

#include "datasets/options/option-list.h"
#include "datasets/options/options.h"
#include "datasets/table/reporting.h"
#include "datasets/table/size-limits.h"

#include <math.h>

#define ANY_NUMBER ((KsJsonRange){-G_MAXDOUBLE, G_MAXDOUBLE, FALSE})
#define POSITIVE ((KsJsonRange){4.9e-324, G_MAXDOUBLE, FALSE})

static const char *const uses[] = {
    [KS_USE_STORED] = "single", [KS_USE_EXACT] = "number", [KS_USE_ONE_HOT] = "one-hot"};

static void write_numbers(JsonObject *object, const char *key, const double *numbers, gsize count) {
  JsonArray *array = ks_json_add_array(object, key);
  for (gsize i = 0; i < count; i++)
    json_array_add_element(array, ks_json_new_number(numbers[i]));
}

static void write_column(const KsRecipeColumn *column, JsonObject *object) {
  json_object_set_string_member(object, "name", column->name);
  json_object_set_string_member(object, "use", uses[column->use]);
  if (column->missing_codes)
    write_numbers(object, "missing", (const double *)(gconstpointer)column->missing_codes->data,
                  column->missing_codes->len);
  if (column->use == KS_USE_EXACT) {
    ks_json_set_number(object, "centre", column->centre);
    ks_json_set_number(object, "unit", column->unit);
  }
  if (!isnan(column->constant))
    ks_json_set_number(object, "constant", column->constant);
  if (column->values) {
    ks_json_set_strings(object, "values", (const char *const *)column->values);
    write_numbers(object, "shares", column->shares, g_strv_length(column->values));
  }
}

void ks_recipe_write(const KsRecipe *recipe, JsonObject *object, KsModel *arrays) {
  json_object_set_string_member(object, "scale", ks_scale_get_name(recipe->scale));
  json_object_set_boolean_member(object, "sparse", recipe->sparse);
  json_object_set_boolean_member(object, "header", recipe->has_header);
  json_object_set_int_member(object, "nameless", (gint64)recipe->nameless);
  ks_json_set_number(object, "unit", recipe->unit);
  JsonArray *columns = ks_json_add_array(object, "columns");
  for (guint i = 0; i < recipe->columns->len; i++)
    write_column(ks_recipe_get_column(recipe, i), ks_json_add_element(columns));
  if (recipe->text_column)
    json_object_set_string_member(object, "text-column", recipe->text_column);
  if (recipe->words) {
    ks_json_set_strings(object, "words", (const char *const *)recipe->words);
    ks_model_add_dense(arrays, "word_weights", recipe->word_weights);
  }
  if (recipe->counts.applies) {
    JsonObject *counts = ks_json_add_object(object, "counts");
    ks_json_set_number(counts, "depth", recipe->counts.depth);
    json_object_set_boolean_member(counts, "log", recipe->counts.takes_log);
  }
  if (recipe->counts.kept)
    ks_model_add_dense(arrays, "variable_features", recipe->counts.kept);
  ks_model_add_dense(arrays, "scaling", recipe->scaling);
}

/* Leaves `numbers` NULL if the key is absent. */
static gboolean read_numbers(JsonObject *object, const char *key, GArray **numbers,
                             GError **error) {
  JsonArray *array = NULL;
  if (!ks_json_read_array(object, key, &array, error))
    return FALSE;
  *numbers = array ? g_array_new(FALSE, FALSE, sizeof(double)) : NULL;
  for (guint i = 0; array && i < json_array_get_length(array); i++) {
    JsonNode *node = json_array_get_element(array, i);
    GType type = json_node_get_value_type(node);
    double number =
        type == G_TYPE_DOUBLE || type == G_TYPE_INT64 ? json_node_get_double(node) : NAN;
    if (!isfinite(number))
      return ks_data_fail(error, KS_ERROR_DATA, "“%s” must list numbers", key);
    g_array_append_val(*numbers, number);
  }
  return TRUE;
}

static gboolean read_values(JsonObject *object, KsRecipeColumn *column, GError **error) {
  g_autoptr(GArray) shares = NULL;
  if (!ks_json_read_strings(object, "values", &column->values, error) ||
      !read_numbers(object, "shares", &shares, error))
    return FALSE;
  if (!column->values || !shares || shares->len != g_strv_length(column->values) ||
      shares->len > KS_MAXIMUM_LEVELS)
    return ks_data_fail(error, KS_ERROR_DATA, "it needs as many “shares” as “values”");
  column->shares = g_array_steal(shares, NULL);
  return TRUE;
}

static gboolean read_column(JsonNode *node, KsRecipe *recipe, GError **error) {
  JsonObject *object = JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
  g_autofree char *name = NULL, *use_name = NULL;
  if (object && (!ks_json_read_text(object, "name", &name, error) ||
                 !ks_json_read_text(object, "use", &use_name, error)))
    return FALSE;
  guint count = recipe->columns->len;
  gsize use = count ? ks_recipe_get_column(recipe, count - 1)->use : 0;
  while (use < G_N_ELEMENTS(uses) && g_strcmp0(uses[use], use_name) != 0)
    use++;
  if (!name || use == G_N_ELEMENTS(uses))
    return ks_data_fail(error, KS_ERROR_DATA, "it needs a “name”, and a “use” that is in order");
  KsRecipeColumn *column = ks_recipe_add_column(recipe, name, use);
  return read_numbers(object, "missing", &column->missing_codes, error) &&
         ks_json_read_number(object, "centre", ANY_NUMBER, &column->centre, error) &&
         ks_json_read_number(object, "unit", POSITIVE, &column->unit, error) &&
         ks_json_read_number(object, "constant", ANY_NUMBER, &column->constant, error) &&
         (use != KS_USE_ONE_HOT || read_values(object, column, error));
}

static gboolean read_columns(JsonObject *object, KsRecipe *recipe, GError **error) {
  JsonArray *columns = NULL;
  if (!ks_json_read_array(object, "columns", &columns, error))
    return FALSE;
  for (guint i = 0; columns && i < json_array_get_length(columns); i++)
    if (!read_column(json_array_get_element(columns, i), recipe, error)) {
      g_prefix_error(error, "column %u: ", i + 1);
      return FALSE;
    }
  return TRUE;
}

static gboolean read_scale(JsonObject *object, KsRecipe *recipe, GError **error) {
  g_autofree char *name = NULL;
  if (!ks_json_read_text(object, "scale", &name, error))
    return FALSE;
  for (recipe->scale = KS_SCALE_NONE; recipe->scale <= KS_SCALE_UNIT; recipe->scale++)
    if (g_strcmp0(name, ks_scale_get_name(recipe->scale)) == 0)
      return TRUE;
  return ks_data_fail(error, KS_ERROR_DATA, "“scale” must be none, standard, minmax or unit");
}

static gboolean read_words(JsonObject *object, const KsModel *arrays, KsRecipe *recipe,
                           GError **error) {
  if (!ks_json_read_strings(object, "words", &recipe->words, error) ||
      !ks_json_read_text(object, "text-column", &recipe->text_column, error))
    return FALSE;
  if (!recipe->words)
    return TRUE;
  if (!recipe->words[0] || !recipe->sparse || recipe->nameless ||
      ks_recipe_count_columns(recipe, KS_USE_STORED))
    return ks_data_fail(error, KS_ERROR_DATA, "“words” does not fit the rest of the recipe");
  recipe->word_weights = ks_shared_ref(
      ks_model_expect_dense(arrays, "word_weights", 1, g_strv_length(recipe->words), error));
  return recipe->word_weights != NULL;
}

static gboolean read_counts(JsonObject *object, const KsModel *arrays, KsRecipe *recipe,
                            GError **error) {
  JsonObject *counts = NULL;
  if (!ks_json_read_object(object, "counts", &counts, error))
    return FALSE;
  if (!counts)
    return TRUE;
  recipe->counts.applies = TRUE;
  if (!ks_json_read_number(counts, "depth", (KsJsonRange){0, G_MAXDOUBLE, FALSE},
                           &recipe->counts.depth, error) ||
      !ks_json_read_flag(counts, "log", &recipe->counts.takes_log, error))
    return FALSE;
  const KsDense *kept = ks_model_get_dense(arrays, "variable_features");
  if (!kept)
    return TRUE;
  gboolean rises = kept->rows == 1;
  for (gsize k = 0; rises && k < kept->columns; k++)
    rises = kept->values[k] >= (k ? kept->values[k - 1] + 1 : 0) &&
            kept->values[k] < (double)recipe->full_width;
  if (!rises)
    return ks_model_refuse_array("variable_features", error);
  recipe->counts.kept = ks_shared_ref(kept);
  ks_recipe_name_features(recipe);
  return TRUE;
}

KsRecipe *ks_recipe_read(JsonObject *object, const KsModel *arrays, GError **error) {
  g_autoptr(KsRecipe) recipe = ks_recipe_new();
  double nameless = 0;
  recipe->scaling =
      ks_shared_ref(ks_model_expect_dense(arrays, "scaling", KS_SCALING_ROWS, KS_ANY_SIZE, error));
  if (!recipe->scaling || !read_scale(object, recipe, error) ||
      !ks_json_read_flag(object, "sparse", &recipe->sparse, error) ||
      !ks_json_read_flag(object, "header", &recipe->has_header, error) ||
      !ks_json_read_number(object, "unit", POSITIVE, &recipe->unit, error) ||
      !ks_json_read_number(object, "nameless",
                           (KsJsonRange){0,
                                         ks_model_get_dense(arrays, "variable_features")
                                             ? KS_MAXIMUM_ROWS
                                             : (double)recipe->scaling->columns,
                                         TRUE},
                           &nameless, error))
    return NULL;
  recipe->nameless = (gsize)nameless;
  if (!read_columns(object, recipe, error) || !read_words(object, arrays, recipe, error))
    return NULL;
  ks_recipe_name_features(recipe);
  if (!read_counts(object, arrays, recipe, error))
    return NULL;
  if (recipe->width != recipe->scaling->columns ||
      (recipe->nameless && ks_recipe_count_columns(recipe, KS_USE_STORED))) {
    ks_model_refuse_array("scaling", error);
    return NULL;
  }
  return g_steal_pointer(&recipe);
}
