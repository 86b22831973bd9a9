/* Sweeping and tuning through the real widgets. */
#include "tests/ui/window.h"
#include "ui/tools/sweep-tile.h"
#include "ui/widgets/plots/chart-view.h"

#include <math.h>

static GtkWidget *open_tool(KsWindow *window, const char *name) {
  g_action_group_activate_action(G_ACTION_GROUP(window), name, NULL);
  return ks_dock_get_tool(ks_window_get_dock(window, KS_DOCK_BELOW), name);
}

static KsSweepTile *get_tile(GtkWidget *strip, guint index) {
  return ks_test_find_nth(strip, "KsSweepTile", index);
}

static guint wait_for_tiles(GtkWidget *strip) {
  guint count = 0;
  for (; get_tile(strip, count); count++)
    KS_TEST_WAIT(ks_sweep_tile_get_step(get_tile(strip, count)));
  return count;
}

static double get_value(KsWindow *window, guint panel, const char *name) {
  return ks_spec_get(ks_panel_get_spec(ks_test_get_panel(window, panel)), name);
}

/* Checks that the panel takes the tile's picture, and that the strip stays. */
static void adopt(KsWindow *window, GtkWidget *strip, guint index) {
  g_autoptr(KsSweepTile) tile = g_object_ref(get_tile(strip, index));
  const KsSweepStep *step = ks_sweep_tile_get_step(tile);
  g_assert_false(gtk_widget_has_css_class(GTK_WIDGET(tile), "current"));
  g_signal_emit_by_name(tile, "clicked");
  ks_test_settle(window);
  g_assert_true(get_tile(strip, index) == tile && ks_sweep_tile_get_step(tile) == step);
  for (guint i = 0; get_tile(strip, i); i++)
    g_assert_cmpint(gtk_widget_has_css_class(GTK_WIDGET(get_tile(strip, i)), "current"), ==,
                    i == index);
  KsPanel *panel = ks_test_get_panel(window, 0);
  for (int refitted = 0; refitted < 2; refitted++) {
    const KsPositions *shown = ks_panel_get_positions(panel);
    g_assert_cmpmem(shown->points, shown->count * sizeof(KsPoint), step->positions->points,
                    step->positions->count * sizeof(KsPoint));
    g_assert_cmpfloat(ks_panel_get_scored(panel)->errors.held_out, ==, step->errors.held_out);
    ks_panel_restart(panel);
    ks_test_settle(window);
  }
}

static void test_parameter(void) {
  KsWindow *window = ks_test_open_window("wine --method kspca");
  GtkWidget *strip = open_tool(window, "sweep");
  g_assert_cmpuint(wait_for_tiles(strip), ==, KS_SWEEP_STEPS);
  adopt(window, strip, 6);
  g_assert_cmpfloat(get_value(window, 0, "bandwidth"), ==, 5);

  ks_test_choose(ks_test_find(strip, "GtkDropDown"), "Kernel");
  g_assert_cmpuint(wait_for_tiles(strip), ==, 5);
  adopt(window, strip, 1);
  g_assert_true(ks_spec_is(ks_panel_get_spec(ks_test_get_panel(window, 0)), "kernel", "linear"));
  ks_test_close_window(window);
}

static void test_seeds(gconstpointer line) {
  KsWindow *window = ks_test_open_window(line);
  GtkWidget *strip = open_tool(window, "sweep");
  ks_test_choose(ks_test_find(strip, "GtkDropDown"), "Seed");
  g_assert_cmpuint(wait_for_tiles(strip), ==, KS_SWEEP_STEPS);
  adopt(window, strip, 3);
  g_assert_cmpuint(ks_session_get_options(ks_window_get_session(window))->seed, ==, 13);
  ks_test_close_window(window);
}

/* The seeds' pictures put each row on the same side, though they order the rows differently. */
static void test_seeds_are_aligned(void) {
  KsWindow *window = ks_test_open_window("iris --method tsne");
  GtkWidget *strip = open_tool(window, "sweep");
  ks_test_choose(ks_test_find(strip, "GtkDropDown"), "Seed");
  wait_for_tiles(strip);
  KsPoint first[150];
  for (guint k = 0; k < KS_SWEEP_STEPS; k++) {
    const KsSweepStep *step = ks_sweep_tile_get_step(get_tile(strip, k));
    double gap = 0;
    for (gsize i = 0; i < 150; i++) {
      KsPoint at = step->positions->points[i], *was = &first[step->source_rows[i]];
      if (k == 0)
        *was = at;
      gap += hypotf(at.x - was->x, at.y - was->y) / 150;
    }
    g_assert_cmpfloat(gap, <, 0.25);
  }
  ks_test_close_window(window);
}

