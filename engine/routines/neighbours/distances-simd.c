#include "engine/routines/neighbours/distances-simd.h"

#include "engine/core/vector.h"

gboolean KS_SIMD_NAME(ks_products_to_distances)(float *values, gsize count, float norm,
                                                const float *norms) {
  int close = 0;
  for (gsize j = 0; j < count; j++) {
    values[j] = norm + norms[j] - 2 * values[j];
    close |= !(values[j] > KS_CLOSE * (norm + norms[j]));
  }
  return close;
}

void KS_SIMD_NAME(ks_subtract_distances)(const float *row, gsize columns, const float *across,
                                         gsize count, float *out) {
  for (gsize j = 0; j < count; j += KS_MAXIMUM_LANES) {
    KsFloats sums[KS_MAXIMUM_LANES / KS_LANES] = {{0}};
    for (gsize k = 0; k < columns; k++)
      for (gsize part = 0; part < G_N_ELEMENTS(sums); part++) {
        KsFloats gap = ks_floats_load(across + k * count + j + part * KS_LANES) - row[k];
        sums[part] += gap * gap;
      }
    for (gsize part = 0; part < G_N_ELEMENTS(sums); part++)
      ks_floats_store(out + j + part * KS_LANES, sums[part]);
  }
}

/* A bit for each lane that is not above `reach`. */
static inline guint64 mark_within(KsFloats values, KsFloats reach) {
#if KS_LANES == 16
  return _mm512_cmp_ps_mask(values, reach, _CMP_NGT_UQ);
#elif KS_LANES == 8
  return (guint64)_mm256_movemask_ps(_mm256_cmp_ps(values, reach, _CMP_NGT_UQ));
#else
  KsInts bits = ~(values > reach) & (KsInts){1, 2, 4, 8};
  return (guint64)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

gsize KS_SIMD_NAME(ks_list_within)(const float *values, gsize count, float reach, guint32 *places) {
  gsize found = 0, j = 0;
  while (j + KS_LANES <= count) {
    guint32 first = (guint32)j;
    guint64 marks = 0;
    for (int bit = 0; bit < 64 && j + KS_LANES <= count; bit += KS_LANES, j += KS_LANES)
      marks |= mark_within(ks_floats_load(values + j), ks_floats_fill(reach)) << bit;
    for (; marks; marks &= marks - 1)
      places[found++] = first + (guint32)__builtin_ctzll(marks);
  }
  for (; j < count; j++) {
    places[found] = (guint32)j;
    found += !(values[j] > reach);
  }
  return found;
}

float KS_SIMD_NAME(ks_measure_gap)(const float *a, const float *b, gsize columns) {
  KsFloats sums[4] = {{0}};
  const gsize stride = G_N_ELEMENTS(sums) * KS_LANES;
  gsize k = 0;
  for (; k + stride <= columns; k += stride)
    for (gsize part = 0; part < G_N_ELEMENTS(sums); part++) {
      KsFloats gap =
          ks_floats_load(a + k + part * KS_LANES) - ks_floats_load(b + k + part * KS_LANES);
      sums[part] += gap * gap;
    }
  for (; k + KS_LANES <= columns; k += KS_LANES) {
    KsFloats gap = ks_floats_load(a + k) - ks_floats_load(b + k);
    sums[0] += gap * gap;
  }
  float sum = ks_floats_sum((sums[0] + sums[1]) + (sums[2] + sums[3]));
  for (; k < columns; k++)
    sum += (a[k] - b[k]) * (a[k] - b[k]);
  return sum;
}

void KS_SIMD_NAME(ks_multiply_sparse_rows)(const KsMatrix *rows, const float *block, float *out,
                                           gsize stride) {
  for (gsize i = 0; i < rows->rows; i++) {
    KsFloats sums[KS_INDEX_BLOCK / KS_LANES] = {{0}};
    for (gsize k = rows->starts[i]; k < rows->starts[i + 1]; k++) {
      const float *column = block + (gsize)rows->indices[k] * KS_INDEX_BLOCK;
      for (gsize part = 0; part < G_N_ELEMENTS(sums); part++)
        sums[part] += rows->values[k] * ks_floats_load(column + part * KS_LANES);
    }
    for (gsize part = 0; part < G_N_ELEMENTS(sums); part++)
      ks_floats_store(out + i * stride + part * KS_LANES, sums[part]);
  }
}
