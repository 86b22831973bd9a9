#include "engine/routines/layouts/multigrid.h"

#include "engine/core/parallel.h"
#include "engine/routines/layouts/forces-mesh-simd.h"

#include <math.h>
#include <stdlib.h>

#define SHARPENING_REACH 12
#define SAMPLES (KS_STENCIL_REACH + SHARPENING_REACH + 1)
#define CHUNK_NODES 16384
#define MAXIMUM_LEVELS 24

static double near_part(double u, gboolean squared, double spacing) {
  double left = MAX(1 - u / (KS_NEAR_REACH * KS_NEAR_REACH * spacing * spacing), 0);
  return left * left * left / u * (squared ? (4 - 3 * left) / u : 1);
}

/* Filters each row of an even function, and writes it as a column. */
static void sharpen(double from[][SAMPLES], int rows, double to[][SAMPLES]) {
  /* The inverse of the spline's blur [1 4 1]/6, taken twice: in spreading and in reading. */
  double pole = sqrt(3) - 2, power = 3, taps[SHARPENING_REACH + 1];
  for (int k = 0; k <= SHARPENING_REACH; k++) {
    taps[k] = power * (k + 2 / sqrt(3));
    power *= pole;
  }
  for (int row = 0; row < rows; row++)
    for (int at = 0; at <= KS_STENCIL_REACH; at++) {
      double sum = taps[0] * from[row][at];
      for (int k = 1; k <= SHARPENING_REACH; k++)
        sum += taps[k] * (from[row][at + k] + from[row][abs(at - k)]);
      to[at][row] = sum;
    }
}

/* A level that one stencil spans can take all the rest of the kernel. It does so by degrees. */
static double finishing_share(double span) {
  return CLAMP(2 - 2 * span / (KS_STENCIL_REACH - 3), 0, 1);
}

/* The part of the kernel that is dealt with below this level. */
static double part_below(double u, gboolean squared, double spacing, double finished) {
  return finished / (squared ? u * u : u) + (1 - finished) * near_part(u, squared, spacing);
}

/* The spline coefficients of a level's own part. */
static KsStencil make_stencil(gboolean squared, double spacing, double span, gboolean finest) {
  double before = finest ? 0 : finishing_share(2 * span), after = finishing_share(span);
  double samples[SAMPLES][SAMPLES], half[SAMPLES][SAMPLES];
  for (int y = 0; y < SAMPLES; y++)
    for (int x = 0; x <= y; x++) {
      double u = 1 + spacing * spacing * (x * x + y * y);
      samples[y][x] = samples[x][y] =
          part_below(u, squared, 2 * spacing, after) - part_below(u, squared, spacing, before);
    }
  sharpen(samples, SAMPLES, half);
  sharpen(half, KS_STENCIL_REACH + 1, samples);
  KsStencil stencil = {0};
  for (int y = 0; y <= KS_STENCIL_REACH; y++)
    for (int x = 0; x <= KS_STENCIL_REACH; x++)
      stencil.taps[y][x] = (float)samples[y][x];
  return stencil;
}

/* A coarse spline m is the fine ones 2m − 3 to 2m + 1, weighted [1 4 6 4 1]/8. */
static inline float coarsen(const float *middle, gssize step) {
  return (middle[-2 * step] + middle[2 * step]) / 8 + (middle[-step] + middle[step]) / 2 +
         middle[0] * 0.75F;
}

static inline float refine_even(const float *below, gssize step) {
  return (below[0] + below[step]) / 2;
}

static inline float refine_odd(const float *below, gssize step) {
  return (below[0] + below[2 * step]) / 8 + below[step] * 0.75F;
}

typedef struct {
  KsGrid charges, potentials;
  KsStencil stencil;
} Level;

/* These two take a level that is followed by the next coarser. */
static void coarsen_rows(gsize begin, gsize end, gpointer data) {
  const Level *level = data;
  const KsGrid *fine = &level[0].charges, *coarse = &level[1].charges;
  g_autofree float *line = g_new0(float, fine->stride);
  for (gsize y = begin; y < end; y++) {
    const float *from = ks_grid_row(fine, 2 * (gssize)y - 1);
    for (gsize x = 0; x < fine->width; x++)
      line[x + 3] = coarsen(from + x, (gssize)fine->stride);
    float *to = ks_grid_row(coarse, (gssize)y);
    for (gsize x = 0; x < coarse->width; x++)
      to[x] = coarsen(line + 2 * x + 2, 1);
  }
}

static void sum_rows(gsize begin, gsize end, gpointer data) {
  const Level *level = data;
  const KsGrid *fine = &level->potentials, *coarse = &level[1].potentials;
  KS_SIMD(ks_convolve_rows)(&level->charges, &level->stencil, (KsSpan){begin, end - begin}, fine);
  if (!coarse->block)
    return;
  g_autofree float *line = g_new0(float, coarse->stride);
  gssize step = (gssize)coarse->stride;
  for (gsize y = begin; y < end; y++) {
    const float *from = ks_grid_row(coarse, (gssize)y / 2);
    for (gsize x = 0; x < coarse->width; x++)
      line[x] = y % 2 ? refine_odd(from + x, step) : refine_even(from + x, step);
    float *to = ks_grid_row(fine, (gssize)y);
    for (gsize x = 0; 2 * x < fine->width; x++) {
      to[2 * x] += refine_even(line + x, 1);
      to[2 * x + 1] += refine_odd(line + x, 1);
    }
  }
}

static gboolean for_rows(KsContext *context, const KsGrid *grid, KsRangeFunc func, Level *level) {
  return ks_parallel_for(context, grid->height, CHUNK_NODES / grid->stride + 1, func, level);
}

gboolean ks_grid_convolve(KsContext *context, KsGrid *grid, KsGridKind kind, double spacing,
                          double span) {
  int top = 0;
  while (finishing_share(ldexp(span, -top)) < 1)
    top++;
  g_assert(top + 1 < MAXIMUM_LEVELS);
  Level levels[MAXIMUM_LEVELS] = {{.charges = *grid}};
  gboolean going = TRUE;
  for (int k = 1; going && k <= top; k++) {
    const KsGrid *fine = &levels[k - 1].charges;
    levels[k].charges = ks_grid_new(fine->width / 2 + 2, fine->height / 2 + 2);
    going = for_rows(context, &levels[k].charges, coarsen_rows, &levels[k - 1]);
  }
  for (int k = top; going && k >= 0; k--) {
    levels[k].stencil =
        make_stencil(kind == KS_GRID_SQUARED, ldexp(spacing, k), ldexp(span, -k), k == 0);
    levels[k].stencil.only_at_charges = kind != KS_GRID_WEIGHTED;
    levels[k].potentials = ks_grid_new(levels[k].charges.width, levels[k].charges.height);
    going = for_rows(context, &levels[k].potentials, sum_rows, &levels[k]);
  }
  grid->block = g_steal_pointer(&levels[0].potentials.block);
  for (int k = 0; k <= top; k++) {
    ks_grid_clear(&levels[k].charges);
    ks_grid_clear(&levels[k].potentials);
  }
  return going;
}
