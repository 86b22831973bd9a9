/* Lays a dense array's elements, as they come in the file's order, into a matrix. */
#pragma once

#include "datasets/readers/arrays/array-shapes.h"

typedef struct {
  gsize size, at;
  gsize row_step, column_step;
} KsArrayGridAxis;

typedef struct {
  gsize rows, columns; /* `columns` is G_MAXSIZE if there are more. */
  gsize row, column;   /* Where the next element goes. */
  guint rank;
  KsArrayGridAxis axes[KS_ARRAY_MAXIMUM_RANK]; /* The fastest first. */
  const KsArrayGridAxis *colour;
  float *values;      /* NULL until there is room. */
  GPtrArray *doubles; /* In place of `values`: each column's numbers. */
} KsArrayGrid;

/* Works out the shape of a zeroed grid, and takes no memory yet. */
void ks_array_grid_lay_out(KsArrayGrid *grid, const KsArray *array, KsArrayLayout layout);

/* Makes room for the matrix, or returns FALSE. */
gboolean ks_array_grid_allocate(KsArrayGrid *grid, gboolean as_doubles);

/* Takes the next `count` elements. */
void ks_array_grid_place(KsArrayGrid *grid, const double *numbers, gsize count);

/* The matrix of a full grid. One of doubles has no columns, and sets `doubles`. */
KsMatrix *ks_array_grid_finish(KsArrayGrid *grid, GPtrArray **doubles);

/* Frees whatever has not been handed over. */
void ks_array_grid_clear(KsArrayGrid *grid);
