#include "datasets/readers/parquet/meanings.h"

#include <math.h>

#define SECONDS_A_DAY 86400
#define JULIAN_DAY_OF_1970 2440588
#define NANO_PLACES 9
#define LONGEST_HEXADECIMAL 32

gint64 ks_parquet_to_integer(const KsParquetField *field, KsParquetValue value) {
  if (field->type != KS_PARQUET_INT32)
    return (gint64)value.bits;
  return field->meaning == KS_MEANS_UNSIGNED ? (gint64)(guint32)value.bits
                                             : (gint64)(gint32)value.bits;
}

static double read_half(const guint8 *bytes) {
  int exponent = bytes[1] >> 2 & 31, fraction = (bytes[1] & 3) << 8 | bytes[0];
  double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                               : ldexp(fraction + (exponent ? 1024 : 0), MAX(exponent, 1) - 25);
  return bytes[1] & 0x80 ? -size : size;
}

/* Two's complement, the highest byte first. */
static double read_long_integer(KsParquetValue value) {
  long double number = value.size && value.bytes[0] & 0x80 ? -1 : 0;
  for (gsize k = 0; k < value.size; k++)
    number = 256 * number + value.bytes[k];
  return (double)CLAMP(number, -G_MAXDOUBLE, G_MAXDOUBLE);
}

double ks_parquet_to_number(const KsParquetField *field, KsParquetValue value) {
  union {
    guint32 bits;
    float number;
  } narrow = {(guint32)value.bits};
  union {
    guint64 bits;
    double number;
  } wide = {value.bits};
  if (field->meaning == KS_MEANS_REAL)
    return field->type == KS_PARQUET_DOUBLE  ? wide.number
           : field->type == KS_PARQUET_FLOAT ? narrow.number
                                             : read_half(value.bytes);
  if (field->meaning == KS_MEANS_UNSIGNED)
    return (double)(guint64)ks_parquet_to_integer(field, value);
  double whole = field->type >= KS_PARQUET_BYTES ? read_long_integer(value)
                                                 : (double)ks_parquet_to_integer(field, value);
  return field->meaning == KS_MEANS_DECIMAL ? whole / pow(10, field->scale) : whole;
}

static char *spell_moment(KsParquetMeaning meaning, gint64 days, gint64 ticks, int places) {
  gint64 unit = (gint64)pow(10, places), fraction = ticks % unit,
         seconds = ticks / unit - (fraction < 0);
  fraction += fraction < 0 ? unit : 0;
  g_autoptr(GDateTime) moment =
      ABS(seconds) < G_MAXINT64 / G_USEC_PER_SEC / 2
          ? g_date_time_new_from_unix_utc(seconds +
                                          CLAMP(days, G_MININT32, G_MAXINT32) * SECONDS_A_DAY)
          : NULL;
  if (!moment)
    return g_strdup("");
  gboolean is_day = meaning == KS_MEANS_DATE ||
                    (meaning == KS_MEANS_MOMENT && seconds % SECONDS_A_DAY == 0 && !fraction);
  g_autofree char *text = g_date_time_format(moment, is_day                     ? "%F"
                                                     : meaning == KS_MEANS_TIME ? "%T"
                                                                                : "%FT%T");
  return fraction ? g_strdup_printf("%s.%0*" G_GINT64_FORMAT, text, places, fraction)
                  : g_steal_pointer(&text);
}

/* Short ones may be ids. Long ones, such as images, are only counted. */
static char *spell_bytes(KsParquetValue value) {
  if (value.size > LONGEST_HEXADECIMAL)
    return g_strdup_printf("(%zu bytes)", value.size);
  GString *text = g_string_new(NULL);
  for (gsize k = 0; k < value.size; k++)
    g_string_append_printf(text, "%02x", value.bytes[k]);
  return g_string_free(text, FALSE);
}

char *ks_parquet_to_text(const KsParquetField *field, KsParquetValue value) {
  if (field->meaning == KS_MEANS_FLAG)
    return g_strdup(value.bits ? "True" : "False");
  if (field->type == KS_PARQUET_INT96) {
    KsBytes bytes = {value.bytes, value.size, FALSE};
    gint64 nanoseconds = (gint64)ks_bytes_read(&bytes, 8);
    return spell_moment(KS_MEANS_MOMENT, (gint64)ks_bytes_read(&bytes, 4) - JULIAN_DAY_OF_1970,
                        nanoseconds, NANO_PLACES);
  }
  if (field->meaning == KS_MEANS_DATE)
    return spell_moment(KS_MEANS_DATE, ks_parquet_to_integer(field, value), 0, 0);
  if (field->meaning > KS_MEANS_DATE)
    return spell_moment(field->meaning, 0, ks_parquet_to_integer(field, value), field->scale);
  return field->meaning == KS_MEANS_TEXT &&
                 g_utf8_validate_len((const char *)value.bytes, value.size, NULL)
             ? g_strndup((const char *)value.bytes, value.size)
             : spell_bytes(value);
}
