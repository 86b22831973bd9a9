/* Runs the real kernelscope-cli, in the C locale and in a scratch folder. */
#pragma once

#include <json-glib/json-glib.h>

typedef struct {
  char *out, *err;
} KsOutput;

void ks_output_clear(KsOutput *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KsOutput, ks_output_clear)

/* Stands in for g_test_init(). */
void ks_cli_test_init(int *argc, char ***argv);

/* Runs a shell command, in which $CLI is the program. It must exit with `status`. */
KsOutput ks_shell(const char *command, int status);

/* Runs the program with these arguments, split as by a shell. It must exit with `status`. */
KsOutput ks_cli(const char *arguments, int status);

/* The same, for a run that prints a JSON object. */
JsonObject *ks_cli_json(const char *arguments, int status);

/* Asserts that a run fails with `status`, prints no result, and says `message`. */
void ks_cli_refuses(const char *arguments, int status, const char *message);

void ks_assert_contains(const char *text, const char *part);

/* Writes and reads files in the scratch folder. `length` may be NULL. */
void ks_scratch_write(const char *name, const char *contents);
char *ks_scratch_read(const char *name, gsize *length);
