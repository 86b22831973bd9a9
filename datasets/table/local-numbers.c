#include "datasets/table/local-numbers.h"

#include <langinfo.h>
#include <string.h>

static char *get_mark(nl_item item) {
  return g_locale_to_utf8(nl_langinfo(item), -1, NULL, NULL, NULL);
}

/* A locale without one gets the mark that cannot be taken for its decimal point. */
static char *get_thousands_mark(void) {
  g_autofree char *mark = *nl_langinfo(THOUSEP) ? get_mark(THOUSEP) : NULL;
  return mark ? g_steal_pointer(&mark) : g_strdup(*nl_langinfo(RADIXCHAR) == '.' ? "," : "\u202f");
}

char *ks_count_format(gsize count) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%zu", count);
  g_autofree char *mark = text->len > 3 ? get_thousands_mark() : NULL;
  for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
    g_string_insert(text, at, mark);
  return g_string_free(text, FALSE);
}

char *ks_number_localise(char *plain) {
  g_autofree char *point = *nl_langinfo(RADIXCHAR) == '.' ? NULL : get_mark(RADIXCHAR);
  if (!point || !plain)
    return plain;
  GString *text = g_string_new(plain);
  g_free(plain);
  g_string_replace(text, ".", point, 1);
  return g_string_free(text, FALSE);
}

char *ks_text_with_plain_numbers(const char *text) {
  g_autofree char *point = get_mark(RADIXCHAR), *thousands = get_thousands_mark();
  const char *marks[] = {point ? point : ".", thousands};
  GString *plain = g_string_new(NULL);
  for (const char *at = text; *at; at++) {
    g_string_append_c(plain, *at);
    for (gsize k = 0; g_ascii_isdigit(*at) && k < G_N_ELEMENTS(marks); k++)
      if (g_str_has_prefix(at + 1, marks[k]) && g_ascii_isdigit(at[1 + strlen(marks[k])])) {
        g_string_append_c(plain, ".,"[k]);
        at += strlen(marks[k]);
      }
  }
  return g_string_free(plain, FALSE);
}

KsPlainNumbers ks_plain_numbers_begin(void) {
  locale_t own = newlocale(LC_NUMERIC_MASK, "C", duplocale(uselocale((locale_t)0)));
  return (KsPlainNumbers){uselocale(own), own};
}

void ks_plain_numbers_end(KsPlainNumbers *plain) {
  uselocale(plain->before);
  if (plain->own)
    freelocale(plain->own);
}
