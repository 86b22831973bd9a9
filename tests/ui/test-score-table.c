/* The table of scores, and the panels' warnings. */
#include "tests/ui/window.h"

static GtkColumnView *get_view(KsWindow *window) {
  return ks_test_find(ks_test_find(window, "KsScoreTable"), "GtkColumnView");
}

static GtkWidget *get_cell(KsWindow *window, const char *column, guint row) {
  return ks_test_find_nth(get_view(window), column, row);
}

static const char *read_cell(KsWindow *window, const char *column, guint row) {
  GtkWidget *cell = get_cell(window, column, row);
  return gtk_label_get_text(GTK_LABEL(GTK_IS_BOX(cell) ? gtk_widget_get_first_child(cell) : cell));
}

static void wait_for_scores(KsWindow *window) {
  ks_test_settle(window);
  for (guint row = 0; get_cell(window, "hsic", row); row++)
    KS_TEST_WAIT(!g_str_equal(read_cell(window, "hsic", row), "…") &&
                 !g_str_equal(read_cell(window, "training", row), "…"));
}

static void toggle_table(KsWindow *window) {
  g_assert_true(gtk_widget_activate_action(GTK_WIDGET(window), "win.scores", NULL));
}

static KsWindow *open_table(const char *command_line) {
  KsWindow *window = ks_test_open_window(command_line);
  toggle_table(window);
  wait_for_scores(window);
  return window;
}

/* PCA's figures are scikit-learn's. */
static void test_figures_sorting_and_choosing(void) {
  KsWindow *window = open_table("wine --holdout 0 --method pca --method lda:variant=paper");
  g_assert_cmpstr(read_cell(window, "training", 0), ==, "5.1%");
  g_assert_cmpstr(read_cell(window, "trust", 0), ==, "0.888");
  g_assert_cmpstr(read_cell(window, "held-out", 0), ==, "–");
  g_assert_cmpstr(read_cell(window, "training", 2), ==, "4.5%");
  g_assert_cmpstr(read_cell(window, "training", 3), ==, "60.1%");
  g_assert_true(gtk_widget_has_css_class(get_cell(window, "training", 1), "best"));
  g_assert_false(gtk_widget_has_css_class(get_cell(window, "training", 0), "best"));
  GtkWidget *note = ks_test_find(ks_test_get_panel_view(window, 1), "caution");
  g_assert_nonnull(strstr(gtk_widget_get_tooltip_text(note), "nothing is held out"));

  GtkColumnView *view = get_view(window);
  g_autoptr(GtkColumnViewColumn) column =
      g_list_model_get_item(gtk_column_view_get_columns(view), 1);
  gtk_column_view_sort_by_column(view, column, GTK_SORT_ASCENDING);
  g_assert_cmpstr(read_cell(window, "method", 0), ==, "LDA paper");
  g_assert_cmpstr(read_cell(window, "method", 2), ==, "Original space");
  KsSession *session = ks_window_get_session(window);
  gtk_selection_model_select_item(gtk_column_view_get_model(view), 0, TRUE);
  g_assert_true(ks_session_get_active(session) == ks_test_get_panel(window, 1));
  gtk_selection_model_select_item(gtk_column_view_get_model(view), 3, TRUE);
  g_assert_true(gtk_selection_model_is_selected(gtk_column_view_get_model(view), 0));
  ks_session_remove_panel(session, ks_test_get_panel(window, 1));
  g_assert_cmpstr(read_cell(window, "method", 0), ==, "PCA");
  ks_test_close_window(window);
}

static void test_kept_but_never_stale(void) {
  KsWindow *window = open_table("wine --method kpca");
  g_autofree char *before = g_strdup(read_cell(window, "shepard", 0));
  toggle_table(window);
  toggle_table(window);
  g_assert_cmpstr(read_cell(window, "shepard", 0), ==, before);
  KsPanel *panel = ks_test_get_panel(window, 0);
  KsSpec spec = *ks_panel_get_spec(panel);
  ks_spec_set(&spec, "bandwidth", 3);
  ks_panel_set_spec(panel, &spec, KS_FIT_SETTLE);
  g_assert_cmpstr(read_cell(window, "shepard", 0), ==, "…");
  g_assert_cmpstr(read_cell(window, "training", 0), ==, "…");
  wait_for_scores(window);
  g_assert_cmpstr(read_cell(window, "shepard", 0), !=, before);

  KsSession *session = ks_window_get_session(window);
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, ks_session_get_options(session));
  g_free(options.label);
  options.label = g_strdup("none");
  ks_session_set_options(session, &options);
  wait_for_scores(window);
  g_assert_null(get_cell(window, "method", 1));
  g_assert_cmpstr(read_cell(window, "hsic", 0), ==, "–");
  ks_panel_restart(panel);
  ks_test_close_window(window);
}

static void test_overfitting_warns(void) {
  KsWindow *window =
      open_table("digits --method kspca:bandwidth=0.1,variant=paper --method pca --shuffle-labels");
  for (guint i = 0; i < 2; i++) {
    GtkWidget *view = ks_test_get_panel_view(window, i);
    g_assert_cmpint(gtk_widget_get_visible(ks_test_find(view, "caution")), ==, i == 0);
    g_assert_cmpint(gtk_widget_has_css_class(ks_test_find(view, "errors"), "warning"), ==, i == 0);
    g_assert_cmpint(gtk_widget_has_css_class(get_cell(window, "training", i), "warning"), ==,
                    i == 0);
  }
  g_assert_false(gtk_widget_has_css_class(get_cell(window, "training", 0), "best"));
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/score-table/figures-sorting-and-choosing", test_figures_sorting_and_choosing);
  g_test_add_func("/score-table/kept-but-never-stale", test_kept_but_never_stale);
  g_test_add_func("/score-table/overfitting-warns", test_overfitting_warns);
  return ks_test_window_run();
}
