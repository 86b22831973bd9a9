#include "datasets/table/matrix-builder.h"

#include <stdlib.h>

struct KsMatrixBuilder {
  KsMatrix *matrix;
  gsize row, entries, capacity;
};

KsMatrixBuilder *ks_matrix_builder_new(gsize rows, gsize columns, gboolean sparse) {
  KsMatrixBuilder *builder = g_new0(KsMatrixBuilder, 1);
  builder->matrix = sparse ? ks_matrix_new_sparse(rows, columns, 0) : ks_matrix_new(rows, columns);
  return builder;
}

void ks_matrix_builder_put(KsMatrixBuilder *builder, KsRow entries) {
  KsMatrix *matrix = builder->matrix;
  if (matrix->starts && builder->entries + entries.count > builder->capacity) {
    builder->capacity = (builder->entries + entries.count) * 3 / 2;
    matrix->values = g_renew(float, matrix->values, builder->capacity);
    matrix->indices = g_renew(guint32, matrix->indices, builder->capacity);
  }
  for (gsize k = 0; k < entries.count; k++) {
    if (!matrix->starts) {
      matrix->values[builder->row * matrix->columns + ks_row_column(entries, k)] =
          entries.values[k];
    } else if (entries.values[k] != 0) {
      matrix->indices[builder->entries] = ks_row_column(entries, k);
      matrix->values[builder->entries++] = entries.values[k];
    }
  }
}

void ks_matrix_builder_end_row(KsMatrixBuilder *builder) {
  builder->row++;
  if (builder->matrix->starts)
    builder->matrix->starts[builder->row] = builder->entries;
}

KsMatrix *ks_matrix_builder_finish(KsMatrixBuilder *builder) {
  KsMatrix *matrix = builder->matrix;
  g_free(builder);
  return matrix;
}

typedef struct {
  guint32 column;
  float value;
} Entry;

static int compare_entries(const void *a, const void *b) {
  guint32 first = ((const Entry *)a)->column, second = ((const Entry *)b)->column;
  return (first > second) - (first < second);
}

/* Writes the row from `filled` on, which is not past its start, and returns where it then ends. */
static gsize order_row(KsMatrix *matrix, KsRow row, gsize filled) {
  g_autofree Entry *entries = g_new(Entry, row.count + 1);
  gboolean falls = TRUE;
  for (gsize k = 0; k < row.count; k++) {
    entries[row.count - 1 - k] = (Entry){row.indices[k], row.values[k]};
    falls &= k == 0 || row.indices[k] < row.indices[k - 1];
  }
  /* Cell Ranger writes each row backwards. */
  if (!falls)
    qsort(entries, row.count, sizeof *entries, compare_entries);
  for (gsize k = 0; k < row.count; k++) {
    gboolean repeats = k > 0 && entries[k].column == entries[k - 1].column;
    filled -= repeats;
    float sum = entries[k].value + (repeats ? matrix->values[filled] : 0);
    matrix->indices[filled] = entries[k].column;
    matrix->values[filled++] = CLAMP(sum, -G_MAXFLOAT, G_MAXFLOAT);
  }
  return filled;
}

void ks_matrix_order_entries(KsMatrix *matrix) {
  gsize filled = 0;
  for (gsize i = 0; i < matrix->rows; i++) {
    KsRow row = ks_matrix_row(matrix, i);
    gboolean stays = matrix->starts[i] == filled;
    for (gsize k = 1; k < row.count; k++)
      stays &= row.indices[k - 1] < row.indices[k];
    matrix->starts[i] = filled;
    filled = stays ? filled + row.count : order_row(matrix, row, filled);
  }
  matrix->starts[matrix->rows] = filled;
}
