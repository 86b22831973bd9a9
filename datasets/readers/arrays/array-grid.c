#include "datasets/readers/arrays/array-grid.h"

#include "datasets/table/offsets.h"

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

gboolean ks_array_grid_allocate(KsArrayGrid *grid, gboolean with_offsets) {
  grid->values = g_try_new0(float, grid->rows * grid->columns);
  if (grid->values && with_offsets) {
    grid->offsets = g_new(double, grid->columns);
    for (gsize k = 0; k < grid->columns; k++)
      grid->offsets[k] = NAN;
  }
  return grid->values != NULL;
}

/* In either order of the file, a column's rows come in turn. */
static double subtract_offset(KsArrayGrid *grid, double number) {
  double *offset = &grid->offsets[grid->column];
  if (*offset == 0 || isnan(number))
    return number;
  if (isnan(*offset))
    *offset = number;
  else if (ks_offset_is_outgrown(*offset, number))
    ks_offset_drop(offset, grid->values + grid->column, grid->columns, grid->row);
  return number - *offset;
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
  for (gsize i = 0; i < count; i++) {
    float *value = &grid->values[grid->row * grid->columns + grid->column];
    if (grid->colour)
      *value = (float)CLAMP(*value + luma[grid->colour->at] * numbers[i], -FLT_MAX, FLT_MAX);
    else
      *value = (float)(grid->offsets ? subtract_offset(grid, numbers[i]) : numbers[i]);
    step(grid);
  }
}

KsMatrix *ks_array_grid_finish(KsArrayGrid *grid, double **offsets) {
  for (gsize k = 0; grid->offsets && k < grid->columns; k++) {
    if (isnan(grid->offsets[k]))
      grid->offsets[k] = 0;
    ks_offset_drop_if_needless(&grid->offsets[k], grid->values + k, grid->columns, grid->rows);
  }
  if (offsets)
    *offsets = g_steal_pointer(&grid->offsets);
  return ks_matrix_new_take(grid->rows, grid->columns, g_steal_pointer(&grid->values), NULL, NULL);
}

void ks_array_grid_clear(KsArrayGrid *grid) {
  g_free(grid->values);
  g_free(grid->offsets);
}
