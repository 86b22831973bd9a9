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

/* Zips an input that starts with "==> ", in which each line "==> NAME" starts a member. A mutation
 * of a real zip would seldom get past its checksums. Any other input comes back as it is. */
GBytes *ks_fuzz_zip_members(GBytes *input);

/* Loads and prepares a data file. A first line such as "--header=no --label=2" gives options. */
gboolean ks_fuzz_data(GBytes *input, const char *format, GError **error);

/* Reads a model, and places rows by it. */
gboolean ks_fuzz_model(GBytes *input, const char *format, GError **error);
