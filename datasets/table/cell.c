#include "datasets/table/cell.h"

#include "datasets/table/text.h"

#include <math.h>
#include <string.h>

#define DIGITS "0123456789"
#define MINUS_SIGN "\u2212"
#define NO_BREAK_SPACE "\u00a0"
#define LONGEST_NUMBER 127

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

/* Reads a number as people write it, by spelling it again as C does. */
static gboolean parse_written(const char *text, gboolean decimal_comma, double *number) {
  char plain[LONGEST_NUMBER + 1], *end = plain;
  if (strlen(text) > LONGEST_NUMBER)
    return FALSE;
  skip_padding(&text);
  if (skip(&text, "-") || skip(&text, MINUS_SIGN))
    *end++ = '-';
  else
    skip(&text, "+");
  if (!copy_whole_part(&text, decimal_comma, &end))
    return FALSE;
  if (skip(&text, decimal_comma ? "," : "."))
    *end++ = '.';
  while (g_ascii_isalnum(*text) || *text == '-' || *text == '+' ||
         g_str_has_prefix(text, MINUS_SIGN))
    *end++ = (char)(skip(&text, MINUS_SIGN) ? '-' : *text++);
  *end = '\0';
  skip_padding(&text);
  return !*text && ks_number_parse(plain, number);
}

/* Ledgers write a negative as (1.50) or 1.50-. Without a mark, (1) or 1- is more often a name. */
static gboolean parse_debit(const char *text, gboolean decimal_comma, double *number) {
  char inner[LONGEST_NUMBER + 1];
  char closing = skip(&text, "(") ? ')' : '-';
  gsize size = strlen(text);
  if (!g_ascii_isdigit(*text) || size > LONGEST_NUMBER || text[size - 1] != closing ||
      !strpbrk(text, ".,"))
    return FALSE;
  g_strlcpy(inner, text, size);
  if (!parse_written(inner, decimal_comma, number))
    return FALSE;
  *number = -*number;
  return TRUE;
}

static gboolean marks_missing(const char *cell) {
  static const char *const markers[] = {"", "NA", "N/A", "#N/A", "<NA>", "NULL", "?"};
  for (gsize i = 0; i < G_N_ELEMENTS(markers); i++)
    if (g_ascii_strcasecmp(cell, markers[i]) == 0)
      return TRUE;
  return FALSE;
}

KsCellKind ks_cell_parse(const char *cell, gboolean decimal_comma, double *number) {
  if ((!(decimal_comma && strchr(cell, '.')) && ks_number_parse(cell, number)) ||
      (!g_ascii_isalpha(*cell) &&
       (parse_written(cell, decimal_comma, number) || parse_debit(cell, decimal_comma, number))))
    return isnan(*number) ? KS_CELL_MISSING : KS_CELL_NUMBER;
  *number = NAN;
  return marks_missing(cell) ? KS_CELL_MISSING : KS_CELL_TEXT;
}
