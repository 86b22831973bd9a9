#include "datasets/loading/coordinates.h"

#include "datasets/loading/ids.h"
#include "datasets/table/monitor.h"
#include "engine/core/given.h"

#include <math.h>

#define ABSENT G_MAXSIZE
#define MOST_SEARCHED_COLUMNS 1000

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

static gboolean match_by_position(const KsDataset *file, const KsPrepared *prepared, gsize *lines,
                                  GError **error) {
  const KsDataset *data = prepared->dataset;
  gsize points = ks_problem_count_points(prepared->problem), count = ks_dataset_count_rows(file);
  gboolean has_all = count == ks_dataset_count_rows(data);
  if (!has_all && count != points && count != data->rows)
    return ks_data_fail(
        error, KS_ERROR_DATA,
        "%s has %zu rows, but %s has %zu. Give a row for each, or the data’s ids, or "
        "number them in a column called “row”.",
        file->name, count, data->name, ks_dataset_count_rows(data));
  for (gsize point = 0; point < points; point++)
    lines[prepared->source_rows[point]] = 0;
  for (gsize row = 0, line = 0; row < data->rows; row++) {
    while (line < file->rows && ks_dataset_skips(file, line))
      line++;
    if (count == data->rows || (has_all ? !ks_dataset_skips(data, row) : lines[row] != ABSENT))
      lines[row] = line++;
  }
  return TRUE;
}

/* Each data row's row in the file. Sets `key` to the column that they are matched by, if any. */
static gsize *match_rows(const KsDataset *file, const KsPrepared *prepared, const KsColumn **key,
                         GError **error) {
  const KsDataset *data = prepared->dataset;
  g_autofree gsize *lines = g_new(gsize, data->rows);
  for (gsize row = 0; row < data->rows; row++)
    lines[row] = ABSENT;
  *key = ks_dataset_find_column(file, "row");
  if (*key && !(*key)->codes)
    return match_by_number(file, *key, data, lines, error) ? g_steal_pointer(&lines) : NULL;
  g_auto(KsIdMatch) match = {0};
  if (!ks_ids_match(data, NULL, file, &prepared->options.import, &match, error))
    return NULL;
  *key = match.other;
  for (gsize row = 0; match.rows && row < data->rows; row++)
    lines[row] = match.rows[row] == KS_NO_MATCH ? ABSENT : (gsize)match.rows[row];
  return match.rows || match_by_position(file, prepared, lines, error) ? g_steal_pointer(&lines)
                                                                       : NULL;
}

typedef struct {
  const KsColumn *column; /* NULL in an array. */
  gsize feature;
} Axis;

/* The columns called `stem` and then 1, 2 and so on, or 0, 1 and so on, or x, y and z. */
static GArray *find_series(const KsDataset *file, const KsColumn *first) {
  static const char *const series[] = {"123456789", "012345678", "xyz", "XYZ"};
  GArray *axes = g_array_new(FALSE, FALSE, sizeof(Axis));
  gsize stem = MAX(strlen(first->name), 1) - 1;
  for (gsize i = 0; i < G_N_ELEMENTS(series) && axes->len == 0; i++)
    for (gsize k = 0; first->name[stem] == series[i][0] && (i < 2 || k < 3); k++) {
      g_autofree char *name = i < 2
                                  ? g_strdup_printf("%.*s%zu", (int)stem, first->name, k + 1 - i)
                                  : g_strdup_printf("%.*s%c", (int)stem, first->name, series[i][k]);
      const KsColumn *column = ks_dataset_find_column(file, name);
      if (!column || column->codes || k > (gsize)ks_parameter_dims.allowed.maximum)
        break;
      g_array_append_val(axes, ((Axis){column, 0}));
    }
  return axes;
}

/* Axes that are named as a series; or else the numbers, less those that are whole among fractions,
 * as a cluster's number is. */
