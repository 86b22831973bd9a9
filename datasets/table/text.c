#include "datasets/table/text.h"

#include "datasets/table/cell.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define LISTED_NAMES 20

gboolean ks_number_parse(const char *text, double *number) {
  KsCell cell = ks_cell_parse_plain(text);
  *number = ks_cell_get_number(cell);
  if (cell.kind == KS_CELL_NUMBER)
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
  if (number == 0) /* Of either sign. Most cells of a sparse matrix take this way. */
    return g_strdup("0");
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++)
    if (round_to_digits(number, digits, text) == number)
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

gboolean ks_text_equal_any_case(const char *a, const char *b) {
  g_autofree char *folded_a = g_utf8_casefold(a, -1);
  g_autofree char *folded_b = g_utf8_casefold(b, -1);
  return g_str_equal(folded_a, folded_b);
}

char *ks_text_escape_bytes(const char *text) {
  return g_utf8_validate(text, -1, NULL) ? g_strdup(text) : g_strescape(text, NULL);
}

char *ks_text_fold(const char *text) {
  g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
  g_autoptr(GString) spaced = g_string_new(NULL);
  gboolean after_space = FALSE;
  glong letters = 0;
  for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
    gunichar letter = g_utf8_get_char(at);
    if (g_unichar_isspace(letter)) {
      after_space = spaced->len > 0;
    } else if (g_unichar_type(letter) != G_UNICODE_FORMAT) {
      g_string_append_unichar(g_string_append(spaced, after_space ? " " : ""), letter);
      after_space = FALSE;
      letters++;
    }
  }
  return letters <= 2 ? g_strdup(spaced->str) : g_utf8_casefold(spaced->str, -1);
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
  return ks_text_list_first(names, LISTED_NAMES);
}

char *ks_text_list_first(const GPtrArray *names, guint most) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < MIN(names->len, most); i++)
    g_string_append_printf(text, "%s“%s”", i ? ", " : "", (const char *)names->pdata[i]);
  if (names->len > most)
    g_string_append_printf(text, " and %u more", names->len - most);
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
