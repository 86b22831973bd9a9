/* Archives, workspaces and lessons come from other people. Opening one only reads. */
#include "datasets/loading/coordinates.h"
#include "datasets/loading/load.h"
#include "datasets/options/option-list.h"
#include "tests/app/cli.h"
#include "tests/app/packing.h"
#include "ui/study/lessons/lesson.h"

#include <gio/gio.h>
#include <string.h>

/* Every place that the run is given, or that a member names, lies in the scratch folder. */
#define LIST "find . -printf '%p %y %s %n\\n' | sort && cat kept.txt"
#define RUN "cd a/b/c && TMPDIR=$HOME/tmp timeout 120 \"$CLI\" "

static void test_archive_members(void) {
  g_auto(KsOutput) made = ks_shell("mkdir -p a/b/c tmp && echo hidden secret > kept.txt", 0);
  g_autofree char *absolute = g_build_filename(g_get_home_dir(), "absolute.txt", NULL);
  g_autofree char *kept = g_build_filename(g_get_home_dir(), "kept.txt", NULL);
  const KsRun *words = KS_RUNS(KS_ONCE("plain words")), *others = KS_RUNS(KS_ONCE("other text"));
  const KsTestMember *members = KS_MEMBERS(
      {.path = "../up.txt", .runs = others}, {.path = "x/../../../../kept.txt", .runs = words},
      {.path = absolute, .runs = words}, {.path = "x\\..\\..\\back.txt", .runs = others},
      {.path = "door", .symlink = g_get_home_dir()}, {.path = "door/through.txt", .runs = words},
      {.path = "soft.txt", .symlink = kept});
  ks_scratch_write_archive("a/b/c/words.zip", members);
  ks_scratch_write_archive("a/b/c/words.tar", members);
  ks_scratch_write_archive(
      "a/b/c/table.tar",
      KS_MEMBERS({.path = "../../table.csv", .runs = KS_RUNS(KS_ONCE("a,b\n1,2\n3,5\n4,4\n"))},
                 {.path = "hard.csv", .hardlink = kept}));
  g_auto(KsOutput) before = ks_shell(LIST, 0);
  /* The absolute path passes through a hidden folder, so that member is no row. */
  static const struct {
    const char *command, *rows, *note;
  } runs[] = {{RUN "info words.zip", "Rows +4\n", "Skipped 2 links"},
              {RUN "info words.tar", "Rows +4\n", "Skipped 2 links"},
              {RUN "info table.tar", "Rows +3\n", "Skipped 1 link"}};
  for (gsize i = 0; i < G_N_ELEMENTS(runs); i++) {
    g_auto(KsOutput) output = ks_shell(runs[i].command, 0);
    g_assert_true(g_regex_match_simple(runs[i].rows, output.out, 0, 0));
    ks_assert_contains(output.err, runs[i].note);
  }
  g_auto(KsOutput) after = ks_shell(LIST, 0);
  g_assert_cmpstr(after.out, ==, before.out);
}

/* Views, in JSON, that give `value` in each place that takes a path; or any text, if `everywhere`.
 */
static GPtrArray *list_views(const char *value, gboolean everywhere) {
  GPtrArray *views = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(views, g_strdup_printf("\"data\": \"%s\"", value));
  g_ptr_array_add(
      views, g_strdup_printf("\"data\": \"iris\", \"panels\": [{\"coordinates\": \"%s\"}]", value));
  if (everywhere)
    g_ptr_array_add(views, g_strdup_printf("\"data\": \"iris\", \"panels\": [\"%s\"]", value));
  for (const KsOption *option = ks_option_list(); option->name; option++)
    if (everywhere || option->type == KS_OPTION_PATH)
      g_ptr_array_add(
          views, g_strdup_printf(
                     "\"data\": \"iris\", \"panels\": [\"pca\"], \"options\": {\"%s\": \"%s\"}",
                     option->name, value));
  return views;
}

/* Opens the lesson and its data, as the window would. Returns whether both could be read. */
static gboolean open_lesson(const char *view) {
  g_autofree char *text = g_strdup_printf("{\"version\": 1, \"title\": \"T\", \"steps\": "
                                          "[{\"title\": \"T\", \"text\": \"T\", \"view\": {%s}}]}",
                                          view);
  g_autofree char *path = g_build_filename(g_get_home_dir(), "a.kslesson", NULL);
  ks_scratch_write("a.kslesson", text);
  g_autoptr(KsLesson) lesson = ks_lesson_load(path, NULL);
  if (!lesson)
    return FALSE;
  const KsView *shown = lesson->steps[0].view;
  g_autoptr(KsDataset) dataset = ks_dataset_load(&shown->options, NULL, NULL);
  g_autoptr(KsPrepared) prepared =
      dataset ? ks_prepare(dataset, &shown->options, NULL, NULL) : NULL;
  if (!prepared || !shown->panels[0].file)
    return prepared != NULL;
  g_autoptr(KsEmbedding) coordinates =
      ks_coordinates_read(shown->panels[0].file, prepared, NULL, NULL);
  return coordinates != NULL;
}

/* Returns the exit status of `compare`, which must be one of its own. */
static int open_workspace(const char *view) {
  g_autofree char *text = g_strdup_printf("{\"version\": 1, \"view\": {%s}}", view);
  ks_scratch_write("a.kscope", text);
  g_auto(KsOutput) output = ks_shell("timeout 120 \"$CLI\" compare a.kscope >&2; echo $?", 0);
  g_assert_true(g_regex_match_simple("^[012]\n$", output.out, 0, 0));
  return output.out[0] - '0';
}

