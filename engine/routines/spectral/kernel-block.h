/* The inner loop of a kernel product: one block of pairs through the kernel, times some vectors. */
#pragma once

#include "engine/core/simd.h"
#include "engine/routines/spectral/pairs.h"

typedef enum {
  KS_CURVE_EXPONENTIAL,        /* exp(rate · m) of a pair's measure m. */
  KS_CURVE_EXPONENTIAL_LESS_1, /* That less 1, which keeps the digits of a wide kernel. */
  KS_CURVE_POWER,              /* (1 + rate · m)^degree. */
} KsCurveKind;

typedef struct {
  KsCurveKind kind;
  float rate;
  int degree;
} KsCurve;

/* Vectors of KS_BLOCK values, and zeroed room for as many products. */
typedef struct {
  gsize count;
  const float *vectors;
  float *products;
} KsBlockVectors;

/* Multiplies `right` by the block's kernel values, and `left` by their transpose. */
KS_SIMD_DECLARE(void, ks_multiply_block,
                (const float *measures, KsBlock block, KsCurve curve, KsBlockVectors right,
                 KsBlockVectors left));
