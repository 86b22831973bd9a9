#include "datasets/table/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define LISTED_NAMES 20
/* So many digits cannot overflow 64 bits. */
#define MAXIMUM_DIGITS 19

static const char *add_digits(const char *text, guint64 *digits) {
  guint64 sum = *digits;
  for (; *text >= '0' && *text <= '9'; text++)
    sum = 10 * sum + (guint64)(*text - '0');
  *digits = sum;
  return text;
}

/* Clinger's fast path. Where the digits and the power of ten are both exact as doubles, one
 * division or product rounds just as strtod() does, in a fraction of its time. */
static gboolean parse_short_number(const char *text, double *number) {
  static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  static const double signs[] = {1, -1}; /* A branch on the sign would often be mispredicted. */
  gboolean is_negative = *text == '-';
  const char *start = text + is_negative;
  guint64 digits = 0;
  const char *point = add_digits(start, &digits);
  const char *end = *point == '.' ? add_digits(point + 1, &digits) : point;
  gssize exponent = end > point ? point + 1 - end : 0;
  gssize count = point - start - exponent;
  if (count == 0 || count > MAXIMUM_DIGITS || digits > (guint64)1 << DBL_MANT_DIG)
    return FALSE;
  if (*end == 'e' || *end == 'E') {
    const char *first = end + 1 + (end[1] == '-' || end[1] == '+');
    guint64 power = 0;
    end = add_digits(first, &power);
    if (end == first || end - first > 3)
      return FALSE;
    exponent += first[-1] == '-' ? -(gssize)power : (gssize)power;
  }
  if (*end || ABS(exponent) >= (gssize)G_N_ELEMENTS(powers))
    return FALSE;
  double whole = signs[is_negative] * (double)digits;
  *number = exponent < 0 ? whole / powers[-exponent] : whole * powers[exponent];
  return TRUE;
}

gboolean ks_number_parse(const char *text, double *number) {
  if (parse_short_number(text, number))
    return TRUE;
  char *end = NULL;
  *number = g_ascii_strtod(text, &end);
  gboolean hexadecimal = strpbrk(text, "xX") != NULL;
  return end != text && *end == '\0' && !hexadecimal;
}

static double round_to_digits(double number, int digits, char text[G_ASCII_DTOSTR_BUF_SIZE]) {
  char format[8];
  g_snprintf(format, sizeof format, "%%.%dg", digits);
  return g_ascii_strtod(g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, format, number), NULL);
}

char *ks_number_format(double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++)
    if (round_to_digits(number + 0.0, digits, text) == number) /* Adding 0 turns -0 into 0. */
      break;
  return g_strdup(text);
}

double ks_number_restore(float stored, double offset) {
  double number = offset + stored;
  if (isnan(number) || number == rint(number))
    return number;
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  for (int digits = FLT_DIG; digits <= DBL_DIG; digits++) {
    double rounded = round_to_digits(number, digits, text);
    if ((float)(rounded - offset) == stored)
      return rounded;
  }
  return number;
}

char *ks_count_format(gsize count) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%zu", count);
  for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
    g_string_insert_c(text, at, ',');
  return g_string_free(text, FALSE);
}

gboolean ks_text_equal_any_case(const char *a, const char *b) {
  g_autofree char *valid_a = g_utf8_make_valid(a, -1);
  g_autofree char *valid_b = g_utf8_make_valid(b, -1);
  g_autofree char *folded_a = g_utf8_casefold(valid_a, -1);
  g_autofree char *folded_b = g_utf8_casefold(valid_b, -1);
  return g_str_equal(folded_a, folded_b);
}

/* GLib's collation would do this, but class numbers must not depend on the locale. */
static int compare_words(const char *a, const char *b) {
  while (*a && *b) {
    gsize digits_a = strspn(a, "0123456789"), digits_b = strspn(b, "0123456789");
    if (digits_a && digits_b && digits_a != digits_b)
      return digits_a < digits_b ? -1 : 1;
    if (g_ascii_tolower(*a) != g_ascii_tolower(*b))
      break;
    a++;
    b++;
  }
  return (guchar)g_ascii_tolower(*a) - (guchar)g_ascii_tolower(*b);
}

int ks_text_compare_naturally(const char *a, const char *b) {
  double x, y;
  gboolean a_is_number = ks_number_parse(a, &x) && !isnan(x);
  gboolean b_is_number = ks_number_parse(b, &y) && !isnan(y);
  if (a_is_number != b_is_number)
    return a_is_number ? -1 : 1;
  int order = a_is_number ? (x > y) - (x < y) : compare_words(a, b);
  return order ? order : strcmp(a, b);
}

char *ks_text_list(const GPtrArray *names) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < MIN(names->len, LISTED_NAMES); i++)
    g_string_append_printf(text, "%s“%s”", i ? ", " : "", (const char *)names->pdata[i]);
  if (names->len > LISTED_NAMES)
    g_string_append_printf(text, " and %u more", names->len - LISTED_NAMES);
  return g_string_free(text, FALSE);
}

gint32 ks_levels_add(KsLevels *levels, const char *text) {
  if (!levels->names) {
    levels->names = g_ptr_array_new_with_free_func(g_free);
    levels->codes = g_hash_table_new(g_str_hash, g_str_equal);
  }
  gpointer code = NULL;
  if (g_hash_table_lookup_extended(levels->codes, text, NULL, &code))
    return GPOINTER_TO_INT(code);
  char *name = g_strdup(text);
  gint32 next = (gint32)levels->names->len;
  g_hash_table_insert(levels->codes, name, GINT_TO_POINTER(next));
  g_ptr_array_add(levels->names, name);
  return next;
}

GPtrArray *ks_levels_steal(KsLevels *levels) {
  g_clear_pointer(&levels->codes, g_hash_table_unref);
  return levels->names ? g_steal_pointer(&levels->names) : g_ptr_array_new_with_free_func(g_free);
}

void ks_levels_clear(KsLevels *levels) {
  g_ptr_array_unref(ks_levels_steal(levels));
}
