/* A fuzz target for each parser. libFuzzer and the test suite both run them. */
#pragma once

#include <glib.h>

typedef struct {
  const char *name; /* Also its folder under seeds/ and findings/. */
  gboolean (*parse)(GBytes *input, const char *format, GError **error);
  const char *format; /* The reader's name, for a data file. */
} KsFuzzTarget;

/* All of them, ended by one with no name. */
const KsFuzzTarget *ks_fuzz_targets(void);

/* Returns whether the input was accepted. Aborts unless it gave either a sound result or an error
 * with a message. */
gboolean ks_fuzz_run(const KsFuzzTarget *target, GBytes *input, GError **error);

/* Loads and prepares a data file. A first line such as "--header=no --label=2" gives options. If
 * the rest starts with "==> ", it is zipped first, and each line "==> NAME" starts a member: a
 * mutation of a real zip would seldom get past its checksums. */
gboolean ks_fuzz_data(GBytes *input, const char *format, GError **error);
