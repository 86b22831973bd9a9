#include "datasets/readers/workbooks/values.h"

#include <math.h>
#include <string.h>

#define SECONDS_A_DAY 86400
#define LAST_SERIAL_DAY 2957003 /* The end of 9999, counting from 1904. */
/* Excel counts a 29 February 1900 that never was. */
#define FALSE_LEAP_DAY 60

KsShownAs ks_xlsx_classify_code(const char *code) {
  gboolean has_month_or_minute = FALSE, has_time = FALSE;
  for (const char *at = code; at && *at; at = at && *at ? at + 1 : NULL) {
    char letter = g_ascii_tolower(*at);
    if (letter == '"') {
      at = strchr(at + 1, '"');
    } else if (letter == '[') {
      /* [h] is elapsed time; the rest are colours, conditions and locales. */
      has_time |= at[1 + strspn(at + 1, "hHmMsS")] == ']';
      at = strchr(at, ']');
    } else if (strchr("\\_*", letter)) {
      at++;
    } else if (letter == 'y' || letter == 'd') {
      return KS_SHOWN_AS_DATE;
    } else {
      has_month_or_minute |= letter == 'm';
      has_time |= letter == 'h' || letter == 's';
    }
  }
  return has_time ? KS_SHOWN_AS_TIME : has_month_or_minute ? KS_SHOWN_AS_DATE : KS_SHOWN_AS_NUMBER;
}

KsShownAs ks_xlsx_classify_built_in(guint64 id) {
  if ((id >= 18 && id <= 21) || id == 32 || id == 33 || (id >= 45 && id <= 47))
    return KS_SHOWN_AS_TIME;
  if ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58))
    return KS_SHOWN_AS_DATE;
  return KS_SHOWN_AS_NUMBER;
}

static void append_time(GString *out, gint64 seconds) {
  g_string_append_printf(out, "%02d:%02d:%02d", (int)(seconds / 3600), (int)(seconds / 60 % 60),
                         (int)(seconds % 60));
}

static void append_date(GString *out, gint64 seconds, gboolean counts_from_1904) {
  guint days = (guint)(seconds / SECONDS_A_DAY);
  GDate date;
  g_date_clear(&date, 1);
  if (counts_from_1904)
    g_date_set_dmy(&date, 1, G_DATE_JANUARY, 1904);
  else
    g_date_set_dmy(&date, days < FALSE_LEAP_DAY ? 31 : 30, G_DATE_DECEMBER, 1899);
  g_date_add_days(&date, days);
  g_string_append_printf(out, "%04d-%02d-%02d", g_date_get_year(&date), g_date_get_month(&date),
                         g_date_get_day(&date));
  if (seconds % SECONDS_A_DAY != 0) {
    g_string_append_c(out, 'T');
    append_time(out, seconds % SECONDS_A_DAY);
  }
}

/* Excel writes 5.1 as 5.0999999999999996, which would show in a name or a class. */
static void append_as_typed(GString *out, const char *value) {
  char shorter[G_ASCII_DTOSTR_BUF_SIZE];
  if (strlen(value) > 17 && (strstr(value, "999999") || strstr(value, "000000"))) {
    double number = g_ascii_strtod(value, NULL);
    g_ascii_formatd(shorter, sizeof shorter, "%.15g", number);
    if (isnormal(number) && g_ascii_strtod(shorter, NULL) == number)
      value = shorter;
  }
  g_string_append(out, value);
}

gboolean ks_xlsx_append_number(GString *out, const char *value, KsShownAs shown_as,
                               gboolean counts_from_1904) {
  char *end = NULL;
  double days = shown_as == KS_SHOWN_AS_NUMBER || !*value ? NAN : g_ascii_strtod(value, &end);
  if (!(days >= 0 && days <= LAST_SERIAL_DAY) || *end) {
    append_as_typed(out, value);
    return TRUE;
  }
  gint64 seconds = llround(days * SECONDS_A_DAY);
  if (shown_as == KS_SHOWN_AS_TIME)
    append_time(out, seconds);
  else
    append_date(out, seconds, counts_from_1904);
  return FALSE;
}

void ks_xlsx_append_text(GString *out, const char *text) {
  for (const char *escape; (escape = strstr(text, "_x"));) {
    gboolean is_escape = strspn(escape + 2, "0123456789abcdefABCDEF") == 4 && escape[6] == '_';
    gunichar letter = is_escape ? (gunichar)g_ascii_strtoull(escape + 2, NULL, 16) : 0;
    g_string_append_len(out, text, escape - text);
    is_escape = letter != 0 && g_unichar_validate(letter);
    g_string_append_unichar(out, is_escape ? letter : '_');
    text = escape + (is_escape ? strlen("_x0000_") : 1);
  }
  g_string_append(out, text);
}
