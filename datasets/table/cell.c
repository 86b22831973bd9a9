#include "datasets/table/cell.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define DIGITS "0123456789"
#define MINUS_SIGN "\u2212"
#define NO_BREAK_SPACE "\u00a0"
#define WIDE_LETTER_START "\xef\xbc"
#define LONGEST_NUMBER 127
/* One more digit cannot overflow 64 bits. */
#define FULL_DIGITS G_GUINT64_CONSTANT(1000000000000000000)
#define LONGEST_EXPONENT 4

double ks_digits_to_number(guint64 digits, int exponent) {
  static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  int last = G_N_ELEMENTS(powers) - 1, size = ABS(exponent);
  /* Clinger's fast path: both numbers are exact, so one operation rounds as strtod() does. */
  if (size <= last && digits <= (guint64)1 << DBL_MANT_DIG)
    return exponent < 0 ? (double)(gint64)digits / powers[size]
                        : (double)(gint64)digits * powers[size];
  if (LDBL_MANT_DIG >= 64 && size <= 2 * last) {
    long double power = (long double)powers[size / 2] * powers[size - size / 2];
    long double near = exponent < 0 ? digits / power : digits * power;
    double below = (double)(near * (1 - 0x1p-62L));
    if (below == (double)(near * (1 + 0x1p-62L)))
      return below;
  }
  char text[40];
  g_snprintf(text, sizeof text, "%" G_GUINT64_FORMAT "e%d", digits, exponent);
  return g_ascii_strtod(text, NULL);
}

double ks_cell_get_number(KsCell cell) {
  if (!ks_cell_kind_has_number(cell.kind))
    return NAN;
  return (cell.negative ? -1 : 1) * ks_digits_to_number(cell.digits, cell.exponent);
}

static const char *add_digits(const char *text, gboolean is_fraction, KsCell *cell) {
  for (; *text >= '0' && *text <= '9'; text++) {
    gboolean fits = cell->digits < FULL_DIGITS;
    cell->digits = fits ? 10 * cell->digits + (guint64)(*text - '0') : cell->digits;
    cell->length += fits;
    cell->exponent += !fits - is_fraction;
  }
  return text;
}

/* Reads a number as C writes it, but for the decimal mark. */
static gboolean parse_plain(const char *text, char mark, KsCell *cell) {
  *cell = (KsCell){KS_CELL_NUMBER, .negative = *text == '-'};
  text = add_digits(text + (*text == '-' || *text == '+'), FALSE, cell);
  if (*text == mark)
    text = add_digits(text + 1, TRUE, cell);
  if (*text == 'e' || *text == 'E') {
    const char *first = text + 1 + (text[1] == '-' || text[1] == '+');
    KsCell power = {0};
    text = add_digits(first, FALSE, &power);
    if (text == first || text - first > LONGEST_EXPONENT)
      return FALSE;
    cell->exponent += first[-1] == '-' ? -(int)power.digits : (int)power.digits;
  }
  return !*text && cell->length > 0 && cell->length <= LONGEST_NUMBER;
}

KsCell ks_cell_parse_plain(const char *text) {
  KsCell cell;
  return parse_plain(text, '.', &cell) ? cell : (KsCell){.kind = KS_CELL_TEXT};
}

static gboolean skip(const char **text, const char *prefix) {
  gsize size = strlen(prefix);
  gboolean found = strncmp(*text, prefix, size) == 0;
  *text += found ? size : 0;
  return found;
}

static void skip_padding(const char **text) {
  while (skip(text, " ") || skip(text, NO_BREAK_SPACE))
    continue;
}

/* The mark at `text` if it can group thousands, or NULL. */
static const char *find_group_mark(const char *text, gboolean decimal_comma) {
  const char *marks[] = {
      decimal_comma ? "." : ",", " ", "'", "\u2019", NO_BREAK_SPACE, "\u202f", "\u2009"};
  for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
    if (g_str_has_prefix(text, marks[i]) && g_ascii_isdigit(text[strlen(marks[i])]))
      return marks[i];
  return NULL;
}

/* Copies the digits before the decimal mark. Groups have three digits, or two as in 12,34,567. */
static gboolean copy_whole_part(const char **text, gboolean decimal_comma, char **plain) {
  gsize digits = strspn(*text, DIGITS);
  const char *mark = find_group_mark(*text + digits, decimal_comma);
  if (mark && (digits == 0 || digits > 3 || **text == '0'))
    return FALSE;
  for (;;) {
    memcpy(*plain, *text, digits);
    *plain += digits;
    *text += digits;
    if (!mark || find_group_mark(*text, decimal_comma) != mark)
      return !mark || digits == 3;
    skip(text, mark);
    digits = strspn(*text, DIGITS);
    if (digits != 3 && (digits != 2 || *mark != ','))
      return FALSE;
  }
}

static gboolean skip_any(const char **text, const char *const *prefixes) {
  while (*prefixes && !skip(text, *prefixes))
    prefixes++;
  if (*prefixes)
    skip_padding(text);
  return *prefixes != NULL;
}

