/* Numbers for people to read. On screen they follow the locale, as printf() does; files have
 * decimal points and commas between thousands, like the C locale here. */
#pragma once

#include <glib.h>
#include <locale.h>

/* As in "12,345". */
char *ks_count_format(gsize count);

/* Takes a number written with a decimal point, and returns it with the locale's. */
char *ks_number_localise(char *plain);

/* Text that was worded in the locale, with its numbers as a file has them. */
char *ks_text_with_plain_numbers(const char *text);

/* While this lasts, the thread writes numbers as a file has them:
 *
 *   g_auto(KsPlainNumbers) plain = ks_plain_numbers_begin(); */
typedef struct {
  locale_t before, own;
} KsPlainNumbers;

KsPlainNumbers ks_plain_numbers_begin(void);
void ks_plain_numbers_end(KsPlainNumbers *plain);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsPlainNumbers, ks_plain_numbers_end)
