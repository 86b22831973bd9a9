#include "datasets/edits/row-keys.h"

#include "datasets/loading/ids.h"
#include "engine/core/random.h"

#include <math.h>

/* Programs write these afresh whenever they save a table. */
static gboolean holds_positions(const KsColumn *column) {
  static const char *const names[] = {"",           "column 1",   "index", "row",
                                      "source_row", "unnamed: 0", NULL};
  g_autofree char *name = g_ascii_strdown(column->name, -1);
  return !column->codes && column->role != KS_ROLE_LABEL && column->extent.whole &&
         g_strv_contains(names, name);
}

const char *ks_row_keys_choose_ids(const KsDataset *dataset) {
  const KsColumn *ids = ks_ids_find_column(dataset);
  return ids && !holds_positions(ids) ? ids->name : NULL;
}

static inline guint64 mix(guint64 first, guint64 second) {
  return ks_random_bits(&(KsRandom){first * 0x100000001b3U + second});
}

/* FNV-1a. It is part of the workspace format, so it is not GLib's, which may change. */
static guint64 hash_text(const char *text) {
  guint64 hash = 0xcbf29ce484222325U;
  for (; *text; text++)
    hash = (hash ^ (guchar)*text) * 0x100000001b3U;
  return hash;
}

/* In single precision, and with nothing for 0, so that sparse and dense rows agree. */
static inline guint64 hash_number(guint64 place, float number) {
  guint32 bits;
  memcpy(&bits, &number, sizeof bits);
  return number == 0 || isnan(number) ? 0 : mix(place, bits);
}

static void add_column(const KsDataset *dataset, const KsColumn *column, guint64 *hashes) {
  guint64 place = hash_text(column->name);
  if (column->codes) {
    for (gsize row = 0; row < dataset->rows; row++)
      if (column->codes[row] >= 0)
        hashes[row] += mix(place, hash_text(column->levels->pdata[column->codes[row]]));
    return;
  }
  g_autofree double *numbers = g_new(double, dataset->rows);
  ks_dataset_read_numbers(dataset, column, numbers);
  for (gsize row = 0; row < dataset->rows; row++)
    hashes[row] += hash_number(place, (float)CLAMP(numbers[row], -FLT_MAX, FLT_MAX));
}

/* Sums, so that the order of the columns does not matter. */
static guint64 *hash_rows(const KsDataset *dataset) {
  guint64 *hashes = g_new0(guint64, dataset->rows);
  for (guint i = 0; i < dataset->columns->len; i++) {
    const KsColumn *column = dataset->columns->pdata[i];
    if (column->matrix_column < 0 && !holds_positions(column))
      add_column(dataset, column, hashes);
  }
  for (gsize row = 0; row < dataset->rows; row++) {
    KsRow values = ks_matrix_row(dataset->matrix, row);
    for (gsize k = 0; !dataset->documents && k < values.count; k++)
      hashes[row] += hash_number(ks_row_column(values, k), values.values[k]);
    if (dataset->documents && !ks_dataset_find_role(dataset, KS_ROLE_TEXT))
      hashes[row] += hash_text(dataset->documents[row]);
  }
  return hashes;
}

static guint count_in(GHashTable *counts, const char *key) {
  guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1;
  g_hash_table_insert(counts, g_strdup(key), GUINT_TO_POINTER(count));
  return count;
}

GPtrArray *ks_row_keys_list(const KsDataset *dataset, const char *id_column) {
  const KsColumn *ids = id_column ? ks_dataset_find_column(dataset, id_column) : NULL;
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *keys = g_ptr_array_new_full((guint)dataset->rows, g_free);
  for (gsize row = 0; row < dataset->rows; row++) {
    char *id = ids ? ks_dataset_name_cell(dataset, ids, row) : NULL;
    if (id)
      count_in(counts, g_strdelimit(id, "\n", ' '));
    g_ptr_array_add(keys, id);
  }
  g_autofree guint64 *hashes = NULL;
  for (gsize row = 0; row < dataset->rows; row++) {
    if (keys->pdata[row] && GPOINTER_TO_UINT(g_hash_table_lookup(counts, keys->pdata[row])) == 1)
      continue;
    hashes = hashes ? hashes : hash_rows(dataset);
    char key[24];
    g_snprintf(key, sizeof key, "#%012" G_GINT64_MODIFIER "x", hashes[row] >> 16);
    guint copy = count_in(counts, key);
    g_free(keys->pdata[row]);
    keys->pdata[row] = copy == 1 ? g_strdup(key) : g_strdup_printf("%s.%u", key, copy);
  }
  return keys;
}
