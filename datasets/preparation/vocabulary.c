/* Picks the vocabulary from the training documents, and weighs words by tf-idf. */
#include "datasets/preparation/steps.h"

#include <math.h>

typedef struct {
  gint32 feature; /* -1 for a word that is left out. */
  guint32 documents;
  double weight;
} Word;

static KsRow get_counts(const KsPreparation *preparation, gsize point) {
  return ks_matrix_row(preparation->dataset->matrix, preparation->prepared->source_rows[point]);
}

static gsize pick_words(const KsPreparation *preparation, Word *words) {
  gsize documents = preparation->train_points, features = 0;
  for (gsize i = 0; i < documents; i++) {
    KsRow counts = get_counts(preparation, i);
    for (gsize k = 0; k < counts.count; k++)
      words[ks_row_column(counts, k)].documents++;
  }
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (gsize k = 0; k < preparation->dataset->matrix->columns; k++) {
    Word *word = &words[k];
    gboolean kept = word->documents >= 2 && word->documents <= documents / 2;
    word->feature = kept ? (gint32)features++ : -1;
    word->weight = 1 + log((1.0 + (double)documents) / (1.0 + word->documents));
    if (kept)
      g_strv_builder_add(names, preparation->dataset->words[k]);
  }
  preparation->prepared->feature_names = g_strv_builder_end(names);
  return features;
}

static KsMatrix *weigh(const KsPreparation *preparation, const Word *words, gsize features,
                       gsize first, gsize count) {
  gsize entries = 0;
  for (gsize i = 0; i < count; i++)
    entries += get_counts(preparation, first + i).count;
  KsMatrix *matrix = ks_matrix_new_sparse(count, features, entries);
  gsize filled = 0;
  for (gsize i = 0; i < count; i++) {
    KsRow counts = get_counts(preparation, first + i);
    for (gsize k = 0; k < counts.count; k++) {
      const Word *word = &words[ks_row_column(counts, k)];
      if (word->feature < 0)
        continue;
      matrix->indices[filled] = word->feature;
      matrix->values[filled++] = (float)((1 + logf(counts.values[k])) * word->weight);
    }
    matrix->starts[i + 1] = filled;
    double length = sqrt(ks_row_squared_norm(ks_matrix_row(matrix, i)));
    for (gsize k = matrix->starts[i]; k < filled; k++)
      matrix->values[k] = (float)(matrix->values[k] / length);
  }
  return matrix;
}

gboolean ks_prepare_words(KsPreparation *preparation, GError **error) {
  const KsMatrix *counts = preparation->dataset->matrix;
  if (!ks_monitor_check(preparation->monitor, "Weighing words", -1, error) ||
      !ks_data_check_room(preparation->dataset->name, preparation->points,
                          counts->columns * sizeof(Word), error))
    return FALSE;
  g_autofree Word *words = g_new0(Word, counts->columns + 1);
  gsize features = pick_words(preparation, words), train_points = preparation->train_points;
  if (features == 0)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "%s: no word is in at least two training documents and at most half of "
                        "them. Use more rows.",
                        preparation->dataset->name);
  if (!ks_data_check_room(preparation->dataset->name, preparation->points,
                          ks_matrix_size(counts) / counts->rows * preparation->points, error))
    return FALSE;
  preparation->train = weigh(preparation, words, features, 0, train_points);
  preparation->test =
      weigh(preparation, words, features, train_points, preparation->points - train_points);
  return TRUE;
}
