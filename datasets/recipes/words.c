#include "datasets/recipes/words.h"

#include "datasets/table/reporting.h"

#include <math.h>

/* A word's entry in the tables that are made for it. */
#define WORD_BYTES 48

gboolean ks_words_fit(KsRecipe *recipe, const KsRows *train, GError **error) {
  const KsDataset *dataset = train->dataset;
  const KsMatrix *counts = dataset->matrix;
  if (!ks_progress_check(train->context, "Weighing words", -1, error) ||
      !ks_data_check_room(dataset->name, train->count, counts->columns * WORD_BYTES, error))
    return FALSE;
  g_autofree guint32 *documents = g_new0(guint32, counts->columns + 1);
  for (gsize i = 0; i < train->count; i++) {
    KsRow row = ks_matrix_row(counts, train->rows[i]);
    for (gsize k = 0; k < row.count; k++)
      documents[ks_row_column(row, k)]++;
  }
  KsDense *weights = recipe->word_weights = ks_dense_new(1, counts->columns);
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  weights->columns = 0;
  for (gsize k = 0; k < counts->columns; k++) {
    if (documents[k] < 2 || documents[k] > train->count / 2)
      continue;
    weights->values[weights->columns++] =
        1 + log((1.0 + (double)train->count) / (1.0 + documents[k]));
    g_strv_builder_add(words, dataset->words[k]);
  }
  recipe->words = g_strv_builder_end(words);
  return weights->columns > 0 ||
         ks_data_fail(error, KS_ERROR_DATA,
                      "%s: no word is in at least two training documents and at most half of "
                      "them. Use more rows.",
                      dataset->name);
}

/* The feature that each of the data set's words is, or -1. */
static gint32 *find_features(const KsRecipe *recipe, const KsDataset *dataset) {
  g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
  for (gsize k = 0; recipe->words[k]; k++)
    g_hash_table_insert(numbers, recipe->words[k], GSIZE_TO_POINTER(k + 1));
  gint32 *features = g_new0(gint32, dataset->matrix->columns + 1);
  for (gsize k = 0; k < dataset->matrix->columns; k++)
    features[k] = GPOINTER_TO_INT(g_hash_table_lookup(numbers, dataset->words[k])) - 1;
  return features;
}

typedef struct {
  guint32 feature;
  float value;
} Entry;

static int compare_entries(gconstpointer first, gconstpointer second) {
  const Entry *a = first, *b = second;
  return (a->feature > b->feature) - (a->feature < b->feature);
}

/* Another data set numbers its words in another order. */
static void list_entries(KsRow counts, const gint32 *features, const double *weights,
                         GArray *entries) {
  gboolean rising = TRUE;
  g_array_set_size(entries, 0);
  for (gsize k = 0, last = 0; k < counts.count; k++) {
    gint32 feature = features[ks_row_column(counts, k)];
    if (feature < 0)
      continue;
    Entry entry = {feature, (float)((1 + logf(counts.values[k])) * weights[feature])};
    g_array_append_val(entries, entry);
    rising &= entry.feature >= last;
    last = entry.feature;
  }
  if (!rising)
    g_array_sort(entries, compare_entries);
}

KsMatrix *ks_words_weigh(const KsRecipe *recipe, const KsRows *rows, GError **error) {
  const KsMatrix *counts = rows->dataset->matrix;
  gsize most = 0, filled = 0;
  for (gsize i = 0; i < rows->count; i++)
    most += ks_matrix_row(counts, rows->rows[i]).count;
  if (!ks_data_check_room(rows->dataset->name, rows->count, most * sizeof(Entry), error))
    return NULL;
  g_autofree gint32 *features = find_features(recipe, rows->dataset);
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  KsMatrix *matrix = ks_matrix_new_sparse(rows->count, recipe->word_weights->columns, most);
  for (gsize i = 0; i < rows->count; i++) {
    list_entries(ks_matrix_row(counts, rows->rows[i]), features, recipe->word_weights->values,
                 entries);
    for (guint k = 0; k < entries->len; k++) {
      matrix->indices[filled] = g_array_index(entries, Entry, k).feature;
      matrix->values[filled++] = g_array_index(entries, Entry, k).value;
    }
    matrix->starts[i + 1] = filled;
    double length = sqrt(ks_row_squared_norm(ks_matrix_row(matrix, i)));
    for (gsize k = matrix->starts[i]; k < filled; k++)
      matrix->values[k] = (float)(matrix->values[k] / length);
  }
  return matrix;
}
