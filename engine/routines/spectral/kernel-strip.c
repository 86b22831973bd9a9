#include "engine/routines/spectral/kernel-strip.h"

#include "engine/core/parallel.h"
#include "engine/routines/algebra/chunk-sums.h"

#include <string.h>

/* A pass multiplies each band of KS_BLOCK rows from the right, from the left, or one and then the
 * other. Vectors and products are cut into slices of KS_BLOCK values, as a block wants them. */
typedef struct {
  KsStrip strip;
  gsize width;
  const float *right;  /* For each block of landmarks, a slice a vector. */
  const KsDense *left; /* A row a row of the strip. */
  KsDense *scores;     /* Where C·right goes, if it is kept. */
} Pass;

/* The blocks across one band, and room to multiply them. */
typedef struct {
  gsize count;
  KsBlock *blocks;
  const float **measures;
  float **scratch;
  float *slices, *products;
} Band;

static void clear_band(Band *band) {
  for (gsize across = 0; across < band->count; across++)
    g_free(band->scratch[across]);
  g_free(band->blocks);
  g_free(band->measures);
  g_free(band->scratch);
  g_free(band->slices);
  g_free(band->products);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Band, clear_band)

static Band read_band(const Pass *pass, gsize first_row) {
  const KsPairs *pairs = pass->strip.pairs;
  gsize count = ks_chunk_count(pass->strip.columns, KS_BLOCK);
  gsize stride = ks_pairs_count_blocks(pairs) / ks_chunk_count(pass->strip.rows, KS_BLOCK);
  gsize room = (pass->width + 1) * KS_BLOCK;
  Band band = {count,
               g_new(KsBlock, count),
               g_new(const float *, count),
               g_new0(float *, count),
               g_new0(float, room),
               g_new0(float, room)};
  for (gsize across = 0; across < count; across++) {
    gsize block = first_row / KS_BLOCK * stride + across;
    band.blocks[across] = ks_pairs_locate(pairs, block);
    band.measures[across] = ks_pairs_read(pairs, block, &band.scratch[across]);
  }
  return band;
}

static void cut_slices(const KsDense *vectors, gsize first, float *slices) {
  for (gsize i = 0; i < MIN(KS_BLOCK, vectors->rows - first); i++)
    for (gsize k = 0; k < vectors->columns; k++)
      slices[k * KS_BLOCK + i] = (float)ks_dense_row(vectors, first + i)[k];
}

/* Leaves the band's rows of C·right in its slices. */
static void multiply_right(const Pass *pass, const Band *band, gsize rows) {
  for (gsize across = 0; across < band->count; across++) {
    KsBlockVectors right = {pass->width, pass->right + across * pass->width * KS_BLOCK,
                            band->products};
    KS_SIMD(ks_multiply_block)
    (band->measures[across], band->blocks[across], pass->strip.curve, right, (KsBlockVectors){0});
    for (gsize k = 0; k < pass->width; k++)
      for (gsize i = 0; i < rows; i++)
        band->slices[k * KS_BLOCK + i] += band->products[k * KS_BLOCK + i];
  }
}

/* Adds Cᵀ times the band's first `width` slices to `sum`, which has a row a landmark. */
static void multiply_left(const Pass *pass, const Band *band, gsize width, double *sum) {
  for (gsize across = 0; across < band->count; across++) {
    KsBlock block = band->blocks[across];
    memset(band->products, 0, width * KS_BLOCK * sizeof(float));
    KsBlockVectors left = {width, band->slices, band->products};
    KS_SIMD(ks_multiply_block)
    (band->measures[across], block, pass->strip.curve, (KsBlockVectors){0}, left);
    for (gsize j = 0; j < block.to.count; j++)
      for (gsize k = 0; k < width; k++)
        sum[(block.to.first + j) * width + k] += band->products[k * KS_BLOCK + j];
  }
}

static void score_band(gsize begin, gsize end, gpointer data) {
  const Pass *pass = data;
  g_auto(Band) band = read_band(pass, begin);
  multiply_right(pass, &band, end - begin);
  for (gsize i = 0; i < end - begin; i++)
    for (gsize k = 0; k < pass->width; k++)
      ks_dense_row(pass->scores, begin + i)[k] = band.slices[k * KS_BLOCK + i];
}

