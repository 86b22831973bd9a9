#include "engine/routines/layouts/forces-mesh.h"

#include "engine/core/parallel.h"
#include "engine/routines/layouts/forces-mesh-simd.h"
#include "engine/routines/layouts/multigrid.h"

#include <math.h>

/* More cells cost more in the grids and less in near pairs. Beyond some rows, clusters grow denser
 * against the space between them, and so need more. */
#define CELLS_A_POINT 3
#define EVEN_ROWS 25000.0
/* In widths of the kernel. A finer grid gains nothing unless the layout would have few cells. */
#define FINE_SPACING 0.125
#define FEWEST_CELLS 16
#define FINEST_SPACING 0.002
/* How many times longer than a square one a thin grid may be. */
#define LONGEST_SHAPE 8
/* Past this many near pairs a cell, finer cells are quicker, and there are up to so many times
 * more. */
#define PAIRS_A_CELL 60
#define MOST_REFINEMENT 2.25
#define PADDING G_MAXUINT32
#define STRIP_GRAIN 4

typedef struct {
  KsMesh mesh;
  const KsDense *layout;
  double low[2], extents[2], scale, span;
  gsize slots;
  guint32 *points; /* The one in each slot. */
  double *energies, *row_sums;
  KsDense *gradient;
  KsPairMoments *moments;
} Pass;

static void clear_pass(Pass *pass) {
  g_free(pass->mesh.starts);
  g_free(pass->mesh.x);
  g_free(pass->mesh.y);
  g_free(pass->mesh.weights);
  ks_grid_clear(&pass->mesh.plain);
  ks_grid_clear(&pass->mesh.weighted);
  ks_grid_clear(&pass->mesh.squared);
  g_free(pass->points);
  g_free(pass->energies);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pass, clear_pass)

static inline float place_of(const Pass *pass, gsize point, gsize axis) {
  return axis < pass->layout->columns
             ? (float)((ks_dense_row(pass->layout, point)[axis] - pass->low[axis]) * pass->scale)
             : 0;
}

/* FALSE if the layout is not finite. */
static gboolean find_bounds(Pass *pass) {
  const KsDense *layout = pass->layout;
  double total = 0;
  for (gsize axis = 0; axis < layout->columns; axis++) {
    double low = INFINITY, high = -INFINITY;
    for (gsize i = 0; i < layout->rows; i++) {
      double place = ks_dense_row(layout, i)[axis];
      low = MIN(low, place);
      high = MAX(high, place);
      total += place;
    }
    pass->low[axis] = low;
    pass->extents[axis] = high - low;
  }
  return isfinite(total + pass->extents[0] * pass->extents[1]);
}

static double get_usual_spacing(const Pass *pass) {
  double rows = (double)pass->layout->rows;
  double side = sqrt(CELLS_A_POINT * rows * sqrt(fmax(rows / EVEN_ROWS, 1)));
  double longest = fmax(pass->extents[0], pass->extents[1]);
  double extent = fmax(sqrt(pass->extents[0] * pass->extents[1]), longest / LONGEST_SHAPE);
  return fmax(extent / side, CLAMP(longest / FEWEST_CELLS, FINEST_SPACING, FINE_SPACING));
}

static gsize count_cells(const Pass *pass, gsize axis) {
  return (gsize)(float)(pass->extents[axis] * pass->scale) + 1;
}

/* A counting sort. */
static void sort_points(Pass *pass, double spacing) {
  KsMesh *mesh = &pass->mesh;
  g_free(mesh->starts);
  g_free(pass->points);
  mesh->spacing = spacing;
  pass->scale = 1 / spacing;
  mesh->cells = count_cells(pass, 0);
  mesh->strips = ks_chunk_count(count_cells(pass, 1), KS_NEAR_REACH);
  gsize rows = pass->layout->rows;
  g_autofree guint32 *keys = g_new(guint32, rows);
  mesh->starts = g_new0(guint32, mesh->strips * (mesh->cells + 1));
  for (gsize i = 0; i < rows; i++) {
    guint32 strip = (guint32)place_of(pass, i, 1) / KS_NEAR_REACH;
    keys[i] = strip * (guint32)(mesh->cells + 1) + (guint32)place_of(pass, i, 0);
    mesh->starts[keys[i]]++;
  }
  pass->points = g_new(guint32, rows + mesh->strips * KS_MAXIMUM_LANES);
  guint32 slots = 0;
  for (gsize strip = 0; strip < mesh->strips; strip++) {
    guint32 *ends = ks_mesh_starts(mesh, strip);
    for (gsize cell = 0; cell <= mesh->cells; cell++) {
      slots += ends[cell];
      ends[cell] = slots;
    }
    while (slots % KS_MAXIMUM_LANES)
      pass->points[slots++] = PADDING;
  }
  for (gsize i = rows; i-- > 0;)
    pass->points[--mesh->starts[keys[i]]] = (guint32)i;
  pass->slots = slots;
}

