#include "engine/routines/neighbours/inverted-index.h"

#include "engine/routines/neighbours/distances-simd.h"
#include "engine/routines/neighbours/graph.h"

#include <string.h>

/* A column is common if at least one row in this many has it. */
#define COMMON_ONE_IN 16
/* So that a block stays in the fastest cache. */
#define MOST_COMMON 224
#define RARE G_MAXUINT32

/* Most of the work is in a few common columns. They are kept dense, for vector arithmetic. */
struct KsInvertedIndex {
  KsMatrix *transposed;
  guint32 *slots; /* Each column's place among the common ones, or RARE. */
  gsize common;
  float
      *blocks; /* For each KS_INDEX_BLOCK rows, their values in one common column after another. */
};

static void clear_index(gpointer data) {
  KsInvertedIndex *index = data;
  ks_shared_unref(index->transposed);
  g_free(index->slots);
  g_free(index->blocks);
}

static int compare_counts(gconstpointer a, gconstpointer b, gpointer transposed) {
  gsize first = ks_matrix_row(transposed, *(const guint32 *)a).count;
  gsize second = ks_matrix_row(transposed, *(const guint32 *)b).count;
  return (first < second) - (first > second);
}

/* The commonest first, and no more than would take the memory of the matrix again. */
static GArray *list_common(KsMatrix *transposed) {
  gsize rows = transposed->columns, entries = transposed->starts[transposed->rows];
  GArray *common = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 column = 0; column < transposed->rows; column++)
    if (ks_matrix_row(transposed, column).count * COMMON_ONE_IN >= rows)
      g_array_append_val(common, column);
  g_array_sort_with_data(common, compare_counts, transposed);
  gsize most = MIN(2 * entries / MAX(rows, 1), MOST_COMMON);
  return g_array_set_size(common, MIN(common->len, (guint)most));
}

static float *get_block(const KsInvertedIndex *index, gsize row) {
  return index->blocks + row / KS_INDEX_BLOCK * index->common * KS_INDEX_BLOCK;
}

KsInvertedIndex *ks_inverted_index_new(const KsMatrix *train) {
  KsInvertedIndex *index = ks_shared_new(sizeof *index, clear_index);
  index->transposed = ks_graph_transpose(train);
  g_autoptr(GArray) common = list_common(index->transposed);
  index->common = common->len;
  index->blocks = g_new0(float, (train->rows + KS_INDEX_BLOCK) * index->common + 1);
  index->slots = g_new(guint32, train->columns);
  for (gsize column = 0; column < train->columns; column++)
    index->slots[column] = RARE;
  for (guint32 slot = 0; slot < common->len; slot++) {
    guint32 column = g_array_index(common, guint32, slot);
    index->slots[column] = slot;
    KsRow entries = ks_matrix_row(index->transposed, column);
    for (gsize k = 0; k < entries.count; k++) {
      gsize row = ks_row_column(entries, k);
      get_block(index, row)[(gsize)slot * KS_INDEX_BLOCK + row % KS_INDEX_BLOCK] =
          entries.values[k];
    }
  }
  return index;
}

/* The rows' entries in the common columns. */
static KsMatrix *select_common(const KsInvertedIndex *index, const KsMatrix *rows, KsSpan from) {
  KsMatrix *common = ks_matrix_new_sparse(
      from.count, index->common, rows->starts[from.first + from.count] - rows->starts[from.first]);
  for (gsize i = 0, count = 0; i < from.count; common->starts[++i] = count) {
    KsRow row = ks_matrix_row(rows, from.first + i);
    for (gsize k = 0; k < row.count; k++) {
      common->indices[count] = index->slots[ks_row_column(row, k)];
      common->values[count] = row.values[k];
      count += common->indices[count] != RARE;
    }
  }
  return common;
}

static void multiply_common(const KsInvertedIndex *index, const KsMatrix *common, KsSpan to,
                            float *out, gsize stride) {
  g_autofree float *part = g_new(float, (common->rows * KS_INDEX_BLOCK));
  for (gsize done = 0, width; done < to.count; done += width) {
    gsize skipped = (to.first + done) % KS_INDEX_BLOCK;
    width = MIN(KS_INDEX_BLOCK - skipped, to.count - done);
    const float *block = get_block(index, to.first + done);
    if (width == KS_INDEX_BLOCK) {
      KS_SIMD(ks_multiply_sparse_rows)(common, block, out + done, stride);
      continue;
    }
    KS_SIMD(ks_multiply_sparse_rows)(common, block, part, KS_INDEX_BLOCK);
    for (gsize i = 0; i < common->rows; i++)
      memcpy(out + i * stride + done, part + i * KS_INDEX_BLOCK + skipped, width * sizeof *out);
  }
}

static void add_rare(const KsInvertedIndex *index, KsRow row, KsSpan to, float *out) {
  g_assert(row.indices && ks_matrix_is_sparse(index->transposed) && index->transposed->indices);
  for (gsize entry = 0; entry < row.count; entry++) {
    if (index->slots[row.indices[entry]] != RARE)
      continue;
    KsRow column = ks_matrix_row(index->transposed, row.indices[entry]);
    float value = row.values[entry];
    gsize k = to.first ? ks_row_find_entry(column, to.first) : 0, end = to.first + to.count;
    /* Four at a time while the last of them is in range, which saves most of the tests. */
    for (; k + 4 <= column.count && column.indices[k + 3] < end; k += 4)
      for (gsize j = k; j < k + 4; j++)
        out[column.indices[j] - to.first] += value * column.values[j];
    for (; k < column.count && column.indices[k] < end; k++)
      out[column.indices[k] - to.first] += value * column.values[k];
  }
}

void ks_inverted_index_multiply(const KsInvertedIndex *index, const KsMatrix *rows, KsSpan from,
                                KsSpan to, float *out, gsize stride) {
  g_autoptr(KsMatrix) common = select_common(index, rows, from);
  multiply_common(index, common, to, out, stride);
  for (gsize i = 0; i < from.count; i++)
    add_rare(index, ks_matrix_row(rows, from.first + i), to, out + i * stride);
}
