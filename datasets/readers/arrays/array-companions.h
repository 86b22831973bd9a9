/* The arrays that go with a file's features: labels, ids, headings and other vectors. */
#pragma once

#include "datasets/readers/arrays/array-shapes.h"

typedef struct {
  const KsArrayFile *file;
  const KsArray *features;
  KsDataset *dataset;
  GArray *companions;
} KsArrayReading;

/* Frees the companions. */
void ks_array_reading_clear(KsArrayReading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsArrayReading, ks_array_reading_clear)

/* Loads those that fit the features' first or last axis. */
gboolean ks_companions_load(KsArrayReading *reading, GError **error);

/* How sure it is that a companion of that length holds labels; 0 for not at all. */
int ks_companions_rate_length(const KsArrayReading *reading, gsize length);

/* The names of the columns of the data set's matrix, or NULL. */
const KsColumn *ks_companions_find_headings(const KsArrayReading *reading, gsize width);

/* Moves those with a value for each row into the data set, and picks the label and row names. */
void ks_companions_add_columns(const KsArrayReading *reading);

/* Whether the numbers of a vector, loaded into `column`, name classes. */
gboolean ks_array_is_categorical(const KsArray *array, const KsColumn *column, gsize length);
