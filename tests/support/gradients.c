#include "tests/support/gradients.h"

#include "engine/core/random.h"

#include <math.h>

/* Objectives are summed in single precision, so the step cannot be tiny. */
#define STEP 4e-3
#define TOLERANCE 5e-3

KsDense *ks_test_normal(gsize rows, gsize columns, double deviation, guint64 seed) {
  KsDense *dense = ks_dense_new(rows, columns);
  KsRandom random = ks_random_new(seed, "test values", 0);
  for (gsize k = 0; k < rows * columns; k++)
    dense->values[k] = deviation * ks_random_normal(&random);
  return dense;
}

void ks_test_assert_gradient(KsObjectiveFunc objective, gpointer data, const KsDense *point) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsDense) gradient = ks_dense_new(point->rows, point->columns);
  g_autoptr(KsDense) unused = ks_dense_copy(gradient);
  g_autoptr(KsDense) moved = ks_dense_copy(point);
  double above, below, misfit = 0, length = 0;
  g_assert_true(objective(context, point, &above, gradient, data));
  for (gsize k = 0; k < point->rows * point->columns; k++) {
    moved->values[k] = point->values[k] + STEP;
    g_assert_true(objective(context, moved, &above, unused, data));
    moved->values[k] = point->values[k] - STEP;
    g_assert_true(objective(context, moved, &below, unused, data));
    moved->values[k] = point->values[k];
    misfit = hypot(misfit, (above - below) / (2 * STEP) - gradient->values[k]);
    length = hypot(length, gradient->values[k]);
  }
  g_assert_cmpfloat(misfit, <, TOLERANCE * length);
}
