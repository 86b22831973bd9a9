#include "datasets/loading/coordinates.h"

#include "datasets/loading/row-matching.h"
#include "datasets/table/reporting.h"
#include "engine/core/imported-coordinates.h"

#include <math.h>

#define MOST_SEARCHED_COLUMNS 1000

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
    for (gsize k = 0; (i < 2 || k < 3) && first->name[stem] == series[i][0]; k++) {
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
static GArray *find_axes(const KsDataset *file) {
  g_autoptr(GArray) fractions = g_array_new(FALSE, FALSE, sizeof(Axis));
  g_autoptr(GArray) axes = g_array_new(FALSE, FALSE, sizeof(Axis));
  for (guint i = 0; i < MIN(file->columns->len, MOST_SEARCHED_COLUMNS); i++) {
    const KsColumn *column = file->columns->pdata[i];
    if (column->role != KS_ROLE_FEATURE)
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

static KsDense *gather(const KsDataset *file, const GArray *axes, const guint32 *lines,
                       const KsPrepared *prepared, GError **error) {
  g_autoptr(KsDense) out = ks_dense_new(ks_problem_count_points(prepared->problem), axes->len);
  g_autofree float *features = g_new(float, file->matrix->columns + 1);
  for (gsize point = 0; point < out->rows; point++) {
    gsize row = prepared->split->source_rows[point], line = lines[point];
    ks_matrix_read_row(file->matrix, line, features);
    for (guint k = 0; k < axes->len; k++) {
      Axis axis = g_array_index(axes, Axis, k);
      double value =
          axis.column ? ks_dataset_get_number(file, axis.column, line) : features[axis.feature];
      if (!isfinite(value)) {
        ks_data_fail(error, KS_ERROR_DATA, "%s lacks a coordinate for row %zu of %s", file->name,
                     row + 1, prepared->split->dataset->name);
        return NULL;
      }
      ks_dense_row(out, point)[k] = value;
    }
  }
  return g_steal_pointer(&out);
}

static const KsStoredEmbedding *find_stored(const char *path, const KsDataset *dataset) {
  const GArray *stored = dataset->stored_embeddings;
  g_autofree char *name = g_filename_display_basename(path);
  for (guint i = 0; stored && i < stored->len; i++)
    if (g_str_equal(g_array_index(stored, KsStoredEmbedding, i).name, name))
      return g_file_test(path, G_FILE_TEST_EXISTS) ? NULL
                                                   : &g_array_index(stored, KsStoredEmbedding, i);
  return NULL;
}

char *ks_stored_embedding_get_path(const KsSplit *split, const char *name) {
  g_autofree char *path = g_build_filename(split->options.source, "obsm", name, NULL);
  return g_canonicalize_filename(path, NULL);
}

static KsEmbedding *take_stored(const KsStoredEmbedding *stored, const KsPrepared *prepared,
                                GError **error) {
  const KsSplit *split = prepared->split;
  for (gsize point = 0; point < split->points; point++) {
    gsize row = split->source_rows[point];
    if (row >= stored->coordinates->rows ||
        !ks_dense_is_finite(
            &(KsDense){1, stored->coordinates->columns, ks_dense_row(stored->coordinates, row)})) {
      ks_data_fail(error, KS_ERROR_DATA, "%s lacks a coordinate for row %zu of %s", stored->name,
                   row + 1, split->dataset->name);
      return NULL;
    }
  }
  g_autoptr(KsDense) coordinates =
      ks_dense_select_rows(stored->coordinates, split->source_rows, split->points);
  g_auto(GStrv) names = g_new0(char *, coordinates->columns + 1);
  for (gsize k = 0; k < coordinates->columns; k++)
    names[k] = g_strdup_printf("%s %zu", stored->name, k + 1);
  return ks_embedding_new_imported(prepared->problem, coordinates, stored->name, names,
                                   "These coordinates came with the data.");
}

KsEmbedding *ks_coordinates_read(const char *path, const KsPrepared *prepared, KsContext *context,
                                 GError **error) {
  const KsStoredEmbedding *stored = find_stored(path, prepared->split->dataset);
  if (stored)
    return take_stored(stored, prepared, error);
  g_auto(KsMatchedFile) matched = {0};
  if (!ks_matched_file_read(path, prepared->split, TRUE, context, &matched, error))
    return NULL;
  const KsDataset *file = matched.table;
  g_autoptr(GArray) axes = find_axes(file);
  if (file->words || axes->len == 0 || axes->len > ks_parameter_dims.allowed.maximum) {
    ks_data_fail(error, KS_ERROR_DATA, "%s must have from 1 to %.0f columns of coordinates",
                 file->name, ks_parameter_dims.allowed.maximum);
    return NULL;
  }
  g_autoptr(KsDense) coordinates = gather(file, axes, matched.rows, prepared, error);
  if (!coordinates)
    return NULL;
  g_auto(GStrv) names = g_new0(char *, axes->len + 1);
  for (guint k = 0; k < axes->len; k++) {
    const KsColumn *column = g_array_index(axes, Axis, k).column;
    names[k] = column ? g_strdup(column->name) : g_strdup_printf("column %u", k + 1);
  }
  g_autofree char *note = ks_matched_file_describe(&matched);
  return ks_embedding_new_imported(prepared->problem, coordinates, file->name, names, note);
}
