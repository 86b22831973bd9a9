#include "datasets/loading/row-matching.h"

#include "datasets/loading/ids.h"
#include "datasets/loading/load.h"

#include <math.h>

#define ABSENT G_MAXSIZE

static gboolean match_by_number(const KsDataset *file, const KsColumn *numbers,
                                const KsDataset *data, gsize *lines, GError **error) {
  for (gsize line = 0; line < file->rows; line++) {
    double row = ks_dataset_get_number(file, numbers, line);
    if (ks_dataset_skips(file, line))
      continue;
    if (!(row >= 1 && row <= (double)data->rows && row == rint(row)) ||
        lines[(gsize)row - 1] != ABSENT)
      return ks_data_fail(error, KS_ERROR_DATA,
                          "%s, row %zu: column “%s” must hold each of %s’s rows at most once, "
                          "counted from 1 to %zu",
                          file->name, line + 1, numbers->name, data->name, data->rows);
    lines[(gsize)row - 1] = line;
  }
  return TRUE;
}

static gboolean match_by_position(const KsDataset *file, const KsSplit *split, gsize *lines,
                                  GError **error) {
  const KsDataset *data = split->dataset;
  gsize points = split->points, count = ks_dataset_count_rows(file);
  gboolean has_all = count == ks_dataset_count_rows(data);
  if (!has_all && count != points && count != data->rows)
    return ks_data_fail(
        error, KS_ERROR_DATA,
        "%s has %zu rows, but %s has %zu. Give a row for each, or the data’s ids, or "
        "number them in a column called “row”.",
        file->name, count, data->name, ks_dataset_count_rows(data));
  for (gsize point = 0; point < points; point++)
    lines[split->source_rows[point]] = 0;
  for (gsize row = 0, line = 0; row < data->rows; row++) {
    while (line < file->rows && ks_dataset_skips(file, line))
      line++;
    if (count == data->rows || (has_all ? !ks_dataset_skips(data, row) : lines[row] != ABSENT))
      lines[row] = line++;
  }
  return TRUE;
}

/* Each data row's row in the file. Sets `key` to the column that they are matched by, if any. */
static gsize *match_rows(const KsDataset *file, const KsSplit *split, const KsColumn **key,
                         GError **error) {
  const KsDataset *data = split->dataset;
  g_autofree gsize *lines = g_new(gsize, data->rows);
  for (gsize row = 0; row < data->rows; row++)
    lines[row] = ABSENT;
  *key = ks_dataset_find_column(file, "row");
  if (*key && !(*key)->codes)
    return match_by_number(file, *key, data, lines, error) ? g_steal_pointer(&lines) : NULL;
  g_auto(KsIdMatch) match = {0};
  if (!ks_ids_match(data, NULL, file, &split->options.import, &match, error))
    return NULL;
  *key = match.other;
  for (gsize row = 0; match.rows && row < data->rows; row++)
    lines[row] = match.rows[row] == KS_NO_MATCH ? ABSENT : (gsize)match.rows[row];
  return match.rows || match_by_position(file, split, lines, error) ? g_steal_pointer(&lines)
                                                                    : NULL;
}

gboolean ks_matched_file_read(const char *path, const KsSplit *split, gboolean as_typed,
                              KsContext *context, KsMatchedFile *file, GError **error) {
  char *no_words[] = {NULL};
  KsImport import = {.encoding = split->options.import.encoding,
                     .values = as_typed ? KS_VALUES_MEASUREMENTS : KS_VALUES_AUTO,
                     .missing = as_typed ? no_words : NULL};
  file->table =
      ks_dataset_load(&(KsDataOptions){.source = (char *)path, .import = import}, context, error);
  g_autofree gsize *lines = file->table ? match_rows(file->table, split, &file->key, error) : NULL;
  if (!lines)
    return FALSE;
  if (file->key)
    ((KsColumn *)file->key)->role = KS_ROLE_NAME;
  file->rows = g_new(guint32, split->points);
  for (gsize point = 0; point < split->points; point++) {
    gsize row = split->source_rows[point];
    if (lines[row] == ABSENT)
      return ks_data_fail(error, KS_ERROR_DATA, "%s has nothing for row %zu of %s",
                          file->table->name, row + 1, split->dataset->name);
    file->rows[point] = (guint32)lines[row];
  }
  return TRUE;
}

char *ks_matched_file_describe(const KsMatchedFile *file) {
  return file->key ? g_strdup_printf("Its rows are matched by column “%s”.", file->key->name)
                   : g_strdup("Its rows are matched by position, not by ids.");
}

void ks_matched_file_clear(KsMatchedFile *file) {
  ks_shared_unref(file->table);
  g_free(file->rows);
}
