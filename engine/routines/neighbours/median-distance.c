#include "engine/routines/neighbours/distances.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"

#include <math.h>
#include <string.h>

#define SAMPLED_ROWS 5000
#define TILE 128
#define TILE_VALUES ((gsize)TILE * TILE)
#define BUCKETS (1 << 16)

typedef struct {
  const KsMatrix *train;
  guint64 seed;
} Arguments;

/* The squared distance of each pair once, a tile after another, and zeros elsewhere. A sample is in
 * random order and has only the tiles on the diagonal: more pairs of the same rows add little. */
typedef struct {
  const KsPoints *points;
  gsize rows, tiles;
  gboolean sampled;
  float *values;
} Triangle;

static void measure_tile(gsize tile, gsize end, gpointer data) {
  const Triangle *triangle = data;
  gsize down = triangle->sampled ? tile : 0, across = tile;
  while (across > down)
    across -= ++down;
  KsSpan from = {down * TILE, MIN(TILE, triangle->rows - down * TILE)};
  KsSpan to = {across * TILE, MIN(TILE, triangle->rows - across * TILE)};
  float *out = triangle->values + tile * TILE_VALUES;
  ks_distance_tile(triangle->points, from, triangle->points, to, out, TILE);
  for (gsize i = 0; down == across && i < TILE; i++)
    memset(out + i * TILE + i, 0, (TILE - i) * sizeof *out);
}

/* Positive floats sort as their bits do. Counts them by their upper half or, among those whose
 * upper half is `upper` if that is not negative, by their lower half. */
static guint32 *count_values(KsContext *context, const Triangle *triangle, gint64 upper) {
  g_autofree guint32 *counts = g_new0(guint32, BUCKETS);
  for (gsize tile = 0; tile < triangle->tiles; tile++) {
    if (!ks_context_check(context))
      return NULL;
    for (gsize i = 0; i < TILE_VALUES; i++) {
      guint32 bits;
      memcpy(&bits, triangle->values + tile * TILE_VALUES + i, sizeof bits);
      if (bits && (upper < 0 || bits / BUCKETS == upper))
        counts[upper < 0 ? bits / BUCKETS : bits % BUCKETS]++;
    }
  }
  return g_steal_pointer(&counts);
}

/* The bucket that holds the value of `rank`, which becomes its rank there. */
static guint32 find_bucket(const guint32 *counts, gsize *rank) {
  guint32 bucket = 0;
  while (*rank >= counts[bucket])
    *rank -= counts[bucket++];
  return bucket;
}

static gboolean find_median(KsContext *context, const Triangle *triangle, double *median) {
  g_autofree guint32 *coarse = count_values(context, triangle, -1);
  if (!coarse)
    return FALSE;
  gsize total = 0;
  for (gsize bucket = 0; bucket < BUCKETS; bucket++)
    total += coarse[bucket];
  *median = 0;
  g_autofree guint32 *fine = NULL;
  guint32 counted = BUCKETS;
  for (gsize side = 0; total && side < 2; side++) {
    gsize rank = (total - side) / 2;
    guint32 upper = find_bucket(coarse, &rank);
    if (upper != counted) {
      g_free(fine);
      fine = count_values(context, triangle, upper);
      counted = upper;
    }
    if (!fine)
      return FALSE;
    guint32 bits = upper * BUCKETS + find_bucket(fine, &rank);
    float square;
    memcpy(&square, &bits, sizeof square);
    *median += sqrt((double)square) / 2;
  }
  return (*median > 0 && isfinite(*median)) ||
         ks_context_fail(context, KS_ERROR_NUMERIC,
                         "The distances between rows are too large or too small to measure: try "
                         "the standard scale");
}

static KsMatrix *sample_rows(const KsMatrix *train, guint64 seed) {
  if (train->rows <= SAMPLED_ROWS)
    return ks_shared_ref(train);
  KsRandom random = ks_random_new(seed, "median", 0);
  g_autofree guint32 *rows = ks_random_permutation(&random, train->rows);
  /* Where nearly all rows are the same, the sample must not miss those that differ. */
  KsRow first = ks_matrix_row(train, rows[0]);
  gsize alike = 1;
  while (alike < SAMPLED_ROWS &&
         ks_row_squared_distance(first, ks_matrix_row(train, rows[alike])) == 0)
    alike++;
  for (guint32 i = 0; alike == SAMPLED_ROWS && i < train->rows; i++)
    if (ks_row_squared_distance(first, ks_matrix_row(train, i)) > 0)
      rows[--alike] = i;
  return ks_matrix_select_rows(train, rows, SAMPLED_ROWS);
}

static gpointer build_median(KsContext *context, gconstpointer data, gsize *bytes) {
  const Arguments *arguments = data;
  g_autoptr(KsMatrix) sample = sample_rows(arguments->train, arguments->seed);
  g_autoptr(KsPoints) points = ks_points_get(context, sample, sample);
  gboolean sampled = sample != arguments->train;
  gsize side = ks_chunk_count(sample->rows, TILE), tiles = sampled ? side : side * (side + 1) / 2;
  g_autofree float *values = g_new0(float, (tiles * TILE_VALUES));
  Triangle triangle = {points, sample->rows, tiles, sampled, values};
  double median;
  if (!points || !ks_parallel_for(context, tiles, 1, measure_tile, &triangle) ||
      !find_median(context, &triangle, &median))
    return NULL;
  *bytes = sizeof median;
  return memcpy(ks_shared_new(sizeof median, NULL), &median, sizeof median);
}

gboolean ks_median_distance(KsContext *context, const KsMatrix *train, guint64 seed,
                            double *median) {
  static const KsStage stage = {"Measuring the median distance", build_median};
  double *cached = ks_stage_get(context, &stage, &(Arguments){train, seed}, "%u %" G_GUINT64_FORMAT,
                                train->id, seed);
  if (!cached)
    return FALSE;
  *median = *cached;
  ks_shared_unref(cached);
  return TRUE;
}
