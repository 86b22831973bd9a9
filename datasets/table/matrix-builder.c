#include "datasets/table/matrix-builder.h"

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
