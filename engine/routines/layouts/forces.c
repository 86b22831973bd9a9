#include "engine/routines/layouts/forces.h"

#include "engine/core/parallel.h"
#include "engine/routines/layouts/forces-mesh.h"
#include "engine/routines/layouts/forces-simd.h"

#define FAR_AWAY 1e15F
#define ALWAYS_EXACT_ROWS 3000
#define MOST_EXACT_ROWS 20000
/* Tiles are about a sixteenth of the side, within these bounds. */
#define SMALLEST_TILE 256
#define LARGEST_TILE 2048

/* The `axes` of a KsPlanes. */
static float *split_axes(const KsDense *layout) {
  g_assert(layout->columns <= KS_FORCES_MAXIMUM_DIMS);
  gsize stride = ks_simd_pad(layout->rows);
  float *axes = g_new(float, stride * layout->columns);
  for (gsize axis = 0; axis < layout->columns; axis++)
    for (gsize i = 0; i < stride; i++)
      axes[axis * stride + i] = i < layout->rows ? (float)ks_dense_row(layout, i)[axis] : FAR_AWAY;
  return axes;
}

/* Each pair is met once. What a point gains from block b goes to layer b of the totals, so no two
 * tiles write to the same place and the order of the final sum is fixed. */
typedef struct {
  KsPairTile shared;
  gsize rows, side, blocks, tiles, layer_size;
  float *axes, *totals;
  double *energies;      /* Two a tile. */
  KsDense *gradients[2]; /* The second is for Σ C², if that is wanted. */
  double *row_sums;
} Tiling;

static void clear_tiling(Tiling *tiling) {
  g_free(tiling->axes);
  g_free(tiling->totals);
  g_free(tiling->energies);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tiling, clear_tiling)

static Tiling new_tiling(KsOutputKernel kernel, const KsDense *layout, gsize planes) {
  gsize rows = layout->rows, stride = ks_simd_pad(rows);
  gsize side = CLAMP(ks_simd_pad(rows / 16), SMALLEST_TILE, LARGEST_TILE);
  gsize blocks = ks_chunk_count(rows, side), tiles = blocks * (blocks + 1) / 2;
  float *axes = split_axes(layout);
  return (Tiling){
      .shared.planes = {kernel, layout->columns, stride, axes},
      .rows = rows,
      .side = side,
      .blocks = blocks,
      .tiles = tiles,
      .layer_size = planes * stride,
      .axes = axes,
      .totals = g_new0(float, (blocks * planes * stride)),
      .energies = g_new0(double, 2 * tiles),
  };
}

static void sum_tile(gsize index, gsize end, gpointer data) {
  const Tiling *tiling = data;
  gsize row = 0, column = index, side = tiling->side;
  while (column >= tiling->blocks) {
    row++;
    column -= tiling->blocks - row;
  }
  KsPairTile tile = tiling->shared;
  tile.rows = (KsSpan){row * side, MIN(side, tiling->rows - row * side)};
  tile.columns = (KsSpan){column * side, MIN(side, tile.planes.stride - column * side)};
  tile.row_totals = tiling->totals + column * tiling->layer_size;
  tile.column_totals = tiling->totals + row * tiling->layer_size;
  if (tiling->gradients[1])
    KS_SIMD(ks_sum_tile_moments)(&tile, tiling->energies + 2 * index);
  else
    tiling->energies[2 * index] = KS_SIMD(ks_repel_tile)(&tile);
}

static double sum_layers(const Tiling *tiling, gsize plane, gsize i) {
  double sum = 0;
  for (gsize layer = 0; layer < tiling->blocks; layer++)
    sum += tiling->totals[layer * tiling->layer_size + plane * tiling->shared.planes.stride + i];
  return sum;
}

static void gather_totals(gsize begin, gsize end, gpointer data) {
  const Tiling *tiling = data;
  gsize dims = tiling->shared.planes.dims;
  for (gsize i = begin; i < end; i++) {
    for (gsize k = 0; k < 2 && tiling->gradients[k]; k++)
      for (gsize axis = 0; axis < dims; axis++)
        ks_dense_row(tiling->gradients[k], i)[axis] += 4 * sum_layers(tiling, k * dims + axis, i);
    if (tiling->row_sums)
      tiling->row_sums[i] = sum_layers(tiling, dims, i);
  }
}

/* Adds to a value for each gradient. */
static gboolean sum_tiles(KsContext *context, Tiling *tiling, double *values) {
  if (!ks_parallel_for(context, tiling->tiles, 1, sum_tile, tiling) ||
      !ks_parallel_for(context, tiling->rows, LARGEST_TILE, gather_totals, tiling))
    return FALSE;
  for (gsize k = 0; k < 2 && tiling->gradients[k]; k++) {
    double sum = 0;
    for (gsize tile = 0; tile < tiling->tiles; tile++)
      sum += tiling->energies[2 * tile + k];
    values[k] += 2 * sum;
  }
  return TRUE;
}

gboolean ks_repel_exactly(KsContext *context, KsRepulsion repulsion, const KsDense *layout,
                          double *value, KsDense *gradient, double *row_sums) {
  g_auto(Tiling) tiling =
      new_tiling(repulsion.kernel, layout, layout->columns + (row_sums != NULL));
  g_autofree float *weights = g_new0(float, tiling.shared.planes.stride);
  for (gsize i = 0; i < layout->rows; i++)
    weights[i] = (float)repulsion.weights[i];
  tiling.shared.weights = weights;
  tiling.shared.affinities = repulsion.affinities;
  tiling.shared.row_sums = row_sums != NULL;
  tiling.gradients[0] = gradient;
  tiling.row_sums = row_sums;
  return sum_tiles(context, &tiling, value);
}

gboolean ks_pair_moments_add_exactly(KsContext *context, KsOutputKernel kernel,
                                     const KsDense *layout, KsPairMoments *moments) {
  g_auto(Tiling) tiling = new_tiling(kernel, layout, 2 * layout->columns);
  tiling.gradients[0] = moments->gradients[0];
  tiling.gradients[1] = moments->gradients[1];
  return sum_tiles(context, &tiling, moments->sums);
}

gboolean ks_repel_is_approximate(KsOutputKernel kernel, gsize rows, gsize dims) {
  return kernel == KS_OUTPUT_CAUCHY && dims <= 2 && rows > ALWAYS_EXACT_ROWS;
}

gsize ks_repel_row_limit(KsOutputKernel kernel, gsize dims) {
  return ks_repel_is_approximate(kernel, MOST_EXACT_ROWS, dims) ? 0 : MOST_EXACT_ROWS;
}

gboolean ks_repel(KsContext *context, KsRepulsion repulsion, const KsDense *layout, double *value,
                  KsDense *gradient, double *row_sums) {
  if (!repulsion.affinities &&
      ks_repel_is_approximate(repulsion.kernel, layout->rows, layout->columns))
    return ks_repel_on_mesh(context, repulsion.weights, layout, value, gradient, row_sums);
  return ks_repel_exactly(context, repulsion, layout, value, gradient, row_sums);
}

gboolean ks_pair_moments_add(KsContext *context, KsOutputKernel kernel, const KsDense *layout,
                             KsPairMoments *moments) {
  return ks_repel_is_approximate(kernel, layout->rows, layout->columns)
             ? ks_pair_moments_add_on_mesh(context, layout, moments)
             : ks_pair_moments_add_exactly(context, kernel, layout, moments);
}
