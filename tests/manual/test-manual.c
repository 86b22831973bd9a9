/* Runs the commands on each page of the manual, and follows its links. */
#include "tests/ui/window.h"

#include <glib/gstdio.h>

static char *sources, *built;

static char *read_file(const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autoptr(GError) error = NULL;
  char *text = NULL;
  g_file_get_contents(path, &text, NULL, &error);
  g_assert_no_error(error);
  return text;
}

static void run(const char *interpreter, const char *script) {
  const char *argv[] = {interpreter, "-c", script, NULL};
  g_autofree char *out = NULL, *err = NULL;
  int ending;
  g_assert_true(g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &out, &err,
                             &ending, NULL));
  if (!g_spawn_check_wait_status(ending, NULL))
    g_error("%s: %s", script, err);
}

static void open_window(const char *arguments) {
  KsWindow *window = ks_test_start_window(arguments);
  KS_TEST_WAIT(ks_session_get_prepared(ks_window_get_session(window)));
  ks_test_settle(window);
  guint count = ks_session_count_panels(ks_window_get_session(window));
  g_assert_cmpuint(count, >, 0);
  for (guint i = 0; i < count; i++) {
    g_assert_no_error(ks_panel_get_status(ks_test_get_panel(window, i))->error);
    g_assert_nonnull(ks_panel_get_scored(ks_test_get_panel(window, i)));
  }
  ks_test_close_window(window);
}

static void run_commands(const char *block) {
  g_auto(GStrv) lines = g_strsplit(block, "\n", -1);
  for (char **line = lines; *line; line++) {
    g_test_message("%s", *line);
    g_autofree char *script = g_strconcat("set -o pipefail; ", *line, NULL);
    if (g_str_has_prefix(*line, "kernelscope "))
      open_window(strchr(*line, ' '));
    else
      run("/bin/bash", script);
  }
}

static void test_commands(gconstpointer page) {
  g_autofree char *text = read_file(sources, page);
  g_autofree char *folder = g_build_filename(g_get_user_data_dir(), page, NULL);
  g_assert_cmpint(g_mkdir(folder, 0700), ==, 0);
  g_assert_cmpint(g_chdir(folder), ==, 0);
  run("/bin/bash", "\"$G_TEST_SRCDIR/manual/make-inputs.sh\"");
  /* Gives the prose, and then each block's language, file name, contents and the prose after it. */
  g_auto(GStrv) parts =
      g_regex_split_simple("^```(\\w*) ?(\\S*)\n(.*?)\n```$", text,
                           G_REGEX_MULTILINE | G_REGEX_DOTALL, G_REGEX_MATCH_DEFAULT);
  for (guint i = 1; i + 2 < g_strv_length(parts); i += 4) {
    const char *language = parts[i], *name = parts[i + 1], *block = parts[i + 2];
    if (*name)
      g_assert_true(g_file_set_contents(name, block, -1, NULL));
    else if (g_str_equal(language, "sh"))
      run_commands(block);
    else if (g_str_equal(language, "python"))
      run("/usr/bin/python3", block);
  }
}

static void test_links(gconstpointer page) {
  g_autofree char *name = g_strdup_printf("%.*s.html", (int)strcspn(page, "."), (const char *)page);
  g_autofree char *text = read_file(built, name);
  g_auto(GStrv) parts = g_regex_split_simple("(?:href|src)=\"([^\":#]*)#?([^\":]*)\"", text,
                                             G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);
  g_assert_cmpuint(g_strv_length(parts), >, 1);
  for (guint i = 1; i + 1 < g_strv_length(parts); i += 3) {
    g_autofree char *target = read_file(built, *parts[i] ? parts[i] : name);
    g_autofree char *anchor = g_strdup_printf("id=\"%s\"", parts[i + 1]);
    if (*parts[i + 1] && !strstr(target, anchor))
      g_error("%s links to %s#%s, which is not there", name, parts[i], parts[i + 1]);
  }
}

static void add_test(const char *group, const char *page, GTestDataFunc test) {
  g_autofree char *path = g_strdup_printf("/manual/%s/%s", group, page);
  g_test_add_data_func_full(path, g_strdup(page), test, g_free);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  sources = g_test_build_filename(G_TEST_DIST, "..", "docs", NULL);
  built = g_test_build_filename(G_TEST_BUILT, "..", "docs", NULL);
  g_autofree char *path =
      g_strconcat(g_test_get_dir(G_TEST_BUILT), "/../app:", g_getenv("PATH"), NULL);
  g_setenv("PATH", path, TRUE);
  g_autoptr(GDir) folder = g_dir_open(sources, 0, NULL);
  for (const char *page; (page = g_dir_read_name(folder));) {
    if (!g_str_has_suffix(page, ".md"))
      continue;
    add_test("links", page, test_links);
    /* packaging/check-install.sh runs those that install. */
    if (!g_str_equal(page, "installing.md"))
      add_test("commands", page, test_commands);
  }
  return ks_test_window_run();
}
