#include "engine/theory/bound.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/core/sort.h"
#include "engine/theory/quantile.h"

#include <math.h>

#define CHUNK_ROWS 4000

const KsParameter ks_parameter_bound_delta = {
    .name = "delta",
    .title = "Risk δ",
    .help = "The share of draws whose gap may lie above the curve.",
    .initial = 0.05,
    /* The draws say nothing of rarer events. */
    .allowed = {1.0 / KS_BOUND_DRAWS, 1 - 1.0 / KS_BOUND_DRAWS},
    .slider = {0.01, 0.5},
    .scale = KS_SLIDER_LOG,
};

const KsParameter ks_parameter_bound_noise = {
    .name = "noise",
    .title = "Noise",
    .help = "Noise on the unit sphere keeps rows within length 1, as the theorem asks; normal "
            "noise lengthens them as √d.",
    .type = KS_PARAMETER_CHOICE,
    .choices =
        (const char *const[]){[KS_NOISE_SPHERE] = "sphere", [KS_NOISE_NORMAL] = "normal", NULL},
};

static double square(double value) {
  return value * value;
}

/* The squared length of `count` standard normals, by Marsaglia and Tsang's gamma sampler. */
static double draw_chi_squared(KsRandom *random, gsize count) {
  if (count < 2)
    return count ? square(ks_random_normal(random)) : 0;
  double shape = (double)count / 2 - 1.0 / 3, spread = 1 / sqrt(9 * shape);
  for (;;) {
    double normal = ks_random_normal(random), uniform = ks_random_uniform(random);
    double root = 1 + spread * normal, cube = root * root * root;
    if (root > 0 && (uniform < 1 - 0.0331 * square(square(normal)) ||
                     log(uniform) < square(normal) / 2 + shape * (1 - cube + log(cube))))
      return 2 * shape * cube;
  }
}

static KsBoundRow draw_row(KsBoundCase bound, double label, KsRandom *random) {
  double along = ks_random_normal(random);
  double towards = bound.dimension > 1 ? ks_random_normal(random) : 0;
  double rest = draw_chi_squared(random, MAX(bound.dimension, 2) - 2);
  double scale =
      bound.noise == KS_NOISE_SPHERE ? 1 / sqrt(square(along) + square(towards) + rest) : 1;
  return (KsBoundRow){label, scale * along, scale * towards, scale * sqrt(rest)};
}

double ks_bound_draw(KsBoundCase bound, gsize draw, KsBoundRow *rows) {
  KsRandom random = ks_random_new(bound.seed, "bound", draw);
  gsize positive = 0;
  for (gsize i = 0; i < bound.samples; i++)
    positive += ks_random_below(&random, 2);
  double mean = 2 * (double)positive / (double)bound.samples - 1;
  double on = 0, off = 0; /* The lengths of Σ(yᵢ − ȳ)xᵢ on e₁ and off it. */
  for (gsize i = 0; i < bound.samples; i++) {
    KsBoundRow row = draw_row(bound, i < positive ? 1 : -1, &random);
    double weight = row.label - mean;
    on += weight * (KS_BOUND_SIGNAL * row.label + KS_BOUND_NOISE * row.along);
    off = sqrt(square(off + weight * KS_BOUND_NOISE * row.towards) +
               square(weight * KS_BOUND_NOISE * row.across));
    if (rows)
      rows[i] = row;
  }
  double whole = square(on) + square(off);
  return whole > 0 ? KS_BOUND_BEST * square(off) / whole : KS_BOUND_BEST;
}

typedef struct {
  KsBoundCase bound;
  double *gaps;
} Draws;

static void draw_range(gsize begin, gsize end, gpointer data) {
  const Draws *draws = data;
  for (gsize draw = begin; draw < end; draw++)
    draws->gaps[draw] = ks_bound_draw(draws->bound, draw, NULL);
}

static gpointer build_gaps(KsContext *context, gconstpointer data, gsize *bytes) {
  g_autoptr(KsDense) gaps = ks_dense_new(1, KS_BOUND_DRAWS);
  Draws draws = {*(const KsBoundCase *)data, gaps->values};
  if (!ks_parallel_for(context, KS_BOUND_DRAWS, ks_chunk_count(CHUNK_ROWS, draws.bound.samples),
                       draw_range, &draws))
    return NULL;
  ks_sort_doubles(gaps->values, KS_BOUND_DRAWS);
  *bytes = ks_dense_size(gaps);
  return g_steal_pointer(&gaps);
}

KsDense *ks_bound_get_gaps(KsContext *context, KsBoundCase bound) {
  static const KsStage stage = {"Drawing samples", build_gaps};
  return ks_stage_get(context, &stage, &bound, "%zu %zu %d %" G_GUINT64_FORMAT, bound.dimension,
                      bound.samples, (int)bound.noise, bound.seed);
}

double ks_bound_quantile(const KsDense *gaps, double delta) {
  return ks_quantile(gaps->values, gaps->columns, 1 - delta);
}