/* About how many pairs the near part would meet: those in a square, and in the seven around it. */
static double count_near_pairs(const KsMesh *mesh) {
  double pairs = 0;
  for (gsize strip = 0; strip < mesh->strips; strip++) {
    const guint32 *starts = ks_mesh_starts(mesh, strip);
    for (gsize cell = 0; cell < mesh->cells; cell += KS_NEAR_REACH) {
      double held = starts[MIN(cell + KS_NEAR_REACH, mesh->cells)] - starts[cell];
      pairs += held * held;
    }
  }
  return 7 * pairs;
}

/* FALSE if the layout is not finite. `weights` may be NULL. */
static gboolean lay_grids(Pass *pass, const double *weights) {
  if (!find_bounds(pass))
    return FALSE;
  KsMesh *mesh = &pass->mesh;
  sort_points(pass, get_usual_spacing(pass));
  if (mesh->spacing * KS_NEAR_REACH > 1) {
    double cells = (double)(mesh->cells * count_cells(pass, 1));
    double refinement = fmin(count_near_pairs(mesh) / (PAIRS_A_CELL * cells), MOST_REFINEMENT);
    if (refinement > 1)
      sort_points(pass, fmax(mesh->spacing / sqrt(refinement), 1.0 / KS_NEAR_REACH));
  }
  pass->span = fmax(pass->extents[0], pass->extents[1]) * pass->scale;
  mesh->plain = ks_grid_new(mesh->cells + 3, count_cells(pass, 1) + 3);
  for (gsize i = 1; weights && i < pass->layout->rows && !mesh->weighted.block; i++)
    if (weights[i] != weights[0])
      mesh->weighted = ks_grid_new(mesh->plain.width, mesh->plain.height);
  return TRUE;
}

typedef struct {
  const Pass *pass;
  const double *weights;
  gsize parity;
} Spreading;

static void fill_strip(const Pass *pass, const double *weights, gsize strip) {
  const KsMesh *mesh = &pass->mesh;
  const guint32 *starts = ks_mesh_starts(mesh, strip);
  gsize end = starts[mesh->cells];
  for (gsize slot = starts[0]; slot < ks_simd_pad(end); slot++) {
    gsize point = pass->points[MIN(slot, end - 1)];
    mesh->x[slot] = place_of(pass, point, 0);
    mesh->y[slot] = place_of(pass, point, 1);
    mesh->weights[slot] = weights ? (float)weights[mesh->weighted.block ? point : 0] : 1;
  }
}

static void spread_strips(gsize begin, gsize end, gpointer data) {
  const Spreading *spreading = data;
  for (gsize k = begin; k < end; k++) {
    fill_strip(spreading->pass, spreading->weights, 2 * k + spreading->parity);
    KS_SIMD(ks_spread_strip)(&spreading->pass->mesh, 2 * k + spreading->parity);
  }
}

/* Even strips and then odd ones, so that no two threads add to one node. */
static gboolean spread_points(KsContext *context, Pass *pass, const double *weights) {
  KsMesh *mesh = &pass->mesh;
  mesh->x = g_new(float, pass->slots);
  mesh->y = g_new(float, pass->slots);
  mesh->weights = g_new(float, pass->slots);
  for (gsize parity = 0; parity < 2; parity++)
    if (!ks_parallel_for(context, (mesh->strips + 1 - parity) / 2, STRIP_GRAIN, spread_strips,
                         &(Spreading){pass, weights, parity}))
      return FALSE;
  return TRUE;
}

