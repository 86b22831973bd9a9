#include "datasets/recipes/one-hot.h"

#include "datasets/table/levels.h"
#include "datasets/table/reporting.h"
#include "datasets/table/text.h"

gboolean ks_one_hot_fit(KsRecipeColumn *use, const KsColumn *column, const KsRows *train,
                        GError **error) {
  const KsDataset *dataset = train->dataset;
  g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
  g_autofree gint32 *codes = g_new(gint32, dataset->rows);
  if (!ks_column_rank_values(dataset, column, KS_MAXIMUM_LEVELS, codes, values))
    return ks_data_fail(
        error, KS_ERROR_DATA,
        "%s: column “%s” has more than %d values, too many to one-hot encode (--one-hot)",
        dataset->name, column->name, KS_MAXIMUM_LEVELS);
  gsize counts[KS_MAXIMUM_LEVELS] = {0}, known = 0;
  for (gsize i = 0; i < train->count; i++)
    if (codes[train->rows[i]] >= 0) {
      counts[codes[train->rows[i]]]++;
      known++;
    }
  use->values = g_new0(char *, values->len + 1);
  use->shares = g_new(double, values->len + 1);
  for (guint k = 0, width = 0; k < values->len; k++)
    if (counts[k]) {
      use->shares[width] = (double)counts[k] / (double)known;
      use->values[width++] = g_strdup(values->pdata[k]);
    }
  return TRUE;
}

/* As typed, or else in another letter case or spacing, or as another spelling of the number. */
static gint32 find_value(const KsRecipeColumn *use, const char *text) {
  for (gint32 k = 0; use->values[k]; k++)
    if (g_str_equal(use->values[k], text))
      return k;
  double number, other;
  gboolean is_number = ks_number_parse(text, &number);
  for (guint i = 0; is_number && use->missing_codes && i < use->missing_codes->len; i++)
    if (number == g_array_index(use->missing_codes, double, i))
      return KS_VALUE_MISSING;
  g_autofree char *folded = ks_text_fold(text);
  for (gint32 k = 0; use->values[k]; k++) {
    g_autofree char *value = ks_text_fold(use->values[k]);
    if (g_str_equal(value, folded) ||
        (is_number && ks_number_parse(value, &other) && other == number))
      return k;
  }
  return KS_VALUE_UNSEEN;
}

gint32 *ks_one_hot_encode(const KsRecipeColumn *use, const KsColumn *column, const KsRows *rows) {
  g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
  g_autofree gint32 *codes = g_new(gint32, rows->dataset->rows);
  ks_column_rank_values(rows->dataset, column, G_MAXINT32, codes, values);
  g_autofree gint32 *places = g_new(gint32, values->len + 1);
  for (guint k = 0; k < values->len; k++)
    places[k] = find_value(use, values->pdata[k]);
  gint32 *encoded = g_new(gint32, rows->count + 1);
  for (gsize i = 0; i < rows->count; i++)
    encoded[i] = codes[rows->rows[i]] < 0 ? KS_VALUE_MISSING : places[codes[rows->rows[i]]];
  return encoded;
}
