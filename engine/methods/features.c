/* The data's own columns, as a picture. */
#include "engine/core/footprint.h"
#include "engine/core/plane.h"
#include "engine/routines/spectral/projection.h"

#include <math.h>

#define SAMPLED_ROWS 4000
/* Standardised columns differ in spread by less than this, and keep their order. */
#define SAME_SPREAD 1.5

static const KsParameter dims = {
    .name = "dims",
    .title = "Columns",
    .help = "How many of the features are offered. Those that vary most are taken.",
    .type = KS_PARAMETER_INTEGER,
    .initial = KS_PLANE_AXES,
    .allowed = {1, 100},
    .slider = {2, KS_PLANE_AXES},
};

static guint8 *choose_features(const KsMatrix *data, gsize wanted) {
  g_autofree double *sums = g_new0(double, data->columns), *spreads = g_new0(double, data->columns);
  gsize count = MIN(data->rows, SAMPLED_ROWS);
  for (gsize i = 0; i < count; i++) {
    KsRow row = ks_matrix_row(data, i * data->rows / count);
    for (gsize k = 0; k < row.count; k++) {
      sums[ks_row_column(row, k)] += row.values[k];
      spreads[ks_row_column(row, k)] += (double)row.values[k] * row.values[k];
    }
  }
  for (gsize k = 0; k < data->columns; k++)
    spreads[k] = fmax(spreads[k] - sums[k] * sums[k] / (double)count, 0);
  guint8 *chosen = g_new0(guint8, data->columns);
  for (gsize round = 0; round < wanted; round++) {
    gsize best = data->columns;
    for (gsize k = 0; k < data->columns; k++)
      if (!chosen[k] && (best == data->columns || spreads[k] > SAME_SPREAD * spreads[best]))
        best = k;
    if (best < data->columns)
      chosen[best] = TRUE;
  }
  return chosen;
}

static gboolean start(KsFit *fit) {
  const KsMatrix *data = fit->data;
  while (fit->dims > data->columns)
    g_clear_pointer(&fit->axis_names[--fit->dims], g_free);
  ks_fit_record(fit, "dims", (double)fit->dims);
  ks_shared_unref(fit->coordinates);
  fit->coordinates = ks_dense_new(data->rows, fit->dims);
  g_autoptr(KsDense) weights = ks_dense_new(data->columns, fit->dims);
  g_autoptr(KsDense) centre = ks_dense_new(1, data->columns);
  g_autoptr(KsDense) scores = ks_dense_new(data->rows, fit->dims);
  g_autofree guint8 *chosen = choose_features(data, fit->dims);
  for (gsize feature = 0, axis = 0; feature < data->columns; feature++) {
    if (!chosen[feature])
      continue;
    ks_dense_row(weights, feature)[axis] = 1;
    for (gsize row = 0; row < data->rows; row++)
      ks_dense_row(scores, row)[axis] = ks_row_get(ks_matrix_row(data, row), feature);
    ks_fit_name_axis(fit, axis++, "Feature %zu", feature + 1);
  }
  return ks_projection_take_axes(
      fit, ks_axes_share((KsAxes){weights, centre, scores, fit->dims, 0}), NULL);
}

const KsMethod ks_method_features = {
    .name = "features",
    .title = "Features",
    .full_name = "The data’s own columns",
    .summary = "Plots the prepared features themselves, to choose from, turn or tour.",
    .objective = "y = x",
    .family = KS_FAMILY_LINEAR,
    .needs_features = TRUE,
    .ordered_axes = TRUE,
    .parameters = (const KsParameter *const[]){&dims, NULL},
    .peak_bytes = ks_footprint_of_axes,
    .state_size = sizeof(KsProjection),
    .start = start,
    .make_model = ks_projection_make_model,
    .clear = ks_projection_clear,
};
