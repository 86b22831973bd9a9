#include "engine/routines/spectral/kernel-matrix.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"

#include <string.h>

/* Blocks are multiplied in waves, whose products are then summed in order and in double. */
#define WAVE_VALUES (1 << 19)
#define ROUNDING 3e-7

/* The training rows class by class, so that few one-hot vectors are not zero in any one block. */
typedef struct {
  KsMatrix *rows;
  guint32 *order;
} Sorted;

struct KsKernelMatrix {
  Sorted *sorted;
  KsPairs *pairs;
  KsKernel kernel;
};

typedef struct {
  const KsMatrix *train;
  const KsLabels *labels;
} Arguments;

/* The vectors that are not zero over one block of training rows. */
typedef struct {
  gsize count;
  guint32 *columns;
  float *values;
} Slice;

typedef struct {
  const KsPairs *pairs;
  KsCurve curve;
  const Slice *slices;
  gsize first, stride; /* The wave's first block, and the room for each side of a block. */
  float *products;
} Wave;

static void clear_sorted(gpointer data) {
  Sorted *sorted = data;
  ks_shared_unref(sorted->rows);
  g_free(sorted->order);
}

static int compare_classes(gconstpointer a, gconstpointer b, gpointer data) {
  const gint32 *classes = data;
  return classes[*(const guint32 *)a] - classes[*(const guint32 *)b];
}

static gpointer build_sorted(KsContext *context, gconstpointer data, gsize *bytes) {
  const Arguments *arguments = data;
  gsize count = arguments->train->rows;
  Sorted *sorted = ks_shared_new(sizeof *sorted, clear_sorted);
  sorted->order = g_new(guint32, count);
  for (guint32 i = 0; i < count; i++)
    sorted->order[i] = i;
  if (!arguments->labels) {
    sorted->rows = ks_shared_ref(arguments->train);
    return sorted;
  }
  g_qsort_with_data(sorted->order, (int)count, sizeof *sorted->order, compare_classes,
                    arguments->labels->classes);
  sorted->rows = ks_matrix_select_rows(arguments->train, sorted->order, count);
  *bytes = ks_matrix_size(sorted->rows);
  return sorted;
}

static void clear_kernel_matrix(gpointer data) {
  KsKernelMatrix *matrix = data;
  ks_shared_unref(matrix->sorted);
  ks_shared_unref(matrix->pairs);
}

KsKernelMatrix *ks_kernel_matrix_new(KsContext *context, const KsMatrix *train,
                                     const KsLabels *labels, KsKernel kernel) {
  static const KsStage stage = {"Sorting rows", build_sorted};
  Arguments arguments = {train, labels && labels->kind == KS_LABELS_CLASS ? labels : NULL};
  g_autoptr(KsKernelMatrix) matrix = ks_shared_new(sizeof *matrix, clear_kernel_matrix);
  matrix->kernel = kernel;
  matrix->sorted = ks_stage_get(context, &stage, &arguments, "%u %" G_GINT64_FORMAT, train->id,
                                arguments.labels ? (gint64)labels->id : -1);
  if (!matrix->sorted)
    return NULL;
  matrix->pairs = ks_pairs_get(context, matrix->sorted->rows, matrix->sorted->rows, kernel.measure);
  return matrix->pairs ? g_steal_pointer(&matrix) : NULL;
}

static void clear_slice(gpointer data) {
  Slice *slice = data;
  g_free(slice->columns);
  g_aligned_free(slice->values);
}

static Slice cut_slice(const KsDense *vectors, const guint32 *order, gsize first) {
  gsize count = MIN(KS_BLOCK, vectors->rows - first);
  Slice slice = {0, g_new(guint32, vectors->columns),
                 g_aligned_alloc0(vectors->columns * KS_BLOCK, sizeof(float),
                                  KS_MAXIMUM_LANES * sizeof(float))};
  for (guint32 k = 0; k < vectors->columns; k++) {
    float *values = slice.values + slice.count * KS_BLOCK;
    gboolean used = FALSE;
    for (gsize i = 0; i < count; i++) {
      values[i] = (float)ks_dense_row(vectors, order ? order[first + i] : first + i)[k];
      used |= values[i] != 0;
    }
    if (used)
      slice.columns[slice.count++] = k;
  }
  return slice;
}

/* What a block multiplies: on its right, or on its left if `mirror`. */
static const Slice *get_slice(const Wave *wave, KsBlock block, gboolean mirror) {
  static const Slice nothing = {0};
  if (mirror && !block.mirrored)
    return &nothing;
  return &wave->slices[(mirror ? block.from : block.to).first / KS_BLOCK];
}

static float *get_products(const Wave *wave, gsize place, gboolean mirror) {
  return wave->products + (2 * place + (mirror ? 1 : 0)) * wave->stride;
}