static void assert_refused_as_path(const char *value) {
  g_autoptr(GPtrArray) views = list_views(value, FALSE);
  for (guint i = 0; i < views->len; i++) {
    g_test_message("%s", (char *)views->pdata[i]);
    g_assert_cmpint(open_workspace(views->pdata[i]), ==, 1);
    g_assert_false(open_lesson(views->pdata[i]));
  }
}

/* Options such as `sheet` mean nothing for this data, so a view may open. */
static void open_everywhere(const char *value) {
  g_autoptr(GPtrArray) views = list_views(value, TRUE);
  for (guint i = 0; i < views->len; i++) {
    g_test_message("%s", (char *)views->pdata[i]);
    g_assert_cmpint(open_workspace(views->pdata[i]) == 0, ==, open_lesson(views->pdata[i]));
  }
}

static void test_addresses(void) {
  g_autoptr(GSocket) server = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
  g_autoptr(GSocketAddress) any = g_inet_socket_address_new_from_string("127.0.0.1", 0);
  g_assert_true(g_socket_bind(server, any, FALSE, NULL) && g_socket_listen(server, NULL));
  g_autoptr(GSocketAddress) address = g_socket_get_local_address(server, NULL);
  guint port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(address));
  static const char *const starts[] = {"http://", "HTTPS://", "ftp://", "sftp://", "dav://",
                                       "file://", "http:/",   "http:",  "//",      ""};
  for (gsize i = 0; i < G_N_ELEMENTS(starts); i++) {
    g_autofree char *value = g_strdup_printf("%s127.0.0.1:%u/a.csv", starts[i], port);
    assert_refused_as_path(value);
    if (i == 0)
      open_everywhere(value);
  }
  g_assert_cmpint(g_socket_condition_check(server, G_IO_IN), ==, 0);
  /* The server would have noticed. */
  g_autoptr(GSocket) client = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
  g_assert_true(g_socket_connect(client, address, NULL, NULL));
  g_assert_true(g_socket_condition_wait(server, G_IO_IN, NULL, NULL));
}

static void test_shell_text(void) {
  g_autofree char *mark = g_build_filename(g_get_home_dir(), "ran", NULL);
  static const char *const around[][2] = {
      {"$(", ")"}, {"`", "`"}, {"a'; ", "; '"}, {"| ", ""}, {"", " |"}};
  for (gsize i = 0; i < G_N_ELEMENTS(around); i++) {
    g_autofree char *value = g_strconcat(around[i][0], "touch ", mark, around[i][1], NULL);
    assert_refused_as_path(value);
    if (i == 0)
      open_everywhere(value);
  }
  g_assert_false(g_file_test(mark, G_FILE_TEST_EXISTS));
  /* A file may have such a name, and is then simply read. */
  g_auto(KsOutput) made =
      ks_shell("printf 'a,b\\n1,2\\n3,5\\n4,4\\n' | gzip > '$(touch ran).gz'", 0);
  const char *view = "\"data\": \"$(touch ran).gz\", \"panels\": [\"pca\"]";
  g_assert_cmpint(open_workspace(view), ==, 0);
  g_assert_true(open_lesson(view));
  g_assert_false(g_file_test(mark, G_FILE_TEST_EXISTS));
}

static void test_pipes_and_devices(void) {
  g_auto(KsOutput) made =
      ks_shell("mkdir folder && mkfifo pipe folder/a.csv pipe.kscope pipe.kslesson && ln -s pipe "
               "link && ln -s /dev/zero folder/b.csv",
               0);
  static const char *const names[] = {"pipe", "link", "folder", "/dev/zero"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    assert_refused_as_path(names[i]);
  ks_cli_refuses("compare pipe.kscope", 1, "is not a file");
  g_autofree char *lesson = g_build_filename(g_get_home_dir(), "pipe.kslesson", NULL);
  g_assert_null(ks_lesson_load(lesson, NULL));

  /* An IDX file looks beside itself for labels. */
  ks_scratch_write_runs("images-idx3", KS_RUNS(KS_ONCE("\0\0\x08\3\0\0\0\3\0\0\0\1\0\0\0\2"
                                                       "adbkce")));
  g_auto(KsOutput) beside = ks_shell("mkfifo labels-idx1", 0);
  g_assert_cmpint(open_workspace("\"data\": \"images-idx3\", \"panels\": [\"pca\"]"), ==, 0);
}

static void test_deep_lesson(void) {
  g_autofree char *view = g_strnfill(900000, '[');
  g_autoptr(GError) error = NULL;
  g_assert_null(ks_lesson_parse(view, strlen(view), "deep.kslesson", NULL, &error));
  ks_assert_contains(error->message, "deep.kslesson");
  ks_assert_contains(error->message, "nested more than 16");
}

int main(int argc, char **argv) {
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/confined/archive-members", test_archive_members);
  g_test_add_func("/confined/addresses", test_addresses);
  g_test_add_func("/confined/shell-text", test_shell_text);
  g_test_add_func("/confined/deep-lesson", test_deep_lesson);
  g_test_add_func("/confined/pipes-and-devices", test_pipes_and_devices);
  return g_test_run();
}
