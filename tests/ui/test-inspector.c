/* The inspector, and the summaries behind it. */
#include "tests/ui/window.h"
#include "ui/tools/inspector.h"

#include <math.h>

static KsWindow *open_table(const char *text, const char *flags) {
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), "table.csv", NULL);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  g_autofree char *line = g_strconcat(path, " --holdout 0 --method pca ", flags, NULL);
  return ks_test_open_window(line);
}

static KsHighlights *get_highlights(KsWindow *window) {
  return ks_session_get_highlights(ks_window_get_session(window));
}

static void select_points(KsWindow *window, gsize first, gsize count) {
  gsize points = ks_problem_count_points(ks_panel_get_problem(ks_test_get_panel(window, 0)));
  guint8 *flags = g_new0(guint8, points);
  memset(flags + first, 1, count);
  g_autoptr(KsSelection) selection = ks_selection_new_take(flags, points);
  ks_highlights_set_selection(get_highlights(window), selection);
}

static const char *read_cell(KsWindow *window, const char *grid, int column, int line) {
  KS_TEST_WAIT(ks_test_find(window, grid));
  GtkWidget *cell = gtk_grid_get_child_at(ks_test_find(window, grid), column, line);
  return gtk_label_get_text(GTK_LABEL(cell));
}

static void test_features(void) {
  KsWindow *window =
      open_table("flat,weak,strong,class\n5,1,10,<b>&\n5,4,10,<b>&\n5,1,30,b\n5,2,30,b\n", "");
  select_points(window, 0, 2);
  g_assert_cmpstr(read_cell(window, "class-mix", 0, 0), ==, "<b>&");
  g_assert_cmpstr(read_cell(window, "class-mix", 2, 0), ==, "2");
  g_assert_cmpstr(read_cell(window, "contrasts", 0, 1), ==, "↓ strong");
  g_assert_cmpstr(read_cell(window, "contrasts", 1, 1), ==, "10");
  g_assert_cmpstr(read_cell(window, "contrasts", 2, 1), ==, "30");

  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsSummary) summary =
      ks_summarise(context, ks_session_get_prepared(ks_window_get_session(window)),
                   (const guint8[]){1, 1, 0, 0});
  g_assert_cmpuint(summary->contrast_count, ==, 2);
  g_assert_cmpfloat_with_epsilon(summary->contrasts[0].effect, -20.0 / 10, 1e-6);
  g_assert_cmpfloat_with_epsilon(summary->contrasts[1].effect, (2.5 - 1.5) / sqrt(1.5), 1e-6);
  ks_test_close_window(window);
}

static void test_close_means(void) {
  KsWindow *window = open_table("year,b\n2008,1\n2008.2,2\n2008.4,2\n2008.4,1\n", "--label none");
  select_points(window, 0, 2);
  g_assert_cmpstr(read_cell(window, "contrasts", 1, 1), ==, "2008.1");
  g_assert_cmpstr(read_cell(window, "contrasts", 2, 1), ==, "2008.4");
  ks_test_close_window(window);
}

static void test_words(void) {
  KsWindow *window =
      open_table("text,n\ncold soup,1\ncold chips,2\nhot chips,3\nhot soup,4\nbread,5\n",
                 "--text-column text --label none");
  select_points(window, 0, 2);
  g_assert_cmpstr(read_cell(window, "contrasts", 0, 1), ==, "cold");
  g_assert_cmpstr(read_cell(window, "contrasts", 1, 1), ==, "100%");
  g_assert_cmpstr(read_cell(window, "contrasts", 2, 1), ==, "0%");
  ks_test_close_window(window);
}

static void test_neighbours(void) {
  g_autoptr(GString) text = g_string_new("a,b\n");
  for (int i = 0; i < 30; i++)
    g_string_append_printf(text, "%d.5,0.%d\n", i * i, i % 3);
  KsWindow *window = open_table(text->str, "--scale none --label none");
  KsHighlights *highlights = get_highlights(window);
  select_points(window, 20, 1);
  KS_TEST_WAIT(ks_highlights_get_marks(highlights));
  /* The ten squares nearest 400 run from 196, at 204, to 576; 625 is at 225. */
  for (gsize point = 0; point < 30; point++)
    g_assert_cmpint(ks_selection_has(ks_highlights_get_marks(highlights), point), ==,
                    point >= 14 && point <= 24 && point != 20);
  g_signal_emit_by_name(ks_test_find(window, "neighbour"), "clicked");
  g_assert_true(ks_selection_has(ks_highlights_get_selection(highlights), 19));

  KS_TEST_WAIT(ks_highlights_get_marks(highlights));
  ks_dock_close(ks_window_get_dock(window, KS_DOCK_BESIDE));
  KS_TEST_WAIT(!ks_highlights_get_marks(highlights));
  select_points(window, 3, 4);
  g_assert_null(ks_test_find(window, "inspector"));
  ks_test_close_window(window);
}

static void test_mean_image(void) {
  KsWindow *window = ks_test_open_window("digits --holdout 0 --method pca");
  select_points(window, 0, 2);
  KS_TEST_WAIT(ks_test_find(window, "mean-images"));
  const KsPrepared *prepared = ks_session_get_prepared(ks_window_get_session(window));
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsSummary) summary =
      ks_summarise(context, prepared, ks_highlights_get_selection(get_highlights(window))->flags);
  guint8 first[64], second[64];
  ks_dataset_read_image(prepared->split->dataset, 0, first);
  ks_dataset_read_image(prepared->split->dataset, 1, second);
  for (int k = 0; k < 64; k++)
    g_assert_cmpfloat_with_epsilon(summary->images[1][k], (first[k] + second[k]) / 2.0, 0.51);
  ks_session_open(ks_window_get_session(window), &(KsDataOptions){.source = (char *)"iris"});
  ks_test_settle(window);
  g_assert_nonnull(ks_test_find(window, "hint"));
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/inspector/features", test_features);
  g_test_add_func("/inspector/close-means", test_close_means);
  g_test_add_func("/inspector/words", test_words);
  g_test_add_func("/inspector/neighbours", test_neighbours);
  g_test_add_func("/inspector/mean-image", test_mean_image);
  return ks_test_window_run();
}
