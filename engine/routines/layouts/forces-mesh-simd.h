/* The inner loops of forces-mesh.c and multigrid.c. */
#pragma once

#include "engine/core/simd.h"
#include "engine/routines/layouts/grid.h"
#include "engine/routines/neighbours/distances.h"

/* One quadrant of an even kernel. */
typedef struct {
  float taps[KS_STENCIL_REACH + 1][KS_STENCIL_REACH + 1];
  gboolean only_at_charges; /* Whether the gaps between clusters may be passed over. */
} KsStencil;

/* Points sorted into strips KS_NEAR_REACH cells high, and by cell along each. A strip is padded to
 * whole vectors with copies of its last point. Places are in cells; cell c has nodes c to c + 3. */
typedef struct {
  double spacing;
  gsize strips, cells;
  guint32 *starts; /* Each strip's first slot in each cell, and then its end. */
  float *x, *y, *weights;
  /* The field of unit charges, and that of the weights unless they are all the same. */
  KsGrid plain, weighted;
  KsGrid squared; /* That of unit charges under C², for the moments. */
} KsMesh;

/* For a run of slots: Σⱼ Cᵢⱼ with j = i counted, and the slopes of Σⱼ (wᵢ + wⱼ) Cᵢⱼ a cell. */
#define KS_FIELD_SLOTS 256
typedef struct {
  float sums[KS_FIELD_SLOTS], slopes[2][KS_FIELD_SLOTS];
} KsField;

static inline guint32 *ks_mesh_starts(const KsMesh *mesh, gsize strip) {
  return mesh->starts + strip * (mesh->cells + 1);
}

/* Adds a strip's charges to the grids. It shares nodes only with the strips on either side. */
KS_SIMD_DECLARE(void, ks_spread_strip, (const KsMesh *mesh, gsize strip));

/* Writes these rows of the convolution, and may spoil the margin to their right. */
KS_SIMD_DECLARE(void, ks_convolve_rows,
                (const KsGrid *from, const KsStencil *stencil, KsSpan rows, const KsGrid *to));

/* Reads the convolved grids and adds the near pairs, for whole vectors of slots. */
KS_SIMD_DECLARE(void, ks_measure_field, (const KsMesh *mesh, KsSpan slots, KsField *field));

/* Likewise two fields: Σⱼ Cᵢⱼ and Σⱼ Cᵢⱼ², each with its own slopes. */
KS_SIMD_DECLARE(void, ks_measure_moments, (const KsMesh *mesh, KsSpan slots, KsField *fields));
