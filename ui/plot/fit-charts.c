#include "ui/plot/fit-charts.h"

#include <math.h>

#define SPECTRUM_LENGTH 10

gsize ks_spectrum_get_length(const KsEmbedding *embedding) {
  const KsShape *shape =
      &(embedding->loadings ? ks_problem_get_unreduced(embedding->problem) : embedding->problem)
           ->shape;
  gsize rank = embedding->loadings ? MIN(shape->features, shape->rows - 1) : shape->rows - 1;
  return MAX(MIN(SPECTRUM_LENGTH, rank), embedding->eigenvalues->columns);
}

KsChart *ks_chart_new_spectrum(const KsEmbedding *embedding, const KsDense *eigenvalues,
                               const gsize axes[2]) {
  KsRange all = {0.5, (double)ks_spectrum_get_length(embedding) + 0.5};
  /* A method that takes the lowest eigenvalues would draw its own axes as bars too low to see. */
  const double *given = eigenvalues->values;
  gboolean rising =
      given[0] > 0 && given[0] < given[eigenvalues->columns - 1] && !embedding->loadings;
  KsChart *chart =
      ks_chart_new((KsAxis){"Axis", .whole = TRUE, .include = all},
                   (KsAxis){embedding->spec.method->eigenvalue_name, .logarithmic = rising});
  g_autofree double *values = g_new(double, eigenvalues->columns);
  for (int drawn = 1; drawn >= 0; drawn--) {
    for (gsize k = 0; k < eigenvalues->columns; k++)
      values[k] = (k == axes[0] || k == axes[1]) == drawn ? given[k] : NAN;
    ks_chart_add(chart, rising ? KS_SERIES_POINTS : KS_SERIES_BARS, NULL, drawn ? 0 : KS_SERIES_INK,
                 NULL, values, eigenvalues->columns);
  }
  return chart;
}

KsChart *ks_chart_new_objective(const KsEmbedding *embedding) {
  const KsDense *record = embedding->objective;
  KsChart *chart = ks_chart_new((KsAxis){"Step", .whole = TRUE},
                                (KsAxis){.title = embedding->spec.method->curve_name});
  gsize steps = record ? record->rows : 0;
  g_autofree double *x = g_new(double, steps);
  g_autofree double *y = g_new(double, steps);
  for (gsize step = 0, first = 0; step < steps; step++) {
    const double *row = ks_dense_row(record, step);
    x[step] = (double)step + 1;
    y[step] = row[KS_OBJECTIVE_VALUE];
    gboolean last = step + 1 == steps;
    if (!last && ks_dense_row(record, step + 1)[KS_OBJECTIVE_STAGE] == row[KS_OBJECTIVE_STAGE])
      continue;
    ks_chart_add(chart, first == step ? KS_SERIES_POINTS : KS_SERIES_LINE, NULL, 0, x + first,
                 y + first, step + 1 - first);
    if (!last)
      ks_chart_add(chart, KS_SERIES_RULE, NULL, KS_SERIES_INK, &(double){x[step] + 0.5}, NULL, 1);
    first = step + 1;
  }
  return chart;
}