static gboolean skip_currency(const char **text) {
  if (g_unichar_type(g_utf8_get_char(*text)) != G_UNICODE_CURRENCY_SYMBOL)
    return FALSE;
  *text = g_utf8_next_char(*text);
  skip_padding(text);
  return TRUE;
}

/* Reads a number as people write it, by spelling it again as C does. */
static gboolean parse_written(const char *text, gboolean decimal_comma, KsCell *cell) {
  static const char *const bounds[] = {"<=", ">=", "<", ">", "≤", "≥", NULL};
  char plain[LONGEST_NUMBER + 1], *end = plain;
  if (strnlen(text, sizeof plain) > LONGEST_NUMBER)
    return FALSE;
  skip_padding(&text);
  gboolean is_bound = skip_any(&text, bounds), is_amount = skip_currency(&text);
  if (skip(&text, "-") || skip(&text, MINUS_SIGN))
    *end++ = '-';
  else
    skip(&text, "+");
  is_amount = is_amount || skip_currency(&text);
  if (!copy_whole_part(&text, decimal_comma, &end))
    return FALSE;
  if (skip(&text, decimal_comma ? "," : "."))
    *end++ = '.';
  while (g_ascii_isalnum(*text) || *text == '-' || (*text == '+' && text[1]) ||
         g_str_has_prefix(text, MINUS_SIGN))
    *end++ = (char)(skip(&text, MINUS_SIGN) ? '-' : *text++);
  *end = '\0';
  while (skip(&text, "\u202f"))
    continue;
  skip_padding(&text);
  is_amount = is_amount || skip(&text, "%") || skip_currency(&text);
  is_bound = is_bound || skip(&text, "+");
  if (*text || !parse_plain(plain, '.', cell))
    return FALSE;
  cell->kind = is_bound ? KS_CELL_BOUND : is_amount ? KS_CELL_AMOUNT : KS_CELL_NUMBER;
  return TRUE;
}

/* Ledgers write a negative as (1.50) or 1.50-. Without a mark, (1) or 1- is more often a name. */
static gboolean parse_debit(const char *text, gboolean decimal_comma, KsCell *cell) {
  char inner[LONGEST_NUMBER + 1];
  char closing = skip(&text, "(") ? ')' : '-';
  gsize size = strlen(text);
  if (size == 0 || size > LONGEST_NUMBER || text[size - 1] != closing || !strpbrk(text, ".,"))
    return FALSE;
  g_strlcpy(inner, text, size);
  if (!parse_written(inner, decimal_comma, cell) || cell->negative)
    return FALSE;
  cell->negative = TRUE;
  return TRUE;
}

static gboolean is_among(const char *text, const char *const *words) {
  for (; *words; words++)
    if (g_ascii_tolower(*text) == **words && g_ascii_strcasecmp(text, *words) == 0)
      return TRUE;
  return FALSE;
}

static KsCellKind classify_word(const char *text) {
  static const char *const missing[] = {"",     "na", "n/a", "#n/a", "<na>",
                                        "null", "?",  "nan", "-nan", NULL};
  static const char *const placeholders[] = {
      ".",  "..",   "...",  "-",    "--",   "---",      "–",         "—",         "none", "nil",
      "nd", "n.d.", "n.a.", "n/d",  "nat",  "missing",  "unknown",   "undefined", "\\n",  "inf",
      "∞",  "-∞",   "-inf", "+inf", "−inf", "infinity", "-infinity", "+infinity", NULL};
  if (is_among(text, missing))
    return KS_CELL_MISSING;
  gboolean is_failed_formula = *text == '#' && g_ascii_isupper(text[1]) &&
                               (g_str_has_suffix(text, "!") || g_str_has_suffix(text, "?"));
  return is_failed_formula || is_among(text, placeholders) ? KS_CELL_PLACEHOLDER : KS_CELL_TEXT;
}

/* East Asian keyboards type digits in full width. None of them is an ASCII digit in the text. */
static gboolean parse_wide(const char *text, gboolean decimal_comma, KsCell *cell) {
  g_autofree char *narrow =
      g_str_has_prefix(text, WIDE_LETTER_START) && strnlen(text, LONGEST_NUMBER) < LONGEST_NUMBER
          ? g_utf8_normalize(text, -1, G_NORMALIZE_NFKC)
          : NULL;
  gboolean is_number = narrow && parse_written(narrow, decimal_comma, cell);
  cell->length = 0;
  return is_number;
}

KsCell ks_cell_parse(const char *text, gboolean decimal_comma) {
  KsCell cell;
  if (!parse_plain(text, decimal_comma ? ',' : '.', &cell) &&
      (g_ascii_isalpha(*text) ||
       !(parse_written(text, decimal_comma, &cell) || parse_debit(text, decimal_comma, &cell) ||
         parse_wide(text, decimal_comma, &cell))))
    return (KsCell){.kind = classify_word(text)};
  gboolean overflows = cell.exponent > DBL_MAX_10_EXP / 2 && isinf(ks_cell_get_number(cell));
  if (overflows)
    return (KsCell){.kind = KS_CELL_PLACEHOLDER};
  return cell;
}
