/* The files of app/data, as the desktop's own tools see them. */
#include "tests/app/cli.h"

#include <string.h>

#define FILES "\"$G_TEST_SRCDIR\"/../app/data/app.kernelscope.Kernelscope"
#define BUILT "\"$G_TEST_BUILDDIR\"/../app/"

static void assert_prints(const char *command, int status, const char *expected) {
  g_auto(KsOutput) output = ks_shell(command, status);
  g_assert_cmpstr(output.out, ==, expected);
  g_assert_cmpstr(output.err, ==, "");
}

static void test_desktop_file(void) {
  assert_prints("desktop-file-validate " FILES ".desktop", 0, "");
}

/* A hint fails too. */
/* AppStream 1.0 asks for a home page, which there is not, and for a tag that 0.16 refuses. */
static void test_appstream(void) {
  assert_prints("appstreamcli validate --no-net " FILES ".metainfo.xml >report; "
                "grep -q Validation report && "
                "sed -n '/url-homepage-missing\\|developer-info-missing/d; /^[EWI]: /p' report",
                0, "");
  assert_prints("xmllint --xpath 'string(//release[1]/@version)' " FILES ".metainfo.xml", 0,
                KS_VERSION "\n");
}

static void test_mime_types(void) {
  static const char *const types[][2] = {
      {"my view.kscope", "application/x-kernelscope-workspace"},
      {"CLASS.KSLESSON", "application/x-kernelscope-lesson"},
  };
  assert_prints("export XDG_DATA_HOME=\"$PWD/share\" && "
                "mkdir -p share/mime/packages share/applications && "
                "cp " FILES ".xml share/mime/packages && update-mime-database share/mime && "
                "cp " FILES ".desktop share/applications && "
                "update-desktop-database share/applications",
                0, "");
  g_autofree char *handlers = ks_scratch_read("share/applications/mimeinfo.cache", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
    ks_scratch_write(types[i][0], "{\"version\": 1}\n");
    g_autofree char *command = g_strdup_printf(
        "XDG_DATA_HOME=\"$PWD/share\" gio info -a standard::content-type '%s'", types[i][0]);
    g_auto(KsOutput) output = ks_shell(command, 0);
    ks_assert_contains(output.out, types[i][1]);
    g_autofree char *handler = g_strconcat(types[i][1], "=app.kernelscope.Kernelscope.", NULL);
    ks_assert_contains(handlers, handler);
  }
}

/* The page as a reader sees it. groff must have no warning. */
static char *render_page(const char *program) {
  g_autofree char *command =
      g_strdup_printf("groff -man -ww -Tutf8 -P-cbou -rLL=200n " BUILT "data/%s.1", program);
  g_auto(KsOutput) output = ks_shell(command, 0);
  g_assert_cmpstr(output.err, ==, "");
  g_assert_null(strchr(output.out, '@'));
  ks_assert_contains(output.out, "Kernelscope " KS_VERSION);
  return g_steal_pointer(&output.out);
}

static void assert_has_flags(const char *page, const char *help_command) {
  g_auto(KsOutput) help = ks_shell(help_command, 0);
  g_auto(GStrv) pieces = g_regex_split_simple("(--[a-z-]+)", help.out, 0, 0);
  g_assert_cmpuint(g_strv_length(pieces), >, 2);
  for (guint i = 1; i < g_strv_length(pieces); i += 2) {
    g_autofree char *entry = g_strdup_printf("^ +(-., )?%s([= ]|$)", pieces[i]);
    if (!g_regex_match_simple(entry, page, G_REGEX_MULTILINE, 0))
      g_error("The man page has no entry for %s, from: %s", pieces[i], help_command);
  }
}

static void test_window_page(void) {
  g_autofree char *page = render_page("kernelscope");
  assert_has_flags(page, BUILT "kernelscope --help-all");
}

static void test_cli_page(void) {
  g_autofree char *page = render_page("kernelscope-cli");
  assert_has_flags(page, "\"$CLI\" --help");
  g_auto(KsOutput) refusal = ks_cli("", 2);
  g_auto(GStrv) halves = g_strsplit(refusal.err, "choose from ", 2);
  g_assert_nonnull(halves[1]);
  g_auto(GStrv) commands = g_strsplit(g_strdelimit(halves[1], "\n", '\0'), ", ", -1);
  g_assert_cmpuint(g_strv_length(commands), >=, 7);
  for (char **name = commands; *name; name++) {
    g_autofree char *heading = g_strdup_printf("\n   %s\n", *name);
    ks_assert_contains(page, heading);
    g_autofree char *command = g_strdup_printf("\"$CLI\" %s --help", *name);
    assert_has_flags(page, command);
  }
}

static void test_version_needs_no_display(void) {
  assert_prints("unset DISPLAY WAYLAND_DISPLAY; " BUILT "kernelscope --version; \"$CLI\" --version",
                0, "kernelscope " KS_VERSION "\nkernelscope-cli " KS_VERSION "\n");
}

int main(int argc, char **argv) {
  ks_cli_test_init(&argc, &argv);
  g_test_add_func("/installed-files/desktop-file", test_desktop_file);
  g_test_add_func("/installed-files/appstream", test_appstream);
  g_test_add_func("/installed-files/mime-types", test_mime_types);
  g_test_add_func("/installed-files/window-page", test_window_page);
  g_test_add_func("/installed-files/cli-page", test_cli_page);
  g_test_add_func("/installed-files/version", test_version_needs_no_display);
  return g_test_run();
}
