#include "datasets/loading/coordinates.h"

#include "datasets/table/monitor.h"
#include "engine/core/given.h"

#include <math.h>

#define ABSENT G_MAXSIZE

static gboolean match_by_number(const KsDataset *file, const KsColumn *numbers,
                                const KsDataset *data, gsize *lines, GError **error) {
  for (gsize line = 0; line < file->rows; line++) {
    double row = ks_dataset_get_number(file, numbers, line);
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

/* Each data row's row in the file. */
static gsize *match_rows(const KsDataset *file, const KsPrepared *prepared, GError **error) {
  const KsDataset *data = prepared->dataset;
  gsize points = ks_problem_count_points(prepared->problem);
  g_autofree gsize *lines = g_new(gsize, data->rows);
  for (gsize row = 0; row < data->rows; row++)
    lines[row] = ABSENT;
  const KsColumn *numbers = ks_dataset_find_column(file, "row");
  if (numbers && !numbers->codes)
    return match_by_number(file, numbers, data, lines, error) ? g_steal_pointer(&lines) : NULL;
  if (file->rows != data->rows && file->rows != points) {
    ks_data_fail(error, KS_ERROR_DATA,
                 "%s has %zu rows, but %s has %zu. Give a row for each, or number them in a column "
                 "called “row”.",
                 file->name, file->rows, data->name, data->rows);
    return NULL;
  }
  for (gsize point = 0; point < points; point++)
    lines[prepared->source_rows[point]] = 0;
  for (gsize row = 0, line = 0; row < data->rows; row++)
    if (file->rows == data->rows || lines[row] != ABSENT)
      lines[row] = line++;
  return g_steal_pointer(&lines);
}

typedef struct {
  const KsColumn *column; /* NULL in an array. */
  gsize feature;
} Axis;

static GArray *find_axes(const KsDataset *file) {
  GArray *axes = g_array_new(FALSE, FALSE, sizeof(Axis));
  for (guint i = 0; i < file->columns->len; i++) {
    const KsColumn *column = file->columns->pdata[i];
    /* Here "y" is a coordinate, and never a label. */
    gboolean is_y = !column->codes && g_ascii_strcasecmp(column->name, "y") == 0 &&
                    ks_dataset_find_column(file, "x");
    if ((column->role == KS_ROLE_FEATURE || is_y) && column != ks_dataset_find_column(file, "row"))
      g_array_append_val(axes, ((Axis){column, 0}));
  }
  for (gsize k = 0, named = axes->len; named == 0 && k < file->matrix->columns; k++)
    g_array_append_val(axes, ((Axis){NULL, k}));
  return axes;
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
  g_autoptr(KsDataset) file =
      ks_dataset_load(&(KsDataOptions){.source = (char *)path}, monitor, error);
  if (!file)
    return NULL;
  g_autoptr(GArray) axes = find_axes(file);
  if (file->words || axes->len == 0 || axes->len > ks_parameter_dims.allowed.maximum) {
    ks_data_fail(error, KS_ERROR_DATA, "%s must have from 1 to %.0f columns of coordinates",
                 file->name, ks_parameter_dims.allowed.maximum);
    return NULL;
  }
  g_autofree gsize *lines = match_rows(file, prepared, error);
  g_autoptr(KsDense) coordinates = lines ? gather(file, axes, lines, prepared, error) : NULL;
  if (!coordinates)
    return NULL;
  g_auto(GStrv) names = g_new0(char *, axes->len + 1);
  for (guint k = 0; k < axes->len; k++) {
    const KsColumn *column = g_array_index(axes, Axis, k).column;
    names[k] = column ? g_strdup(column->name) : g_strdup_printf("column %u", k + 1);
  }
  return ks_snapshot_new_given(prepared->problem, coordinates, file->name, names);
}
