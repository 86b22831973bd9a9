/* The data: a row a point, in single precision, dense or sparse. */
#pragma once

#include "engine/core/shared.h"

typedef struct KsMatrix {
  gsize rows, columns;
  float *values;    /* Row-major when dense; the stored entries when sparse. */
  gsize *starts;    /* Sparse only: row i has the entries from starts[i] up to starts[i + 1]. */
  guint32 *indices; /* Sparse only: each entry's column, rising within a row. */
  guint id;         /* Unique in the process: cache keys name a matrix by it. */
  /* Set only for rows that are known by their distances: a square table of those, squared, and each
   * row's place in it. The values are then only the leading axes of classical scaling. */
  struct KsMatrix *distances;
  guint32 *places;
} KsMatrix;
KS_DEFINE_SHARED(KsMatrix)

/* One row of either kind. `indices` is NULL for a dense one. */
typedef struct {
  gsize count;
  const float *values;
  const guint32 *indices;
} KsRow;

/* A run of rows. */
typedef struct {
  gsize first, count;
} KsSpan;

/* A dense matrix of zeros. */
KsMatrix *ks_matrix_new(gsize rows, gsize columns);

/* A sparse matrix with zeroed room for `entries`. */
KsMatrix *ks_matrix_new_sparse(gsize rows, gsize columns, gsize entries);

/* Takes over g_malloc'd arrays. `starts` and `indices` are NULL for a dense matrix. */
KsMatrix *ks_matrix_new_take(gsize rows, gsize columns, float *values, gsize *starts,
                             guint32 *indices);

/* A matrix of the listed rows, of the same kind. */
KsMatrix *ks_matrix_select_rows(const KsMatrix *matrix, const guint32 *rows, gsize count);

/* The rows of `top` and then of `bottom`, which are of the same kind and width. */
KsMatrix *ks_matrix_stack(const KsMatrix *top, const KsMatrix *bottom);

/* The values that are stored. */
gsize ks_matrix_count_entries(const KsMatrix *matrix);

/* The bytes that the arrays take. */
gsize ks_matrix_size(const KsMatrix *matrix);

/* Writes a row's every column to `out`. */
void ks_matrix_read_row(const KsMatrix *matrix, gsize row, float *out);

/* The squared distance between two rows of the same kind and width, summed in double. */
double ks_row_squared_distance(KsRow a, KsRow b);

/* The same between rows of two matrices, from their table of distances if they have one. */
double ks_matrix_squared_distance(const KsMatrix *a, gsize row_a, const KsMatrix *b, gsize row_b);

/* The first entry of a sparse row whose column is at least `column`. */
gsize ks_row_find_entry(KsRow row, gsize column);

/* A row's value in a column. */
float ks_row_get(KsRow row, gsize column);

/* A row's squared length, summed in double. */
double ks_row_squared_norm(KsRow row);

static inline gboolean ks_matrix_is_sparse(const KsMatrix *matrix) {
  return matrix->starts != NULL;
}

static inline KsRow ks_matrix_row(const KsMatrix *matrix, gsize row) {
  if (!matrix->starts)
    return (KsRow){matrix->columns, matrix->values + row * matrix->columns, NULL};
  gsize start = matrix->starts[row];
  return (KsRow){matrix->starts[row + 1] - start, matrix->values + start, matrix->indices + start};
}

/* The column that a row's `entry` is in. */
static inline gsize ks_row_column(KsRow row, gsize entry) {
  return row.indices ? row.indices[entry] : entry;
}

/* Whether the distances between their rows are looked up, and not measured. */
static inline gboolean ks_matrices_share_distances(const KsMatrix *a, const KsMatrix *b) {
  return a->distances && a->distances == b->distances;
}
