/* Numbers and names as text, the same in every locale. */
#pragma once

#include <glib.h>

/* Reads all of `text` as a decimal number, which may be infinite or NaN. */
gboolean ks_number_parse(const char *text, double *number);

/* Short text that parses back to `number`. */
char *ks_number_format(double number);

/* The number with the fewest digits that, less `offset`, rounds to `stored`: as a rule, the one
 * that was typed. */
double ks_number_restore(float stored, double offset);

gboolean ks_text_equal_any_case(const char *a, const char *b);

/* A name of no known encoding as UTF-8. If it is not that, its bytes are spelled as in "K\344se",
 * so that two names never become one. */
char *ks_text_escape_bytes(const char *text);

/* The same for names that differ only in spaces, in how accents are composed, or in letter case.
 * Names of one or two letters keep their case, as in the genotypes Aa and AA. */
char *ks_text_fold(const char *text);

/* Orders numbers by value and before words, and "site 2" before "site 10". */
int ks_text_compare_naturally(const char *a, const char *b);

/* The first few names, quoted, for a message. */
char *ks_text_list(const GPtrArray *names);
char *ks_text_list_first(const GPtrArray *names, guint most);

/* Numbers distinct strings from 0, in the order they are first seen. */
typedef struct {
  GPtrArray *names;
  GHashTable *codes;
} KsLevels;

/* The number of `text`. A zeroed KsLevels is empty. */
gint32 ks_levels_add(KsLevels *levels, const char *text);

/* Empties it, and returns its names. */
GPtrArray *ks_levels_steal(KsLevels *levels);

void ks_levels_clear(KsLevels *levels);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsLevels, ks_levels_clear)
