/* Fills in missing values and scales the features, by what the training rows show. */
#include "datasets/preparation/steps.h"

#include <math.h>

typedef struct {
  double sum, squares;
  float minimum, maximum;
  guint32 stored, missing;
} Summary;

/* A value becomes (value - centre) × factor. */
typedef struct {
  double fill, centre, factor;
} Mapping;

static gsize count_missing(const KsMatrix *matrix) {
  gsize entries =
      ks_matrix_is_sparse(matrix) ? matrix->starts[matrix->rows] : matrix->rows * matrix->columns;
  gsize missing = 0;
  for (gsize k = 0; k < entries; k++)
    missing += isnan(matrix->values[k]) != 0;
  return missing;
}

static Summary *summarise(const KsMatrix *matrix, const KsMonitor *monitor, GError **error) {
  g_autofree Summary *summaries = g_new(Summary, matrix->columns);
  for (gsize k = 0; k < matrix->columns; k++)
    summaries[k] = (Summary){.minimum = INFINITY, .maximum = -INFINITY};
  for (gsize i = 0; i < matrix->rows; i++) {
    if (!ks_monitor_check_row(monitor, "Measuring columns", i, matrix->rows, error))
      return NULL;
    KsRow row = ks_matrix_row(matrix, i);
    for (gsize k = 0; k < row.count; k++) {
      Summary *summary = &summaries[ks_row_column(row, k)];
      float value = row.values[k];
      summary->stored++;
      if (isnan(value)) {
        summary->missing++;
        continue;
      }
      summary->sum += value;
      summary->squares += (double)value * value;
      summary->minimum = MIN(summary->minimum, value);
      summary->maximum = MAX(summary->maximum, value);
    }
  }
  return g_steal_pointer(&summaries);
}

static Mapping fit_mapping(Summary summary, const KsMatrix *train, KsScale scale) {
  if (summary.stored < train->rows) { /* A sparse column's zeros. */
    summary.minimum = MIN(summary.minimum, 0);
    summary.maximum = MAX(summary.maximum, 0);
  }
  double count = MAX(1, (double)(train->rows - summary.missing));
  double mean = summary.sum / count, range = (double)summary.maximum - summary.minimum;
  /* Centring would fill a sparse matrix, and changes no distance. */
  double centred = ks_matrix_is_sparse(train) ? 0 : 1;
  /* The filled-in cells count as rows at the mean, so the result has deviation 1. */
  double variance = (summary.squares - summary.sum * mean) / (double)train->rows;
  if (scale == KS_SCALE_STANDARD)
    return (Mapping){mean, centred * mean, range > 0 && variance > 0 ? 1 / sqrt(variance) : 0};
  if (scale == KS_SCALE_MINMAX)
    return range > 0 ? (Mapping){mean, centred * summary.minimum, 1 / range} : (Mapping){0};
  return (Mapping){mean, 0, 1};
}

static double map_value(const Mapping *mapping, float value) {
  return ((isnan(value) ? mapping->fill : value) - mapping->centre) * mapping->factor;
}

static void map_row(KsRow row, const Mapping *mappings, gboolean unit, float *out) {
  double squares = 0;
  for (gsize k = 0; unit && k < row.count; k++) {
    double value = map_value(&mappings[ks_row_column(row, k)], row.values[k]);
    squares += value * value;
  }
  double factor = squares > 0 ? 1 / sqrt(squares) : 1;
  for (gsize k = 0; k < row.count; k++)
    out[k] = (float)(map_value(&mappings[ks_row_column(row, k)], row.values[k]) * factor);
}

/* Works in place, unless the matrix is the data set's own. */
static gboolean map_matrix(const KsPreparation *preparation, KsMatrix **matrix,
                           const Mapping *mappings, GError **error) {
  g_autoptr(KsMatrix) from = ks_shared_ref(*matrix);
  if (from == preparation->dataset->matrix) {
    if (!ks_data_check_room(preparation->dataset->name, from->rows, ks_matrix_size(from), error))
      return FALSE;
    ks_shared_unref(*matrix);
    *matrix = ks_matrix_is_sparse(from)
                  ? ks_matrix_select_rows(from, preparation->prepared->source_rows, from->rows)
                  : ks_matrix_new(from->rows, from->columns);
  }
  for (gsize i = 0; i < from->rows; i++) {
    if (!ks_monitor_check_row(preparation->monitor, "Scaling", i, from->rows, error))
      return FALSE;
    KsRow row = ks_matrix_row(from, i);
    map_row(row, mappings, preparation->prepared->scale == KS_SCALE_UNIT,
            (*matrix)->values + (row.values - from->values));
  }
  return TRUE;
}

/* The training rows set the scale, and nothing bounds a held-out value on it. */
static gboolean check_held_out(const KsPreparation *preparation, GError **error) {
  const KsMatrix *test = preparation->test;
  const guint32 *source_rows = preparation->prepared->source_rows + preparation->train->rows;
  for (gsize i = 0; i < test->rows; i++) {
    KsRow row = ks_matrix_row(test, i);
    for (gsize k = 0; k < row.count; k++)
      if (!isfinite(row.values[k]))
        return ks_data_fail(error, KS_ERROR_DATA,
                            "%s, row %u: feature %zu of this held-out row is too far from the "
                            "training rows to be scaled with them. Choose another scale (--scale).",
                            preparation->dataset->name, source_rows[i] + 1,
                            ks_row_column(row, k) + 1);
  }
  return TRUE;
}

gboolean ks_prepare_scale(KsPreparation *preparation, GError **error) {
  KsScale scale = preparation->prepared->scale;
  gsize missing = count_missing(preparation->train) + count_missing(preparation->test);
  gsize filled = preparation->filled + missing;
  if (filled > 0)
    ks_notes_add(preparation->notes, "%zu missing %s the training mean.", filled,
                 filled == 1 ? "value takes" : "values take");
  if (scale == KS_SCALE_NONE && missing == 0)
    return check_held_out(preparation, error);

  const KsMatrix *train = preparation->train;
  g_autofree Summary *summaries = summarise(train, preparation->monitor, error);
  if (!summaries)
    return FALSE;
  g_autofree Mapping *mappings = g_new0(Mapping, train->columns);
  for (gsize k = 0; k < train->columns; k++)
    mappings[k] = fit_mapping(summaries[k], train, scale);
  return map_matrix(preparation, &preparation->train, mappings, error) &&
         map_matrix(preparation, &preparation->test, mappings, error) &&
         check_held_out(preparation, error);
}
