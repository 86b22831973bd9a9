/* Arranging panels, and coordinates from a file as a panel. */
#include "engine/core/fairness.h"
#include "tests/ui/window.h"

#include <math.h>

static void act_on(KsWindow *window, guint index, const char *action) {
  ks_session_set_active(ks_window_get_session(window), ks_test_get_panel(window, index));
  g_assert_true(gtk_widget_activate_action(GTK_WIDGET(window), action, NULL));
  ks_test_settle(window);
}

static double measure_gap(KsWindow *window, guint first, guint second) {
  const KsPositions *a = ks_panel_get_positions(ks_test_get_panel(window, first));
  const KsPositions *b = ks_panel_get_positions(ks_test_get_panel(window, second));
  double gap = 0;
  for (gsize i = 0; i < a->count; i++)
    gap = fmax(gap, hypot(a->points[i].x - b->points[i].x, a->points[i].y - b->points[i].y));
  return gap;
}

/* The first panel's picture, turned and mirrored, with its rows in the data's order or numbered. */
static char *write_turned(KsWindow *window, const char *name, gboolean numbered) {
  const KsPrepared *prepared = ks_session_get_prepared(ks_window_get_session(window));
  const KsDense *from = ks_panel_get_scored(ks_test_get_panel(window, 0))->embedding->coordinates;
  g_auto(GStrv) lines = g_new0(char *, from->rows + 2);
  lines[0] = g_strdup(numbered ? "row;x;y" : "x;y");
  for (gsize point = 0; point < from->rows; point++) {
    const double *at = ks_dense_row(from, point);
    guint32 row = prepared->split->source_rows[point];
    g_autofree char *number = numbered ? g_strdup_printf("%u;", row + 1) : g_strdup("");
    lines[1 + (numbered ? point : row)] = g_strdup_printf(
        "%s%.9f;%.9f", number, 0.6 * at[0] + 0.8 * at[1], 0.8 * at[0] - 0.6 * at[1]);
  }
  g_autofree char *text = g_strjoinv("\n", lines);
  char *path = g_build_filename(g_get_user_data_dir(), name, NULL);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  return path;
}

static void test_file_is_scored_and_aligned(void) {
  KsWindow *window = ks_test_open_window("wine --method pca");
  g_autofree char *ordered = write_turned(window, "ordered.csv", FALSE);
  g_autofree char *numbered = write_turned(window, "numbered.csv", TRUE);
  ks_test_close_window(window);
  g_autofree char *line =
      g_strdup_printf("wine --method pca --coordinates %s --coordinates %s", ordered, numbered);
  window = ks_test_open_window(line);
  KsErrors expected = ks_panel_get_scored(ks_test_get_panel(window, 0))->errors;
  g_assert_cmpfloat(measure_gap(window, 0, 1), >, 0.5);
  act_on(window, 0, "win.align");
  for (guint i = 1; i <= 2; i++) {
    KsErrors errors = ks_panel_get_scored(ks_test_get_panel(window, i))->errors;
    g_assert_cmpfloat(errors.training, ==, expected.training);
    g_assert_cmpfloat(errors.held_out, ==, expected.held_out);
    g_assert_cmpfloat(measure_gap(window, 0, i), <, 1e-4);
  }

  act_on(window, 1, "win.duplicate");
  g_assert_cmpfloat(measure_gap(window, 1, 3), ==, 0);
  gtk_widget_activate_action(GTK_WIDGET(window), "win.open", "s", "iris");
  ks_test_settle(window);
  const GError *error = ks_panel_get_status(ks_test_get_panel(window, 1))->error;
  g_assert_nonnull(strstr(error->message, "ordered.csv has 178 rows, but Iris has 150"));
  g_assert_nonnull(ks_panel_get_status(ks_test_get_panel(window, 2))->error);
  ks_test_close_window(window);
}

static void test_named_axes_only_mirror(void) {
  KsWindow *window = ks_test_open_window("wine --method tsne --method pca");
  act_on(window, 0, "win.align");
  KsOrientation turn = ks_panel_get_state(ks_test_get_panel(window, 1)).orientation;
  g_assert_cmpfloat(fabs(turn.xx * turn.yy), ==, 1);
  ks_test_close_window(window);
}

static void test_maximise(void) {
  KsWindow *window = ks_test_open_window("iris --method pca --method spca --method lda");
  GtkWidget *view = ks_test_get_panel_view(window, 1);
  int width = gtk_widget_get_width(view);
  act_on(window, 1, "win.maximise");
  KS_TEST_WAIT(gtk_widget_get_width(view) > 2 * width);
  g_assert_false(gtk_widget_get_visible(ks_test_get_panel_view(window, 0)));
  gtk_widget_activate_action(view, "panel.remove", NULL);
  g_assert_true(gtk_widget_get_visible(ks_test_get_panel_view(window, 0)));
  ks_test_close_window(window);
}

static gboolean is_published(KsWindow *window, guint index) {
  return ks_spec_is_published(
      &ks_panel_get_scored(ks_test_get_panel(window, index))->embedding->spec);
}

static void test_forms_switch(void) {
  KsWindow *window = ks_test_open_window("wine");
  GtkButton *button = ks_test_find(ks_test_get_panel_view(window, 2), "variant-switch");
  g_assert_false(
      gtk_widget_get_visible(ks_test_find(ks_test_get_panel_view(window, 0), "variant-switch")));
  g_assert_cmpstr(gtk_button_get_label(button), ==, "Fair");
  g_signal_emit_by_name(button, "clicked");
  ks_test_settle(window);
  g_assert_cmpstr(gtk_button_get_label(button), ==, "Paper");
  g_assert_true(is_published(window, 2) && !is_published(window, 1));
  for (int published = 1; published >= 0; published--) {
    act_on(window, 0, "win.published");
    for (guint i = 1; i < 4; i++)
      g_assert_cmpint(is_published(window, i), ==, published);
  }
  ks_test_close_window(window);
}

/* The figures are scikit-learn's, for axes 1 and 2, for 3 and 4, and for all thirteen. */
static void test_error_is_that_of_the_plane(void) {
  KsWindow *window = ks_test_open_window("wine --holdout 0 --method pca:dims=13");
  GtkLabel *errors = ks_test_find(ks_test_get_panel_view(window, 0), "errors");
  g_assert_cmpstr(gtk_label_get_text(errors), ==,
                  "Error\u00a05.1% (4.5%\u00a0in\u00a013\u00a0axes)");
  ks_panel_set_axes(ks_test_get_panel(window, 0), 2, 3);
  g_assert_cmpstr(gtk_label_get_text(errors), ==, "");
  KS_TEST_WAIT(*gtk_label_get_text(errors));
  g_assert_true(g_str_has_prefix(gtk_label_get_text(errors), "Error\u00a065.2%"));
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/panels/file-is-scored-and-aligned", test_file_is_scored_and_aligned);
  g_test_add_func("/panels/named-axes-only-mirror", test_named_axes_only_mirror);
  g_test_add_func("/panels/maximise", test_maximise);
  g_test_add_func("/panels/forms", test_forms_switch);
  g_test_add_func("/panels/plane-error", test_error_is_that_of_the_plane);
  return ks_test_window_run();
}
