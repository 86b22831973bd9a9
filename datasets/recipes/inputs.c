#include "datasets/recipes/inputs.h"

#include "datasets/table/reporting.h"
#include "datasets/table/text.h"

#include <math.h>

void ks_inputs_clear(KsInputs *inputs) {
  g_clear_pointer(&inputs->columns, g_ptr_array_unref);
  g_clear_pointer(&inputs->places, g_free);
  g_clear_pointer(&inputs->stored, g_ptr_array_unref);
}

static double read_text_as_number(const KsDataset *dataset, const KsColumn *column, gsize row) {
  g_autofree char *text = ks_dataset_format_cell(dataset, column, row);
  double number;
  return text && ks_number_parse(text, &number) && isfinite(number) ? number : NAN;
}

void ks_inputs_read_numbers(const KsDataset *dataset, const KsColumn *column,
                            const KsRecipeColumn *use, double *numbers) {
  if (column && !column->codes)
    ks_dataset_read_numbers(dataset, column, numbers);
  for (gsize row = 0; (!column || column->codes) && row < dataset->rows; row++)
    numbers[row] = column ? read_text_as_number(dataset, column, row) : 0;
  for (guint i = 0; use && use->missing_codes && i < use->missing_codes->len; i++)
    for (gsize row = 0; row < dataset->rows; row++)
      if (numbers[row] == g_array_index(use->missing_codes, double, i))
        numbers[row] = NAN;
}

static gboolean check_numbers(const KsDataset *dataset, const KsColumn *column, GError **error) {
  for (gsize row = 0; column && column->codes && row < dataset->rows; row++) {
    if (column->codes[row] < 0 || ks_dataset_skips(dataset, row) ||
        !isnan(read_text_as_number(dataset, column, row)))
      continue;
    g_autofree char *place = ks_dataset_locate(dataset, row);
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s, %s: the model needs a number in column “%s”, but it has “%.60s”",
                        dataset->name, place, column->name,
                        (const char *)column->levels->pdata[column->codes[row]]);
  }
  return TRUE;
}

/* Each column is taken once, so that two of one name are matched in their order. */
static GHashTable *index_columns(const KsDataset *dataset, gboolean folded) {
  GHashTable *index =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
  for (guint i = 0; i < dataset->columns->len; i++) {
    KsColumn *column = dataset->columns->pdata[i];
    g_autofree char *name = folded ? g_utf8_casefold(column->name, -1) : g_strdup(column->name);
    if (!g_hash_table_contains(index, name))
      g_hash_table_insert(index, g_strdup(name), g_queue_new());
    g_queue_push_tail(g_hash_table_lookup(index, name), column);
  }
  return index;
}

static void match_names(const KsRecipe *recipe, const KsDataset *dataset, GPtrArray *columns) {
  g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
  for (int folded = 0; folded < 2; folded++) {
    g_autoptr(GHashTable) index = index_columns(dataset, folded);
    for (guint i = 0; i < columns->len; i++) {
      const char *own = ks_recipe_get_column(recipe, i)->name;
      g_autofree char *name = folded ? g_utf8_casefold(own, -1) : g_strdup(own);
      GQueue *namesakes = g_hash_table_lookup(index, name);
      while (!columns->pdata[i] && namesakes && namesakes->length > 0) {
        gpointer column = g_queue_pop_head(namesakes);
        columns->pdata[i] = g_hash_table_add(taken, column) ? column : NULL;
      }
    }
  }
}

/* Without a header, a file that leaves the label out has its features at other places. */
static gboolean match_places(const KsDataset *dataset, GPtrArray *columns) {
  for (guint i = 0; dataset->columns->len == columns->len && i < columns->len; i++)
    columns->pdata[i] = dataset->columns->pdata[i];
  return dataset->columns->len == columns->len;
}