static GArray *find_axes(const KsDataset *file, const KsColumn *key) {
  g_autoptr(GArray) fractions = g_array_new(FALSE, FALSE, sizeof(Axis));
  g_autoptr(GArray) axes = g_array_new(FALSE, FALSE, sizeof(Axis));
  for (guint i = 0; i < MIN(file->columns->len, MOST_SEARCHED_COLUMNS); i++) {
    const KsColumn *column = file->columns->pdata[i];
    if (column->role != KS_ROLE_FEATURE || column == key)
      continue;
    g_autoptr(GArray) series = file->has_header && !g_str_has_prefix(column->name, "column ")
                                   ? find_series(file, column)
                                   : NULL;
    if (series && series->len >= 2 && !(column->extent.whole && fractions->len >= 2))
      return g_steal_pointer(&series);
    g_array_append_val(axes, ((Axis){column, 0}));
    if (!column->extent.whole)
      g_array_append_val(fractions, ((Axis){column, 0}));
  }
  for (gsize k = 0, named = axes->len; named == 0 && k < file->matrix->columns; k++)
    g_array_append_val(axes, ((Axis){NULL, k}));
  return fractions->len >= 2 ? g_steal_pointer(&fractions) : g_steal_pointer(&axes);
}

static KsDense *gather(const KsDataset *file, const GArray *axes, const gsize *lines,
                       const KsPrepared *prepared, GError **error) {
  g_autoptr(KsDense) out = ks_dense_new(ks_problem_count_points(prepared->problem), axes->len);
  g_autofree float *features = g_new(float, file->matrix->columns + 1);
  for (gsize point = 0; point < out->rows; point++) {
    gsize row = prepared->source_rows[point], line = lines[row];
    if (line != ABSENT)
      ks_matrix_read_row(file->matrix, line, features);
    for (guint k = 0; k < axes->len; k++) {
      Axis axis = g_array_index(axes, Axis, k);
      double value = line == ABSENT ? NAN
                     : axis.column  ? ks_dataset_get_number(file, axis.column, line)
                                    : features[axis.feature];
      if (!isfinite(value)) {
        ks_data_fail(error, KS_ERROR_DATA, "%s lacks a coordinate for row %zu of %s", file->name,
                     row + 1, prepared->dataset->name);
        return NULL;
      }
      ks_dense_row(out, point)[k] = value;
    }
  }
  return g_steal_pointer(&out);
}

KsSnapshot *ks_coordinates_read(const char *path, const KsPrepared *prepared,
                                const KsMonitor *monitor, GError **error) {
  /* A far point is no missing value. */
  KsImport import = {.encoding = prepared->options.import.encoding, .missing = (char *[]){NULL}};
  g_autoptr(KsDataset) file =
      ks_dataset_load(&(KsDataOptions){.source = (char *)path, .import = import}, monitor, error);
  const KsColumn *key = NULL;
  g_autofree gsize *lines = file ? match_rows(file, prepared, &key, error) : NULL;
  if (!lines)
    return NULL;
  g_autoptr(GArray) axes = find_axes(file, key);
  if (file->words || axes->len == 0 || axes->len > ks_parameter_dims.allowed.maximum) {
    ks_data_fail(error, KS_ERROR_DATA, "%s must have from 1 to %.0f columns of coordinates",
                 file->name, ks_parameter_dims.allowed.maximum);
    return NULL;
  }
  g_autoptr(KsDense) coordinates = gather(file, axes, lines, prepared, error);
  if (!coordinates)
    return NULL;
  g_auto(GStrv) names = g_new0(char *, axes->len + 1);
  for (guint k = 0; k < axes->len; k++) {
    const KsColumn *column = g_array_index(axes, Axis, k).column;
    names[k] = column ? g_strdup(column->name) : g_strdup_printf("column %u", k + 1);
  }
  g_autofree char *note = key ? g_strdup_printf("Its rows are matched by column “%s”.", key->name)
                              : g_strdup("Its rows are matched by position, not by ids.");
  return ks_snapshot_new_given(prepared->problem, coordinates, file->name, names, note);
}
