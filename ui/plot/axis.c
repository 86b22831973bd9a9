#include "ui/plot/axis.h"

#include "datasets/table/local-numbers.h"

#include <math.h>
#include <string.h>

#define MARGIN 0.04
/* Numbers outside these are written with a power of ten. */
#define SMALLEST_PLAIN 0.00099
#define LARGEST_PLAIN 1e6
/* Enough to tell close ticks apart, and few enough to hide rounding. */
#define TICK_DIGITS 12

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
    if (decades * 3 <= wanted + 2 && stride == 1) {
      add_tick(ticks, 2 * pow(10, exponent));
      add_tick(ticks, 5 * pow(10, exponent));
    }
  }
}

static void mark_steps(KsTicks *ticks, int wanted) {
  KsRange range = ticks->range;
  if (ticks->axis.logarithmic)
    range = (KsRange){pow(10, range.minimum), pow(10, range.maximum)};
  double step = ks_round_down(1.6 * (range.maximum - range.minimum) / wanted);
  step = ticks->axis.whole ? MAX(step, 1) : step;
  double first = ceil(range.minimum / step);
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
  /* A scale cannot be read from fewer than two ticks, and a short log axis has too few powers. */
  if (axis.logarithmic)
    mark_powers(&ticks, MAX(wanted, 2));
  for (int more = MAX(wanted, 2); ticks.count < 2 && more < KS_MAXIMUM_TICKS; more++) {
    ticks.count = 0;
    if (axis.logarithmic && span > 0.7)
      mark_powers(&ticks, more);
    else
      mark_steps(&ticks, more);
  }
  return ticks;
}

double ks_ticks_locate(const KsTicks *ticks, double value) {
  return ((ticks->axis.logarithmic ? log10(value) : value) - ticks->range.minimum) /
         (ticks->range.maximum - ticks->range.minimum);
}

static char *format_power(double value, int digits) {
  static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  char text[G_ASCII_DTOSTR_BUF_SIZE], format[16];
  g_snprintf(format, sizeof format, "%%.%de", digits - 1);
  char *exponent = strchr(g_ascii_formatd(text, sizeof text, format, fabs(value)), 'e');
  *exponent++ = '\0';
  double leading = g_ascii_strtod(text, NULL);
  GString *result = g_string_new(value < 0 ? "−" : "");
  if (leading != 1)
    g_string_append_printf(result, "%.15g×", leading);
  g_string_append(result, *exponent == '-' ? "10⁻" : "10");
  for (const char *digit = exponent + strspn(exponent, "+-0"); *digit; digit++)
    g_string_append(result, raised[*digit - '0']);
  return g_string_free(result, FALSE);
}

char *ks_rounded_format(double value, int digits) {
  if (!isfinite(value))
    return g_strdup("undefined");
  char text[G_ASCII_DTOSTR_BUF_SIZE], format[16];
  g_snprintf(format, sizeof format, "%%.%dg", digits);
  double size = g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, fabs(value)), NULL);
  if (size != 0 && (size < SMALLEST_PLAIN || size >= LARGEST_PLAIN))
    return format_power(value, digits);
  g_autofree char *plain =
      size == rint(size) ? ks_count_format((gsize)size) : g_strdup_printf("%.15g", size);
  return g_strconcat(value < 0 ? "−" : "", plain, NULL);
}

char *ks_ticks_format(const KsTicks *ticks, gsize index) {
  double scale = ticks->axis.percent ? 100 : 1, value = ticks->values[index] * scale;
  /* Powers of ten are all written one way along an axis. */
  gboolean powers = ticks->axis.logarithmic && value != 1 &&
                    (ticks->values[0] * scale < SMALLEST_PLAIN ||
                     ticks->values[ticks->count - 1] * scale >= LARGEST_PLAIN);
  g_autofree char *text =
      powers ? format_power(value, TICK_DIGITS) : ks_rounded_format(value, TICK_DIGITS);
  return g_strconcat(text, ticks->axis.percent ? "%" : "", NULL);
}
