#include "datasets/recipes/scaling.h"

#include "datasets/table/reporting.h"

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

static Summary *summarise(const KsMatrix *matrix, KsContext *context, GError **error) {
  g_autofree Summary *summaries = g_new(Summary, matrix->columns);
  for (gsize k = 0; k < matrix->columns; k++)
    summaries[k] = (Summary){.minimum = INFINITY, .maximum = -INFINITY};
  for (gsize i = 0; i < matrix->rows; i++) {
    if (!ks_progress_check_row(context, "Measuring columns", i, matrix->rows, error))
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

gboolean ks_scaling_fit(KsRecipe *recipe, const KsRows *train, const KsMatrix *features,
                        GError **error) {
  g_autofree Summary *summaries = summarise(features, train->context, error);
  if (!summaries)
    return FALSE;
  recipe->scaling = ks_dense_new(KS_SCALING_ROWS, features->columns);
  for (gsize k = 0; k < features->columns; k++) {
    Mapping mapping = fit_mapping(summaries[k], features, recipe->scale);
    ks_dense_row(recipe->scaling, KS_SCALING_FILL)[k] = mapping.fill;
    ks_dense_row(recipe->scaling, KS_SCALING_CENTRE)[k] = mapping.centre;
    ks_dense_row(recipe->scaling, KS_SCALING_FACTOR)[k] = mapping.factor;
  }
  return TRUE;
}

static inline double map_entry(const KsDense *scaling, KsRow row, gsize entry) {
  gsize k = ks_row_column(row, entry);
  double value =
      isnan(row.values[entry]) ? ks_dense_row(scaling, KS_SCALING_FILL)[k] : row.values[entry];
  return (value - ks_dense_row(scaling, KS_SCALING_CENTRE)[k]) *
         ks_dense_row(scaling, KS_SCALING_FACTOR)[k];
}

gboolean ks_scaling_apply(const KsRecipe *recipe, const KsRows *rows, KsMatrix *features,
                          GError **error) {
  for (gsize i = 0; i < features->rows; i++) {
    if (!ks_progress_check_row(rows->context, "Scaling", i, features->rows, error))
      return FALSE;
    KsRow row = ks_matrix_row(features, i);
    double squares = 0;
    for (gsize k = 0; recipe->scale == KS_SCALE_UNIT && k < row.count; k++)
      squares += map_entry(recipe->scaling, row, k) * map_entry(recipe->scaling, row, k);
    double factor = squares > 0 ? 1 / sqrt(squares) : 1;
    float *out = features->values + (row.values - features->values);
    for (gsize k = 0; k < row.count; k++)
      out[k] = (float)(map_entry(recipe->scaling, row, k) * factor);
  }
  return TRUE;
}
