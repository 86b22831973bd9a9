#include "ui/plot/density.h"

#include <math.h>
#include <string.h>

#define WEIGHT 3 /* The lane that counts points. */
#define MAXIMUM_REACH 24
/* Weights are tabulated by the leading bits of the float: 16 levels an octave, from 2⁻⁴ to 2²⁸. */
#define LEVELS 512
#define LEVEL_SHIFT 19
#define FIRST_LEVEL ((127 - 4) * 16)
#define SURVEY_STEP 3
/* The tones span the weights of all but this share of the covered pixels, so that one spike does
 * not flatten the rest. */
#define DENSEST_SHARE 0.01
#define LEAST_CROWD 16.0 /* Fewer on a pixel are never given the deepest tone. */

typedef struct {
  int first, end;
} Span;

/* A bell of height one, which makes a lone point a dot and evens out a crowd's noise. */
typedef struct {
  int reach;
  float taps[MAXIMUM_REACH + 1];
} Bell;

/* A premultiplied pixel is gain × mean + offset. */
typedef struct {
  KsDensityCell gain, offset;
} Tone;

KsDensity ks_density_new(int width, int height) {
  return (KsDensity){
      width, height,
      g_aligned_alloc0((gsize)width * (gsize)height, sizeof(KsDensityCell), sizeof(KsDensityCell))};
}

static KsDensityCell *get_row(const KsDensity *density, int y) {
  return density->cells + (gssize)y * density->width;
}

static int find_level(float weight) {
  gint32 bits;
  memcpy(&bits, &weight, sizeof bits);
  return CLAMP((bits >> LEVEL_SHIFT) - FIRST_LEVEL, 0, LEVELS - 1);
}

static double get_weight(int level) {
  gint32 bits = (level + FIRST_LEVEL) << LEVEL_SHIFT;
  float weight;
  memcpy(&weight, &bits, sizeof weight);
  return weight;
}

static Bell make_bell(double radius) {
  Bell bell = {.reach = CLAMP((int)ceil(1.5 * radius - 0.75), 0, MAXIMUM_REACH)};
  for (int step = 0; step <= bell.reach; step++)
    bell.taps[step] = (float)exp(-step * step / (radius * radius));
  return bell;
}

/* Spreads a row in place, and returns the part of it that is not empty. `copy` has zeros for the
 * bell's reach on either side. */
static Span spread_across(KsDensityCell *row, int width, const Bell *bell, KsDensityCell *copy) {
  Span span = {0, width};
  while (span.first < width && row[span.first][WEIGHT] == 0)
    span.first++;
  if (span.first == width)
    return (Span){width, 0};
  while (row[span.end - 1][WEIGHT] == 0)
    span.end--;
  span = (Span){MAX(span.first - bell->reach, 0), MIN(span.end + bell->reach, width)};
  memcpy(copy, row, (gsize)width * sizeof *row);
  for (int step = 1; step <= bell->reach; step++) {
    float tap = bell->taps[step];
    for (int x = span.first; x < span.end; x++)
      row[x] += tap * (copy[x - step] + copy[x + step]);
  }
  return span;
}

/* Writes one row of the finished sums to `line`, and returns the part that it wrote. */
static Span spread_down(const KsDensity *density, const Span *spans, const Bell *bell, int y,
                        KsDensityCell *line) {
  int top = MAX(y - bell->reach, 0), bottom = MIN(y + bell->reach, density->height - 1);
  Span span = spans[y];
  for (int from = top; from <= bottom; from++)
    span = (Span){MIN(span.first, spans[from].first), MAX(span.end, spans[from].end)};
  const KsDensityCell *own = get_row(density, y);
  for (int x = span.first; x < span.end; x++)
    line[x] = own[x];
  for (int from = top; from <= bottom; from++) {
    const KsDensityCell *row = get_row(density, from);
    float tap = bell->taps[ABS(from - y)];
    for (int x = spans[from].first; from != y && x < spans[from].end; x++)
      line[x] += tap * row[x];
  }
  return span;
}

