#include "tests/app/cli.h"
#include "tests/sanitize/slow-unwinder.h"

#include <string.h>
#include <sys/wait.h>

void ks_output_clear(KsOutput *output) {
  g_free(output->out);
  g_free(output->err);
}

void ks_cli_test_init(int *argc, char ***argv) {
  g_test_init(argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_autofree char *relative =
      g_test_build_filename(G_TEST_BUILT, "..", "app", "kernelscope-cli", NULL);
  g_autofree char *program = g_canonicalize_filename(relative, NULL);
  g_setenv("CLI", program, TRUE);
  g_setenv("LC_ALL", "C", TRUE);
}

/* Each test has its own home, which GLib removes afterwards. */
static const char *get_scratch(void) {
  g_assert_cmpint(g_mkdir_with_parents(g_get_home_dir(), 0700), ==, 0);
  return g_get_home_dir();
}

KsOutput ks_shell(const char *command, int status) {
  const char *argv[] = {"/bin/sh", "-c", command, NULL};
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "HOME", get_scratch(), TRUE);
  environment = g_environ_setenv(environment, "XDG_CACHE_HOME", g_get_user_cache_dir(), TRUE);
  environment = g_environ_setenv(environment, "KERNELSCOPE_DATA", get_scratch(), TRUE);
  KsOutput output;
  int ending;
  g_autoptr(GError) error = NULL;
  g_spawn_sync(get_scratch(), (char **)argv, environment, G_SPAWN_DEFAULT, NULL, NULL, &output.out,
               &output.err, &ending, &error);
  g_assert_no_error(error);
  if (!WIFEXITED(ending) || WEXITSTATUS(ending) != status)
    g_error("%s: wait status %#x, not exit status %d: %s", command, ending, status, output.err);
  return output;
}

KsOutput ks_cli(const char *arguments, int status) {
  g_autofree char *command = g_strconcat("\"$CLI\" ", arguments, NULL);
  return ks_shell(command, status);
}

JsonObject *ks_cli_json(const char *arguments, int status) {
  g_auto(KsOutput) output = ks_cli(arguments, status);
  g_autoptr(GError) error = NULL;
  g_autoptr(JsonNode) root = json_from_string(output.out, &error);
  g_assert_no_error(error);
  return json_node_dup_object(root);
}

void ks_cli_refuses(const char *arguments, int status, const char *message) {
  g_auto(KsOutput) output = ks_cli(arguments, status);
  g_assert_cmpstr(output.out, ==, "");
  ks_assert_contains(output.err, message);
}

void ks_assert_contains(const char *text, const char *part) {
  if (!strstr(text, part))
    g_error("No \"%s\" in: %s", part, text);
}

void ks_scratch_write(const char *name, const char *contents) {
  g_autofree char *path = g_build_filename(get_scratch(), name, NULL);
  g_assert_true(g_file_set_contents(path, contents, -1, NULL));
}

char *ks_scratch_read(const char *name, gsize *length) {
  g_autofree char *path = g_build_filename(get_scratch(), name, NULL);
  char *contents = NULL;
  g_assert_true(g_file_get_contents(path, &contents, length, NULL));
  return contents;
}
