#include "engine/core/matrix.h"

#include "engine/core/memory.h"

#include <stdatomic.h>
#include <string.h>

static void clear_matrix(gpointer data) {
  KsMatrix *matrix = data;
  g_free(matrix->values);
  g_free(matrix->starts);
  g_free(matrix->indices);
  ks_shared_unref(matrix->distances);
  g_free(matrix->places);
}

KsMatrix *ks_matrix_new_take(gsize rows, gsize columns, float *values, gsize *starts,
                             guint32 *indices) {
  static atomic_uint last_id;
  KsMatrix *matrix = ks_shared_new(sizeof *matrix, clear_matrix);
  *matrix =
      (KsMatrix){rows, columns, values, starts, indices, .id = atomic_fetch_add(&last_id, 1) + 1};
  return matrix;
}

static gpointer new_zeros(gsize count, gsize size) {
  return ks_memory_use_huge_pages(g_malloc0_n(MAX(count, 1), size), count * size);
}

KsMatrix *ks_matrix_new(gsize rows, gsize columns) {
  return ks_matrix_new_take(rows, columns, new_zeros(rows * columns, sizeof(float)), NULL, NULL);
}

KsMatrix *ks_matrix_new_sparse(gsize rows, gsize columns, gsize entries) {
  return ks_matrix_new_take(rows, columns, new_zeros(entries, sizeof(float)),
                            g_new0(gsize, rows + 1), new_zeros(entries, sizeof(guint32)));
}

static void carry_places(KsMatrix *to, gsize first, const KsMatrix *from, const guint32 *rows,
                         gsize count) {
  if (!from->distances)
    return;
  if (!to->distances) {
    to->distances = ks_shared_ref(from->distances);
    to->places = g_new0(guint32, to->rows + 1);
  }
  for (gsize i = 0; i < count; i++)
    to->places[first + i] = from->places[rows ? rows[i] : i];
}

KsMatrix *ks_matrix_select_rows(const KsMatrix *matrix, const guint32 *rows, gsize count) {
  gsize entries = 0;
  for (gsize i = 0; i < count; i++)
    entries += ks_matrix_row(matrix, rows[i]).count;
  KsMatrix *selected = ks_matrix_is_sparse(matrix)
                           ? ks_matrix_new_sparse(count, matrix->columns, entries)
                           : ks_matrix_new(count, matrix->columns);
  gsize filled = 0;
  for (gsize i = 0; i < count; i++) {
    KsRow row = ks_matrix_row(matrix, rows[i]);
    memcpy(selected->values + filled, row.values, row.count * sizeof(float));
    if (selected->starts && row.indices) {
      memcpy(selected->indices + filled, row.indices, row.count * sizeof(guint32));
      selected->starts[i + 1] = filled + row.count;
    }
    filled += row.count;
  }
  carry_places(selected, 0, matrix, rows, count);
  return selected;
}

gsize ks_matrix_count_entries(const KsMatrix *matrix) {
  return matrix->starts ? matrix->starts[matrix->rows] : matrix->rows * matrix->columns;
}

KsMatrix *ks_matrix_stack(const KsMatrix *top, const KsMatrix *bottom) {
  gsize rows = top->rows + bottom->rows, above = ks_matrix_count_entries(top),
        below = ks_matrix_count_entries(bottom);
  KsMatrix *both = top->starts ? ks_matrix_new_sparse(rows, top->columns, above + below)
                               : ks_matrix_new(rows, top->columns);
  memcpy(both->values, top->values, above * sizeof(float));
  memcpy(both->values + above, bottom->values, below * sizeof(float));
  carry_places(both, 0, top, NULL, top->rows);
  carry_places(both, top->rows, bottom, NULL, bottom->rows);
  if (!top->starts)
    return both;
  memcpy(both->indices, top->indices, above * sizeof(guint32));
  memcpy(both->indices + above, bottom->indices, below * sizeof(guint32));
  memcpy(both->starts, top->starts, top->rows * sizeof(gsize));
  for (gsize i = 0; i <= bottom->rows; i++)
    both->starts[top->rows + i] = above + bottom->starts[i];
  return both;
}

gsize ks_matrix_size(const KsMatrix *matrix) {
  if (!ks_matrix_is_sparse(matrix))
    return matrix->rows * matrix->columns * sizeof(float);
  return matrix->starts[matrix->rows] * (sizeof(float) + sizeof(guint32)) +
         (matrix->rows + 1) * sizeof(gsize);
}

void ks_matrix_read_row(const KsMatrix *matrix, gsize row, float *out) {
  KsRow entries = ks_matrix_row(matrix, row);
  if (!entries.indices) {
    memcpy(out, entries.values, entries.count * sizeof(float));
    return;
  }
  memset(out, 0, matrix->columns * sizeof(float));
  for (gsize k = 0; k < entries.count; k++)
    out[entries.indices[k]] = entries.values[k];
}

double ks_row_squared_distance(KsRow a, KsRow b) {
  double sum = 0;
  if (!a.indices || !b.indices) {
    for (gsize k = 0; k < a.count; k++) {
      double difference = (double)a.values[k] - b.values[k];
      sum += difference * difference;
    }
    return sum;
  }
  for (gsize i = 0, j = 0; i < a.count || j < b.count;) {
    guint32 in_a = i < a.count ? a.indices[i] : G_MAXUINT32;
    guint32 in_b = j < b.count ? b.indices[j] : G_MAXUINT32;
    double difference = in_a <= in_b ? a.values[i++] : 0;
    difference -= in_b <= in_a ? b.values[j++] : 0;
    sum += difference * difference;
  }
  return sum;
}

double ks_matrix_squared_distance(const KsMatrix *a, gsize row_a, const KsMatrix *b, gsize row_b) {
  return ks_matrices_share_distances(a, b)
             ? ks_matrix_row(a->distances, a->places[row_a]).values[b->places[row_b]]
             : ks_row_squared_distance(ks_matrix_row(a, row_a), ks_matrix_row(b, row_b));
}

double ks_row_squared_norm(KsRow row) {
  double sum = 0;
  for (gsize k = 0; k < row.count; k++)
    sum += (double)row.values[k] * row.values[k];
  return sum;
}

/* Without a branch on the comparison, which could not be predicted. */
gsize ks_row_find_entry(KsRow row, gsize column) {
  gsize low = 0, left = row.count;
  for (; left > 1; left -= left / 2)
    low += (row.indices[low + left / 2 - 1] < column) * (left / 2);
  return low + (left == 1 && row.indices[low] < column);
}

float ks_row_get(KsRow row, gsize column) {
  gsize entry = row.indices ? ks_row_find_entry(row, column) : column;
  return entry < row.count && ks_row_column(row, entry) == column ? row.values[entry] : 0;
}