/* The weight that few covered pixels exceed, and the greatest. */
static void survey(const KsDensity *density, const Span *spans, const Bell *bell,
                   KsDensityCell *line, double *high, double *peak) {
  gsize counts[LEVELS] = {0}, covered = 0, above = 0;
  for (int y = 0; y < density->height; y += SURVEY_STEP) {
    Span span = spread_down(density, spans, bell, y, line);
    for (int x = span.first; x < span.end; x += SURVEY_STEP)
      counts[find_level(line[x][WEIGHT])]++;
  }
  for (int level = find_level(1); level < LEVELS; level++)
    covered += counts[level];
  *high = *peak = LEAST_CROWD;
  for (int level = LEVELS - 1; level > find_level(LEAST_CROWD); level--) {
    above += counts[level];
    if (above > 0)
      *peak = MAX(*peak, get_weight(level));
    if ((double)above > DENSEST_SHARE * (double)covered)
      *high = MAX(*high, get_weight(level));
  }
}

static Tone find_tone(double weight, double high, double peak, KsDensityStyle style) {
  /* The logarithm tells sparse from empty and spike from crowd; the power shapes the crowd. */
  double crowd = MAX(weight, 1);
  double tone = 0.3 * MIN(log(crowd) / log(peak), 1) + 0.7 * pow(MIN((crowd - 1) / high, 1), 0.8);
  double edge = CLAMP((weight - 0.07) * 1.8, 0, 1);
  double solid = style.depth > 0 ? 0.6 : 1; /* The tone at which opacity gives way to depth. */
  float alpha = (float)(edge * (style.opacity + (1 - style.opacity) * MIN(tone / solid, 1)));
  float lean = (float)(style.depth * MAX(tone - 0.4, 0) / 0.6);
  Tone result = {(KsDensityCell){0} + alpha * (1 - lean),
                 alpha * lean * ks_density_cell(style.ink) + 0.5F};
  result.gain[WEIGHT] = 255 * alpha;
  result.offset[WEIGHT] = 0.5F;
  return result;
}

static inline guint32 shade(KsDensityCell sums, const Tone *tones) {
  typedef gint32 Channels __attribute__((vector_size(sizeof(KsDensityCell))));
  const Tone *tone = &tones[find_level(sums[WEIGHT])];
  KsDensityCell mean = sums / (sums[WEIGHT] + 1e-9F);
  Channels channels = __builtin_convertvector(tone->gain * mean + tone->offset, Channels);
  return (guint32)channels[WEIGHT] << 24 |
         (guint32)(channels[2] << 16 | channels[1] << 8 | channels[0]);
}

static void shade_all(const KsDensity *density, KsDensityStyle style, guint32 *pixels) {
  Bell bell = make_bell(style.radius);
  KsDensity scratch = ks_density_new(density->width + 2 * bell.reach, 1);
  KsDensityCell *line = scratch.cells + bell.reach;
  g_autofree Span *spans = g_new0(Span, density->height);
  for (int y = 0; y < density->height; y++)
    spans[y] = spread_across(get_row(density, y), density->width, &bell, line);
  double high, peak;
  survey(density, spans, &bell, line, &high, &peak);
  Tone tones[LEVELS];
  for (int level = 0; level < LEVELS; level++)
    tones[level] = find_tone(get_weight(level), high, peak, style);
  for (int y = 0; y < density->height; y++, pixels += density->width) {
    Span span = spread_down(density, spans, &bell, y, line);
    for (int x = span.first; x < span.end; x++)
      pixels[x] = shade(line[x], tones);
  }
  g_aligned_free(scratch.cells);
}

void ks_density_finish(KsDensity *density, KsDensityStyle style, double scale, cairo_t *cr) {
  cairo_surface_t *image =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, density->width, density->height);
  cairo_surface_flush(image);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
  if (pixels)
    shade_all(density, style, pixels);
  cairo_surface_mark_dirty(image);
  cairo_save(cr);
  cairo_scale(cr, 1 / scale, 1 / scale);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_paint(cr);
  cairo_restore(cr);
  cairo_surface_destroy(image);
  g_clear_pointer(&density->cells, g_aligned_free);
}