static void measure_slots(gsize begin, gsize end, gpointer data) {
  const Pass *pass = data;
  KsField field;
  KS_SIMD(ks_measure_field)(&pass->mesh, (KsSpan){begin, end - begin}, &field);
  double energy = 0;
  for (gsize slot = begin; slot < end; slot++) {
    guint32 point = pass->points[slot];
    if (point == PADDING)
      continue;
    double others = field.sums[slot - begin] - 1.0;
    energy += 2 * others * pass->mesh.weights[slot];
    for (gsize axis = 0; axis < pass->gradient->columns; axis++)
      ks_dense_row(pass->gradient, point)[axis] +=
          2 * pass->scale * field.slopes[axis][slot - begin];
    if (pass->row_sums)
      pass->row_sums[point] = others;
  }
  pass->energies[begin / KS_FIELD_SLOTS] = energy;
}

gboolean ks_repel_on_mesh(KsContext *context, const double *weights, const KsDense *layout,
                          double *value, KsDense *gradient, double *row_sums) {
  g_assert(layout->columns <= 2);
  g_auto(Pass) pass = {.layout = layout, .gradient = gradient};
  pass.row_sums = row_sums;
  if (!lay_grids(&pass, weights)) {
    *value = NAN;
    return TRUE;
  }
  KsMesh *mesh = &pass.mesh;
  gsize chunks = ks_chunk_count(pass.slots, KS_FIELD_SLOTS);
  pass.energies = g_new(double, chunks);
  if (!spread_points(context, &pass, weights) ||
      !ks_grid_convolve(context, &mesh->plain, KS_GRID_PLAIN, mesh->spacing, pass.span) ||
      (mesh->weighted.block &&
       !ks_grid_convolve(context, &mesh->weighted, KS_GRID_WEIGHTED, mesh->spacing, pass.span)) ||
      !ks_parallel_for(context, pass.slots, KS_FIELD_SLOTS, measure_slots, &pass))
    return FALSE;
  for (gsize chunk = 0; chunk < chunks; chunk++)
    *value += pass.energies[chunk];
  return TRUE;
}

static void measure_moments(gsize begin, gsize end, gpointer data) {
  const Pass *pass = data;
  KsField fields[2];
  KS_SIMD(ks_measure_moments)(&pass->mesh, (KsSpan){begin, end - begin}, fields);
  for (gsize k = 0; k < 2; k++) {
    double sum = 0;
    for (gsize slot = begin; slot < end; slot++) {
      guint32 point = pass->points[slot];
      if (point == PADDING)
        continue;
      sum += fields[k].sums[slot - begin] - 1.0;
      for (gsize axis = 0; axis < pass->layout->columns; axis++)
        ks_dense_row(pass->moments->gradients[k], point)[axis] +=
            2 * pass->scale * fields[k].slopes[axis][slot - begin];
    }
    pass->energies[2 * (begin / KS_FIELD_SLOTS) + k] = sum;
  }
}

gboolean ks_pair_moments_add_on_mesh(KsContext *context, const KsDense *layout,
                                     KsPairMoments *moments) {
  g_assert(layout->columns <= 2);
  g_auto(Pass) pass = {.layout = layout, .moments = moments};
  if (!lay_grids(&pass, NULL)) {
    moments->sums[0] = moments->sums[1] = NAN;
    return TRUE;
  }
  KsMesh *mesh = &pass.mesh;
  gsize chunks = ks_chunk_count(pass.slots, KS_FIELD_SLOTS);
  pass.energies = g_new(double, 2 * chunks);
  if (!spread_points(context, &pass, NULL))
    return FALSE;
  mesh->squared = ks_grid_copy(&mesh->plain);
  if (!ks_grid_convolve(context, &mesh->plain, KS_GRID_PLAIN, mesh->spacing, pass.span) ||
      !ks_grid_convolve(context, &mesh->squared, KS_GRID_SQUARED, mesh->spacing, pass.span) ||
      !ks_parallel_for(context, pass.slots, KS_FIELD_SLOTS, measure_moments, &pass))
    return FALSE;
  for (gsize k = 0; k < 2 * chunks; k++)
    moments->sums[k % 2] += pass.energies[k];
  return TRUE;
}
