/* Builds a matrix row by row, the same way whether it is dense or sparse. */
#pragma once

#include "engine/core/matrix.h"

typedef struct KsMatrixBuilder KsMatrixBuilder;

/* Room for a matrix of that shape. */
KsMatrixBuilder *ks_matrix_builder_new(gsize rows, gsize columns, gboolean sparse);

/* Puts entries in the row at hand. Their columns must rise, from call to call too. */
void ks_matrix_builder_put(KsMatrixBuilder *builder, KsRow entries);

/* Moves on to the next row. */
void ks_matrix_builder_end_row(KsMatrixBuilder *builder);

/* Frees the builder and returns the matrix. */
KsMatrix *ks_matrix_builder_finish(KsMatrixBuilder *builder);

/* Sorts each row of a sparse matrix by column, and adds up the entries that share one. */
void ks_matrix_order_entries(KsMatrix *matrix);
