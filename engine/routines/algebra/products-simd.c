#include "engine/routines/algebra/products-simd.h"

#include "engine/core/vector.h"

#define LANES (KS_LANES / 2)
/* A tile of this many rows by this many vectors stays in registers. */
#define HEIGHT 4
#define WIDTH 2

typedef double Doubles __attribute__((vector_size(LANES * sizeof(double))));

static inline Doubles load(const double *from) {
  Doubles doubles;
  memcpy(&doubles, from, sizeof doubles);
  return doubles;
}

static inline Doubles widen(const float *from) {
#if KS_LANES == 16
  return _mm512_cvtps_pd(_mm256_loadu_ps(from));
#elif KS_LANES == 8
  return _mm256_cvtps_pd(_mm_loadu_ps(from));
#else
  return (Doubles){from[0], from[1]};
#endif
}

static inline double add_lanes(Doubles doubles) {
  double sum = doubles[0];
  for (int lane = 1; lane < LANES; lane++)
    sum += doubles[lane];
  return sum;
}

/* Constant sizes give each shape of tile a loop of its own. */
G_ALWAYS_INLINE static inline void score_tile(KsCentredRows rows, const float *values, gsize height,
                                              const double *vectors, gsize width, double *scores,
                                              gsize stride) {
  Doubles sums[HEIGHT][WIDTH] = {0};
  gsize columns = rows.columns, whole = columns - columns % LANES;
  for (gsize j = 0; j < whole; j += LANES) {
    __builtin_prefetch(values + HEIGHT * (columns + j));
    for (gsize i = 0; i < height; i++) {
      Doubles centred = widen(values + i * columns + j) - load(rows.centre + j);
      for (gsize k = 0; k < width; k++)
        sums[i][k] += centred * load(vectors + k * columns + j);
    }
  }
  for (gsize i = 0; i < height; i++)
    for (gsize k = 0; k < width; k++)
      scores[i * stride + k] = add_lanes(sums[i][k]);
  for (gsize j = whole; j < columns; j++)
    for (gsize i = 0; i < height; i++)
      for (gsize k = 0; k < width; k++)
        scores[i * stride + k] +=
            (values[i * columns + j] - rows.centre[j]) * vectors[k * columns + j];
}

G_ALWAYS_INLINE static inline void score_strip(KsCentredRows rows, gsize first, gsize height,
                                               const double *vectors, gsize width, double *scores) {
  const float *values = rows.values + first * rows.columns;
  gsize k = 0;
  for (; k + WIDTH <= width; k += WIDTH)
    score_tile(rows, values, height, vectors + k * rows.columns, WIDTH, scores + k, width);
  if (k < width)
    score_tile(rows, values, height, vectors + k * rows.columns, 1, scores + k, width);
}

void KS_SIMD_NAME(ks_rows_score)(KsCentredRows rows, const double *vectors, gsize width,
                                 double *scores) {
  gsize i = 0;
  for (; i + HEIGHT <= rows.rows; i += HEIGHT)
    score_strip(rows, i, HEIGHT, vectors, width, scores + i * width);
  for (; i < rows.rows; i++)
    score_strip(rows, i, 1, vectors, width, scores + i * width);
}

G_ALWAYS_INLINE static inline void gather_tile(KsCentredRows rows, const float *values,
                                               gsize height, const double *weights, gsize stride,
                                               gsize width, double *sums) {
  double factors[HEIGHT][WIDTH];
  for (gsize i = 0; i < height; i++)
    for (gsize k = 0; k < width; k++)
      factors[i][k] = weights[i * stride + k];
  gsize columns = rows.columns, whole = columns - columns % LANES;
  for (gsize j = 0; j < whole; j += LANES) {
    __builtin_prefetch(values + HEIGHT * (columns + j));
    Doubles centred[HEIGHT];
    for (gsize i = 0; i < height; i++)
      centred[i] = widen(values + i * columns + j) - load(rows.centre + j);
    for (gsize k = 0; k < width; k++) {
      Doubles sum = load(sums + k * columns + j);
      for (gsize i = 0; i < height; i++)
        sum += centred[i] * factors[i][k];
      memcpy(sums + k * columns + j, &sum, sizeof sum);
    }
  }
  for (gsize j = whole; j < columns; j++)
    for (gsize k = 0; k < width; k++)
      for (gsize i = 0; i < height; i++)
        sums[k * columns + j] += (values[i * columns + j] - rows.centre[j]) * factors[i][k];
}

G_ALWAYS_INLINE static inline void gather_strip(KsCentredRows rows, gsize first, gsize height,
                                                const double *weights, gsize width, double *sums) {
  const float *values = rows.values + first * rows.columns;
  gsize k = 0;
  for (; k + WIDTH <= width; k += WIDTH)
    gather_tile(rows, values, height, weights + k, width, WIDTH, sums + k * rows.columns);
  if (k < width)
    gather_tile(rows, values, height, weights + k, width, 1, sums + k * rows.columns);
}

void KS_SIMD_NAME(ks_rows_gather)(KsCentredRows rows, const double *weights, gsize width,
                                  double *sums) {
  gsize i = 0;
  for (; i + HEIGHT <= rows.rows; i += HEIGHT)
    gather_strip(rows, i, HEIGHT, weights + i * width, width, sums);
  for (; i < rows.rows; i++)
    gather_strip(rows, i, 1, weights + i * width, width, sums);
}

double KS_SIMD_NAME(ks_rows_square)(KsCentredRows rows) {
  gsize whole = rows.columns - rows.columns % LANES;
  double total = 0;
  for (gsize i = 0; i < rows.rows; i++) {
    const float *values = rows.values + i * rows.columns;
    Doubles sums = {0};
    for (gsize j = 0; j < whole; j += LANES) {
      Doubles centred = widen(values + j) - load(rows.centre + j);
      sums += centred * centred;
    }
    double sum = add_lanes(sums);
    for (gsize j = whole; j < rows.columns; j++)
      sum += (values[j] - rows.centre[j]) * (values[j] - rows.centre[j]);
    total += sum;
  }
  return total;
}