static gboolean says(GtkWidget *tuner, const char *label, const char *text) {
  return strstr(gtk_label_get_text(ks_test_find(tuner, label)), text) != NULL;
}

static void test_tuning_does_not_memorise(void) {
  KsWindow *window = ks_test_open_window("digits --method kspca:bandwidth=0.05");
  GtkWidget *tuner = open_tool(window, "tune");
  KS_TEST_WAIT(says(tuner, "verdict", "Bandwidth is now"));
  ks_test_settle(window);
  const KsChart *chart = ks_chart_view_get_chart(ks_test_find(tuner, "chart"));
  const KsSeries *series = &g_array_index(chart->series, KsSeries, 0);
  for (gsize i = 0; i < series->count; i++)
    g_test_message("%g: validation %.3f, training %.3f", series->x[i], series->y[i],
                   series[1].y[i]);
  g_assert_cmpfloat(series[2].x[0], ==, get_value(window, 0, "bandwidth"));
  KsErrors errors = ks_panel_get_scored(ks_test_get_panel(window, 0))->errors;
  g_test_message("chosen %g: held out %.3f, training %.3f", series[2].x[0], errors.held_out,
                 errors.training);
  g_assert_cmpfloat(errors.held_out - errors.training, <, 0.1);
  g_assert_false(says(tuner, "note", "unsupervised"));
  ks_test_close_window(window);
}

static void test_tuning_waits_to_be_asked(void) {
  KsWindow *window = ks_test_open_window("diabetes --method pca --method kpca:bandwidth=0.123");
  GtkWidget *tuner = open_tool(window, "tune");
  g_assert_true(says(tuner, "verdict", "PCA has no main slider"));
  ks_session_set_active(ks_window_get_session(window), ks_test_get_panel(window, 1));
  g_assert_true(says(tuner, "verdict", "Press Tune"));
  g_signal_emit_by_name(ks_test_find(tuner, "start"), "clicked");
  KS_TEST_WAIT(says(tuner, "verdict", "RMSE is lowest"));
  g_assert_cmpfloat(get_value(window, 1, "bandwidth"), !=, 0.123);
  g_assert_true(says(tuner, "note", "the labels chose this value"));
  ks_test_close_window(window);
}

static void test_tuning_needs_labels(void) {
  KsWindow *window = ks_test_open_window("iris --label none --method kpca");
  GtkWidget *tuner = open_tool(window, "tune");
  KS_TEST_WAIT(says(tuner, "verdict", "Tuning needs labels"));
  g_assert_false(ks_spec_is_given(ks_panel_get_spec(ks_test_get_panel(window, 0)), "bandwidth"));
  ks_test_close_window(window);
}

static void test_changes_under_way(gconstpointer name) {
  KsWindow *window = ks_test_open_window("wine --method tsne --method kspca:bandwidth=0.123");
  KsSession *session = ks_window_get_session(window);
  open_tool(window, name);
  ks_session_remove_panel(session, ks_test_get_panel(window, 0));
  gtk_widget_activate_action(GTK_WIDGET(window), "win.open", "s", "iris");
  ks_test_settle(window);
  g_assert_cmpfloat(get_value(window, 0, "bandwidth"), ==, 0.123);
  g_assert_null(open_tool(window, name));
  open_tool(window, name);
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/sweep/parameter", test_parameter);
  g_test_add_data_func("/sweep/seeds", "iris --seed 10 --method tsne", test_seeds);
  g_test_add_data_func("/sweep/seeds-generate", "swiss-roll --seed 10 --method pca", test_seeds);
  g_test_add_func("/sweep/seeds-are-aligned", test_seeds_are_aligned);
  g_test_add_data_func("/sweep/changes-under-way", "sweep", test_changes_under_way);
  g_test_add_func("/tune/does-not-memorise", test_tuning_does_not_memorise);
  g_test_add_func("/tune/waits-to-be-asked", test_tuning_waits_to_be_asked);
  g_test_add_func("/tune/needs-labels", test_tuning_needs_labels);
  g_test_add_data_func("/tune/changes-under-way", "tune", test_changes_under_way);
  return ks_test_window_run();
}
