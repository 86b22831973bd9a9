#include "ui/plot/axis.h"

#include "datasets/text.h"

#include <math.h>

#define MARGIN 0.04

double ks_round_down(double limit) {
  double power = pow(10, floor(log10(limit))), leading = limit / power;
  return power * (leading >= 5 ? 5 : leading >= 2 ? 2 : 1);
}

static void add_tick(KsTicks *ticks, double value) {
  double position = ks_ticks_locate(ticks, value);
  if (position >= 0 && position <= 1 && ticks->count < KS_MAXIMUM_TICKS)
    ticks->values[ticks->count++] = value;
}

static void mark_powers(KsTicks *ticks, int wanted) {
  double decades = ticks->range.maximum - ticks->range.minimum;
  int stride = (int)ceil(decades / (wanted + 1));
  for (int exponent = (int)floor(ticks->range.minimum); exponent <= ticks->range.maximum;
       exponent++) {
    if (exponent % stride == 0)
      add_tick(ticks, pow(10, exponent));
    if (decades * 3 <= wanted + 2) {
      add_tick(ticks, 2 * pow(10, exponent));
      add_tick(ticks, 5 * pow(10, exponent));
    }
  }
}

static void mark_steps(KsTicks *ticks, int wanted) {
  double step = ks_round_down(1.6 * (ticks->range.maximum - ticks->range.minimum) / wanted);
  step = ticks->axis.whole ? MAX(step, 1) : step;
  double first = ceil(ticks->range.minimum / step);
  for (int i = 0; i < KS_MAXIMUM_TICKS; i++)
    add_tick(ticks, (first + i) * step);
}

KsTicks ks_ticks_fit(KsAxis axis, KsRange data, int wanted) {
  if (axis.include.minimum < axis.include.maximum)
    data = (KsRange){fmin(data.minimum, axis.include.minimum),
                     fmax(data.maximum, axis.include.maximum)};
  if (axis.logarithmic)
    data = (KsRange){log10(data.minimum), log10(data.maximum)};
  if (!isfinite(data.minimum) || !isfinite(data.maximum))
    data = (KsRange){0, 1};
  double span = data.maximum - data.minimum;
  double margin =
      span > 1e-9 * fabs(data.maximum) ? MARGIN * span : fmax(fabs(data.maximum) / 10, 0.5);
  gboolean from_zero = data.minimum == 0 && !axis.logarithmic;
  KsTicks ticks = {axis, {data.minimum - (from_zero ? 0 : margin), data.maximum + margin}, 0, {0}};
  (axis.logarithmic ? mark_powers : mark_steps)(&ticks, MAX(wanted, 2));
  return ticks;
}

double ks_ticks_locate(const KsTicks *ticks, double value) {
  return ((ticks->axis.logarithmic ? log10(value) : value) - ticks->range.minimum) /
         (ticks->range.maximum - ticks->range.minimum);
}

char *ks_ticks_format(const KsTicks *ticks, gsize index) {
  double value = ticks->values[index] * (ticks->axis.percent ? 100 : 1);
  if (value >= 1000 && value < 1e6 && value == rint(value))
    return ks_count_format((gsize)value);
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(text, sizeof text, "%.5g", fabs(value));
  return g_strconcat(value < 0 ? "−" : "", text, ticks->axis.percent ? "%" : "", NULL);
}
