#include "engine/routines/layouts/strays.h"

#include "engine/core/sort.h"
#include "engine/routines/algebra/narrow.h"

#include <math.h>

/* The bulk's radius holds this share of the rows. The others are multiples of that radius. */
#define BULK 0.95
#define OUTSIDE 1.4
#define FAR 0.4
/* A small cluster of its own has nearly all its ties close by, and stays. */
#define FAR_SHARE 0.4
/* Of the way back, the share that is left so that no two rows coincide. */
#define LEFT 1e-3

static double measure(const KsDense *layout, gsize row, const double *to) {
  double square = 0;
  for (gsize axis = 0; axis < layout->columns; axis++)
    square += pow(ks_dense_row(layout, row)[axis] - to[axis], 2);
  return sqrt(square);
}

/* The row to return to, or the row itself if it is not astray. */
static gsize find_home(const KsMatrix *graph, const KsDense *layout, const float *radii,
                       double bulk, gsize row) {
  KsRow ties = ks_matrix_row(graph, row);
  gsize home = row;
  double total = 0, far = 0, strongest = 0;
  for (gsize k = 0; k < ties.count; k++) {
    gsize other = ks_row_column(ties, k);
    total += other == row ? 0 : ties.values[k];
    if (measure(layout, row, ks_dense_row(layout, other)) <= FAR * bulk)
      continue;
    far += ties.values[k];
    if (radii[other] <= OUTSIDE * bulk && ties.values[k] > strongest) {
      strongest = ties.values[k];
      home = other;
    }
  }
  return far > FAR_SHARE * total ? home : row;
}

gboolean ks_strays_recall(const KsMatrix *graph, KsDense *layout) {
  g_autoptr(KsDense) centre = ks_narrow_means(layout);
  g_autofree float *radii = g_new0(float, layout->rows);
  for (gsize row = 0; row < layout->rows; row++)
    radii[row] = (float)measure(layout, row, centre->values);
  g_autofree float *sorted = g_memdup2(radii, layout->rows * sizeof *radii);
  ks_sort_floats(sorted, layout->rows);
  double bulk = sorted[(gsize)(BULK * (double)(layout->rows - 1))];
  gboolean moved = FALSE;
  for (gsize row = 0; row < layout->rows; row++) {
    gsize home = radii[row] > OUTSIDE * bulk ? find_home(graph, layout, radii, bulk, row) : row;
    for (gsize axis = 0; home != row && axis < layout->columns; axis++) {
      double *place = ks_dense_row(layout, row) + axis, beside = ks_dense_row(layout, home)[axis];
      *place = beside + LEFT * (*place - beside);
    }
    moved |= home != row;
  }
  return moved;
}
