/* Under a German locale, numbers on screen follow it and files do not. */
#include "tests/ui/window.h"
#include "ui/study/captured-figure.h"
#include "ui/study/experiments/findings.h"

#include <locale.h>

/* Every visible label and entry, a line each. */
static char *read_screen(GtkWidget *window) {
  GString *text = g_string_new(NULL);
  GQueue waiting = G_QUEUE_INIT;
  for (GtkWidget *widget = window; widget; widget = g_queue_pop_head(&waiting)) {
    if (GTK_IS_LABEL(widget) || GTK_IS_TEXT(widget))
      g_string_append_printf(text, "%s\n",
                             GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget))
                                                  : gtk_editable_get_text(GTK_EDITABLE(widget)));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
      if (gtk_widget_get_mapped(child))
        g_queue_push_tail(&waiting, child);
  }
  return g_string_free(text, FALSE);
}

static char *read_svg_words(const char *path) {
  g_autofree char *svg = NULL;
  g_assert_true(g_file_get_contents(path, &svg, NULL, NULL));
  g_autoptr(GRegex) tags = g_regex_new("<[^>]*>", 0, 0, NULL);
  return g_regex_replace_literal(tags, svg, -1, 0, " ", 0, NULL);
}

static void test_window(void) {
  KsWindow *window = ks_test_open_window("digits --method pca --method kspca:bandwidth=0.5");
  g_autofree char *screen = read_screen(GTK_WIDGET(window));
  g_assert_nonnull(strstr(screen, "1.797 × 64"));
  g_assert_nonnull(strstr(screen, "41,9%"));
  g_assert_nonnull(strstr(screen, "\n0,5\n"));
  GtkWidget *slider = ks_test_find(ks_test_get_panel_view(window, 1), "bandwidth");
  ks_test_type(ks_test_find(slider, "GtkEntry"), "0,25");
  ks_test_settle(window);
  g_assert_cmpfloat(ks_spec_get(ks_panel_get_spec(ks_test_get_panel(window, 1)), "bandwidth"), ==,
                    0.25);

  g_autoptr(KsCapturedFigure) picture =
      ks_captured_figure_new(ks_window_get_session(window), FALSE, 0);
  g_autofree char *path = g_build_filename(g_getenv("LOCPATH"), "figure.svg", NULL);
  g_assert_true(ks_figure_write(&picture->figure, path, NULL));
  g_autofree char *words = read_svg_words(path);
  g_assert_true(strstr(words, "1,797 × 64") && strstr(words, "41.9%") &&
                strstr(words, "bandwidth 0.25"));
  g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
  ks_test_close_window(window);
}

static void test_findings(void) {
  g_autoptr(KsFindings) findings = ks_findings_new();
  KsAxis across = {.title = "x"}, up = {.title = "y"};
  KsChart *chart = ks_findings_add_chart(findings, "Bandwidth 0,5", across, up);
  ks_chart_add(chart, KS_SERIES_LINE, "97,5%", 0, NULL, (const double[]){0.1, 0.3}, 2);
  findings->reading = g_strdup("Of 1.234 rows, 5, or 0,41%.");
  g_autofree char *path = g_build_filename(g_getenv("LOCPATH"), "findings.svg", NULL);
  g_assert_true(ks_findings_write(findings, path, NULL));
  g_autofree char *words = read_svg_words(path);
  static const char *const wanted[] = {"Bandwidth 0.5", "97.5%", " 0.2 ",
                                       "Of 1,234 rows, 5, or 0.41%."};
  for (gsize i = 0; i < G_N_ELEMENTS(wanted); i++)
    g_assert_nonnull(strstr(words, wanted[i]));
}

int main(int argc, char **argv) {
  g_autofree char *locales = g_dir_make_tmp("kernelscope-locale-XXXXXX", NULL);
  g_autofree char *folder = g_build_filename(locales, "comma", NULL);
  const char *command[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder, NULL};
  g_assert_true(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                             NULL, NULL, NULL));
  g_setenv("LOCPATH", locales, TRUE);
  ks_test_window_init(&argc, &argv);
  g_assert_nonnull(setlocale(LC_NUMERIC, "comma"));
  g_test_add_func("/locale/window", test_window);
  g_test_add_func("/locale/findings", test_findings);
  int status = ks_test_window_run();
  const char *remove[] = {"rm", "-r", locales, NULL};
  g_assert_true(g_spawn_sync(NULL, (char **)remove, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                             NULL, NULL, NULL));
  return status;
}
