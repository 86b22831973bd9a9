/* The inner loops of forces.c and attraction.c. A "force" here is a quarter of the gradient. */
#pragma once

#include "engine/core/simd.h"
#include "engine/routines/layouts/output-kernel.h"
#include "engine/routines/neighbours/distances.h"

/* A layout in single precision, an axis after another. The padding lies far from every point. */
typedef struct {
  KsOutputKernel kernel;
  gsize dims, stride;
  const float *axes;
} KsPlanes;

typedef struct {
  KsPlanes planes;
  const float *weights;
  const KsMatrix *affinities;
  gboolean row_sums;
  KsSpan rows, columns; /* The same, or rows first. Columns are whole vectors. */
  /* Planes to add to, by point: the force along each axis, then the row sums. */
  float *row_totals, *column_totals;
} KsPairTile;

typedef struct {
  KsAttraction attraction;
  KsOutputKernel kernel;
  gsize dims;
  const float *places; /* The layout in single precision. */
  float *forces;       /* Of the same shape. */
} KsPull;

/* Returns the repulsion's sum over the tile's pairs with i < j. */
KS_SIMD_DECLARE(double, ks_repel_tile, (const KsPairTile *tile));

/* Writes Σ C and Σ C² over those pairs. The totals are the force of one, then of the other. */
KS_SIMD_DECLARE(void, ks_sum_tile_moments, (const KsPairTile *tile, double *sums));

/* Returns the attraction's sum over these rows' edges, and writes their forces. */
KS_SIMD_DECLARE(double, ks_attract_rows, (const KsPull *pull, KsSpan rows));