static void multiply_blocks(gsize begin, gsize end, gpointer data) {
  const Wave *wave = data;
  g_autofree float *scratch = NULL;
  for (gsize place = begin; place < end; place++) {
    KsBlock block = ks_pairs_locate(wave->pairs, wave->first + place);
    KsBlockVectors sides[2];
    for (int mirror = 0; mirror < 2; mirror++) {
      const Slice *slice = get_slice(wave, block, mirror);
      sides[mirror] =
          (KsBlockVectors){slice->count, slice->values, get_products(wave, place, mirror)};
      memset(sides[mirror].products, 0, slice->count * KS_BLOCK * sizeof(float));
    }
    const float *measures = ks_pairs_read(wave->pairs, wave->first + place, &scratch);
    KS_SIMD(ks_multiply_block)(measures, block, wave->curve, sides[0], sides[1]);
  }
}

/* Adds a block's products to `sums`, which has a row a vector. */
static void gather_block(const Wave *wave, gsize place, KsDense *sums) {
  KsBlock block = ks_pairs_locate(wave->pairs, wave->first + place);
  for (int mirror = 0; mirror < 2; mirror++) {
    const Slice *slice = get_slice(wave, block, mirror);
    const float *products = get_products(wave, place, mirror);
    KsSpan span = mirror ? block.to : block.from;
    for (gsize k = 0; k < slice->count; k++) {
      double *sum = ks_dense_row(sums, slice->columns[k]) + span.first;
      for (gsize i = 0; i < span.count; i++)
        sum[i] += products[k * KS_BLOCK + i];
    }
  }
}

/* The product has `rows` rows. With an `order`, row i of `pairs` is order[i] on both sides. */
static KsDense *multiply(KsContext *context, const KsPairs *pairs, KsCurve curve,
                         const KsDense *vectors, gsize rows, const guint32 *order) {
  g_autoptr(GArray) slices = g_array_new(FALSE, FALSE, sizeof(Slice));
  g_array_set_clear_func(slices, clear_slice);
  for (gsize first = 0; first < vectors->rows; first += KS_BLOCK) {
    Slice slice = cut_slice(vectors, order, first);
    g_array_append_val(slices, slice);
  }
  Wave wave = {.pairs = pairs, .curve = curve, .slices = (Slice *)slices->data};
  wave.stride = KS_BLOCK;
  for (guint i = 0; i < slices->len; i++)
    wave.stride = MAX(wave.stride, wave.slices[i].count * KS_BLOCK);
  gsize blocks = ks_pairs_count_blocks(pairs);
  gsize length = MIN(MAX(WAVE_VALUES / (2 * wave.stride), 16), blocks);
  g_autofree float *products = g_new(float, 2 * length * wave.stride);
  wave.products = products;
  g_autoptr(KsDense) sums = ks_dense_new(vectors->columns, rows);
  for (; wave.first < blocks; wave.first += length) {
    gsize count = MIN(length, blocks - wave.first);
    if (!ks_parallel_for(context, count, 2, multiply_blocks, &wave))
      return NULL;
    for (gsize place = 0; place < count; place++)
      gather_block(&wave, place, sums);
  }
  KsDense *out = ks_dense_new(rows, vectors->columns);
  for (gsize i = 0; i < rows; i++)
    for (gsize k = 0; k < out->columns; k++)
      ks_dense_row(out, order ? order[i] : i)[k] = ks_dense_row(sums, k)[i];
  return out;
}

static KsDense *multiply_training(KsContext *context, gconstpointer data, const KsDense *vectors) {
  const KsKernelMatrix *matrix = data;
  return multiply(context, matrix->pairs, matrix->kernel.curve, vectors, vectors->rows,
                  matrix->sorted->order);
}

double ks_kernel_noise(KsKernel kernel, gsize rows) {
  return ROUNDING * (double)rows * kernel.magnitude;
}

KsOperator ks_kernel_matrix_get_operator(const KsKernelMatrix *matrix) {
  gsize rows = matrix->sorted->rows->rows;
  return (KsOperator){rows, multiply_training, matrix, ks_kernel_noise(matrix->kernel, rows)};
}

KsDense *ks_kernel_multiply_pairs(KsContext *context, const KsPairs *pairs, KsCurve curve,
                                  gsize rows, const KsDense *vectors) {
  return multiply(context, pairs, curve, vectors, rows, NULL);
}

void ks_kernel_sum_clear(KsKernelSum *sum) {
  ks_shared_unref(sum->rows);
  ks_shared_unref(sum->landmarks);
  ks_shared_unref(sum->weights);
}

KsKernelSum ks_kernel_matrix_get_sum(const KsKernelMatrix *matrix, const KsDense *weights) {
  return (KsKernelSum){matrix->kernel, ks_shared_ref(matrix->sorted->rows), NULL,
                       ks_dense_select_rows(weights, matrix->sorted->order, weights->rows)};
}
