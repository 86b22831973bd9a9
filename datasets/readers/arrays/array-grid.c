#include "datasets/readers/arrays/array-grid.h"

#include <float.h>

void ks_array_grid_lay_out(KsArrayGrid *grid, const KsArray *array, KsArrayLayout layout) {
  grid->rank = array->rank;
  grid->rows = array->shape[layout.sample_axis];
  grid->columns = 1;
  for (guint k = array->rank; k-- > 0;) {
    KsArrayGridAxis *axis = &grid->axes[array->column_major ? k : array->rank - 1 - k];
    axis->size = array->shape[k];
    if (k == layout.sample_axis) {
      axis->row_step = 1;
    } else if ((int)k == layout.colour_axis) {
      grid->colour = axis;
    } else {
      axis->column_step = grid->columns;
      if (!g_size_checked_mul(&grid->columns, grid->columns, axis->size))
        grid->columns = G_MAXSIZE;
    }
  }
}

gboolean ks_array_grid_allocate(KsArrayGrid *grid, gboolean as_doubles) {
  if (!as_doubles)
    return (grid->values = g_try_new0(float, grid->rows * grid->columns)) != NULL;
  grid->doubles = g_ptr_array_new_full(grid->columns, g_free);
  while (grid->doubles->len < grid->columns) {
    double *column = g_try_new(double, grid->rows);
    if (!column)
      return FALSE;
    g_ptr_array_add(grid->doubles, column);
  }
  return TRUE;
}

static void step(KsArrayGrid *grid) {
  for (KsArrayGridAxis *axis = grid->axes; axis < grid->axes + grid->rank; axis++) {
    grid->row += axis->row_step;
    grid->column += axis->column_step;
    if (++axis->at < axis->size)
      return;
    axis->at = 0;
    grid->row -= axis->size * axis->row_step;
    grid->column -= axis->size * axis->column_step;
  }
}

void ks_array_grid_place(KsArrayGrid *grid, const double *numbers, gsize count) {
  static const double luma[] = {0.299, 0.587, 0.114}; /* ITU-R BT.601 */
  for (gsize i = 0; i < count; i++, step(grid)) {
    if (grid->doubles) {
      ((double *)grid->doubles->pdata[grid->column])[grid->row] = numbers[i];
      continue;
    }
    float *value = &grid->values[grid->row * grid->columns + grid->column];
    *value = (float)(grid->colour
                         ? CLAMP(*value + luma[grid->colour->at] * numbers[i], -FLT_MAX, FLT_MAX)
                         : numbers[i]);
  }
}

KsMatrix *ks_array_grid_finish(KsArrayGrid *grid, GPtrArray **doubles) {
  if (!grid->doubles)
    return ks_matrix_new_take(grid->rows, grid->columns, g_steal_pointer(&grid->values), NULL,
                              NULL);
  *doubles = g_steal_pointer(&grid->doubles);
  return ks_matrix_new(grid->rows, 0);
}

void ks_array_grid_clear(KsArrayGrid *grid) {
  g_free(grid->values);
  g_clear_pointer(&grid->doubles, g_ptr_array_unref);
}