static gboolean find_columns(const KsRecipe *recipe, const KsDataset *dataset, GPtrArray *columns,
                             GError **error) {
  /* A LIBSVM file is only as wide as the highest index that it uses. */
  gboolean is_open_ended = g_strcmp0(dataset->reading.format, "libsvm") == 0;
  g_ptr_array_set_size(columns, (int)recipe->columns->len);
  if (recipe->has_header || dataset->has_header || is_open_ended ||
      ks_recipe_count_columns(recipe, KS_USE_ONE_HOT) || !match_places(dataset, columns))
    match_names(recipe, dataset, columns);
  g_autoptr(GPtrArray) absent = g_ptr_array_new();
  for (guint i = 0; i < columns->len; i++) {
    const KsRecipeColumn *column = ks_recipe_get_column(recipe, i);
    if (!columns->pdata[i] && !(is_open_ended && column->use == KS_USE_STORED))
      g_ptr_array_add(absent, column->name);
    if (column->use != KS_USE_ONE_HOT && !check_numbers(dataset, columns->pdata[i], error))
      return FALSE;
  }
  g_autofree char *list = ks_text_list(absent);
  return absent->len == 0 ||
         ks_data_fail(error, KS_ERROR_DATA, "%s lacks the %s %s, which the model needs",
                      dataset->name, absent->len == 1 ? "column" : "columns", list);
}

/* The matrix's own places will do if the stored columns all lie in it, in order. */
static void place_stored(const KsRecipe *recipe, const KsDataset *dataset, KsInputs *inputs) {
  g_autofree gssize *places = g_new(gssize, dataset->matrix->columns + 1);
  memset(places, 0xff, dataset->matrix->columns * sizeof *places);
  gssize last = -1;
  for (guint k = 0; k < inputs->stored->len; k++) {
    const KsColumn *column = inputs->stored->pdata[k];
    if (!column)
      continue;
    if (column->matrix_column <= last || column->missing_codes ||
        (k >= recipe->nameless &&
         ks_recipe_get_column(recipe, k - recipe->nameless)->missing_codes))
      return;
    last = column->matrix_column;
    places[last] = k;
  }
  inputs->places = g_steal_pointer(&places);
}

static gsize place_array(const KsDataset *dataset, KsInputs *inputs) {
  g_autofree KsColumn **owners = ks_dataset_list_owners(dataset);
  gssize count = 0;
  inputs->places = g_new(gssize, dataset->matrix->columns + 1);
  for (gsize k = 0; k < dataset->matrix->columns; k++)
    inputs->places[k] = !owners[k] || owners[k]->role == KS_ROLE_FEATURE ? count++ : -1;
  return count;
}

/* A table stands for an array if it has as many numbers: in all, or as its features. */
static void list_numbers(const KsDataset *dataset, gsize wanted, GPtrArray *stored) {
  for (int strict = 0; strict < 2 && stored->len != wanted; strict++) {
    g_ptr_array_set_size(stored, 0);
    for (guint i = 0; i < dataset->columns->len; i++) {
      KsColumn *column = dataset->columns->pdata[i];
      gboolean may_be = column->role == KS_ROLE_FEATURE ||
                        (column->role == KS_ROLE_LABEL && dataset->label_is_weak) ||
                        !dataset->has_header;
      if (strict ? column->role == KS_ROLE_FEATURE : may_be && !column->codes)
        g_ptr_array_add(stored, column);
    }
  }
}

gboolean ks_inputs_find(const KsRecipe *recipe, const KsDataset *dataset, KsInputs *inputs,
                        GError **error) {
  inputs->columns = g_ptr_array_new();
  inputs->stored = g_ptr_array_new();
  if (recipe->words && !dataset->words)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s holds no documents, which the model needs. Name the column that has "
                        "the text (--text-column).",
                        dataset->name);
  if (!find_columns(recipe, dataset, inputs->columns, error))
    return FALSE;
  gsize found = 0;
  if (recipe->nameless && !dataset->words && ks_dataset_has_nameless_features(dataset)) {
    found = place_array(dataset, inputs);
  } else if (recipe->nameless) {
    list_numbers(dataset, recipe->nameless, inputs->stored);
    found = inputs->stored->len;
  }
  if (found != recipe->nameless)
    return ks_data_fail(error, KS_ERROR_DATA, "%s has %zu features, but the model needs %zu",
                        dataset->name, found, recipe->nameless);
  for (gsize i = 0, count = ks_recipe_count_columns(recipe, KS_USE_STORED); i < count; i++)
    g_ptr_array_add(inputs->stored, inputs->columns->pdata[i]);
  if (!inputs->places)
    place_stored(recipe, dataset, inputs);
  return TRUE;
}