static void gather_band(gsize begin, gsize end, gconstpointer data, double *sum) {
  const Pass *pass = data;
  g_auto(Band) band = read_band(pass, begin);
  cut_slices(pass->left, begin, band.slices);
  multiply_left(pass, &band, pass->width, sum);
}

/* Subtracts the mean of the values, and returns it. */
static double centre_slice(float *values, gsize count) {
  double mean = 0;
  for (gsize i = 0; i < count; i++)
    mean += values[i];
  mean /= (double)count;
  for (gsize i = 0; i < count; i++)
    values[i] = (float)(values[i] - mean);
  return mean;
}

/* Adds [C 1]ᵀ[Z 1] for Z = C·right. The band's mean score is multiplied apart and in double, for
 * centring will cancel most of it. */
static void scatter_band(gsize begin, gsize end, gconstpointer data, double *sum) {
  const Pass *pass = data;
  gsize width = pass->width, columns = pass->strip.columns;
  g_auto(Band) band = read_band(pass, begin);
  multiply_right(pass, &band, end - begin);
  g_autofree double *means = g_new0(double, width + 1);
  for (gsize k = 0; k < width; k++)
    means[k] = centre_slice(band.slices + k * KS_BLOCK, end - begin);
  for (gsize i = 0; i < end - begin; i++)
    band.slices[width * KS_BLOCK + i] = 1;
  g_autoptr(KsDense) part = ks_dense_new(columns + 1, width + 1);
  multiply_left(pass, &band, width + 1, part->values);
  ks_dense_row(part, columns)[width] = (double)(end - begin);
  for (gsize j = 0; j <= columns; j++) {
    const double *row = ks_dense_row(part, j);
    for (gsize k = 0; k <= width; k++)
      sum[j * (width + 1) + k] += row[k] + means[k] * row[width];
  }
}

static float *cut_right(const KsDense *vectors) {
  float *slices =
      g_new0(float, ks_chunk_count(vectors->rows, KS_BLOCK) * KS_BLOCK * vectors->columns);
  for (gsize first = 0; first < vectors->rows; first += KS_BLOCK)
    cut_slices(vectors, first, slices + first * vectors->columns);
  return slices;
}

KsDense *ks_strip_multiply(KsContext *context, KsStrip strip, const KsDense *vectors) {
  g_autofree float *right = cut_right(vectors);
  g_autoptr(KsDense) scores = ks_dense_new(strip.rows, vectors->columns);
  Pass pass = {strip, vectors->columns, .right = right, .scores = scores};
  return ks_parallel_for(context, strip.rows, KS_BLOCK, score_band, &pass)
             ? g_steal_pointer(&scores)
             : NULL;
}

KsDense *ks_strip_gather(KsContext *context, KsStrip strip, const KsDense *vectors) {
  g_autoptr(KsDense) sum = ks_dense_new(strip.columns, vectors->columns);
  Pass pass = {strip, vectors->columns, .left = vectors};
  return ks_sum_chunks(context, strip.rows, KS_BLOCK, gather_band, &pass, sum)
             ? g_steal_pointer(&sum)
             : NULL;
}

KsDense *ks_strip_scatter(KsContext *context, KsStrip strip, const KsDense *vectors) {
  gsize width = vectors->columns;
  g_autofree float *right = cut_right(vectors);
  g_autoptr(KsDense) sum = ks_dense_new(strip.columns + 1, width + 1);
  if (!ks_sum_chunks(context, strip.rows, KS_BLOCK, scatter_band,
                     &(Pass){strip, width, .right = right}, sum))
    return NULL;
  const double *totals = ks_dense_row(sum, strip.columns);
  KsDense *out = ks_dense_new(strip.columns, width);
  for (gsize j = 0; j < strip.columns; j++) {
    const double *row = ks_dense_row(sum, j);
    for (gsize k = 0; k < width; k++)
      ks_dense_row(out, j)[k] = row[k] - row[width] * totals[k] / (double)strip.rows;
  }
  return out;
}
