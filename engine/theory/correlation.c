#include "engine/theory/correlation.h"

#include "engine/routines/algebra/narrow.h"

#include <cblas.h>
#include <math.h>

#define BINS 8

gboolean ks_correlation_applies(const KsProblem *problem) {
  const KsLabels *labels = problem->train_labels;
  gint32 second = KS_UNLABELLED;
  for (gsize i = 0; labels->classes && i < labels->count; i++) {
    if (labels->classes[i] == labels->classes[0] || labels->classes[i] == second)
      continue;
    if (second != KS_UNLABELLED)
      return FALSE;
    second = labels->classes[i];
  }
  return !problem->shape.sparse;
}

static void read_labels(const KsLabels *labels, double *values) {
  gint32 first = G_MAXINT32;
  for (gsize i = 0; labels->classes && i < labels->count; i++)
    first = MIN(first, labels->classes[i]);
  for (gsize i = 0; i < labels->count; i++)
    values[i] = labels->classes ? labels->classes[i] != first : labels->numbers[i];
}

static void read_column(const KsMatrix *rows, gsize column, double *values) {
  for (gsize i = 0; i < rows->rows; i++)
    values[i] = ks_matrix_row(rows, i).values[column];
}

/* Gives a column mean 0 and length 1. Returns FALSE if it is constant. */
static gboolean normalise(KsDense *column) {
  ks_narrow_centre(column);
  ks_narrow_centre(column);
  double length = cblas_dnrm2((int)column->rows, column->values, 1);
  if (length > 0)
    ks_narrow_scale(column, 1 / length);
  return length > 0;
}

/* The correlation ratio η²: the share of y's variance that its means over bins of x explain. */
static double measure_ratio(const KsDense *x, const KsDense *y) {
  double low = INFINITY, high = -INFINITY, sums[BINS] = {0}, counts[BINS] = {0}, ratio = 0;
  for (gsize i = 0; i < x->rows; i++) {
    low = fmin(low, x->values[i]);
    high = fmax(high, x->values[i]);
  }
  for (gsize i = 0; i < x->rows; i++) {
    int bin = (int)fmin(BINS * (x->values[i] - low) / (high - low), BINS - 1);
    sums[bin] += y->values[i];
    counts[bin]++;
  }
  for (int bin = 0; bin < BINS; bin++)
    ratio += sums[bin] * sums[bin] / fmax(counts[bin], 1);
  return ratio;
}

static void clear_correlation(gpointer data) {
  ks_shared_unref(((KsCorrelation *)data)->points);
}

KsCorrelation *ks_correlation_new(KsContext *context, const KsProblem *problem) {
  const KsMatrix *rows = problem->train;
  g_autoptr(KsCorrelation) found = ks_shared_new(sizeof *found, clear_correlation);
  g_autoptr(KsDense) x = ks_dense_new(rows->rows, 1);
  g_autoptr(KsDense) y = ks_dense_new(rows->rows, 1);
  read_labels(problem->train_labels, y->values);
  normalise(y);
  double best = -1;
  for (gsize column = 0; column < rows->columns; column++) {
    if (!ks_context_check(context))
      return NULL;
    read_column(rows, column, x->values);
    if (!normalise(x))
      continue;
    double pearson = cblas_ddot((int)rows->rows, x->values, 1, y->values, 1);
    double ratio = measure_ratio(x, y);
    found->largest = fmax(found->largest, fabs(pearson));
    if (ratio > best) {
      best = ratio;
      found->column = column;
      found->pearson = pearson;
    }
  }
  found->points = ks_dense_new(2, rows->rows);
  read_column(rows, found->column, ks_dense_row(found->points, 0));
  read_labels(problem->train_labels, ks_dense_row(found->points, 1));
  return g_steal_pointer(&found);
}
