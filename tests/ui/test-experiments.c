/* Experiments through the real window. */
#include "engine/theory/proposition.h"
#include "tests/ui/window.h"
#include "ui/tools/experiment-menu.h"
#include "ui/tools/experiment-view.h"
#include "ui/widgets/panels/slider.h"
#include "ui/widgets/plots/chart-view.h"

#include <math.h>
#include <string.h>

static KsExperimentView *start(KsWindow *window, const char *text) {
  g_action_group_activate_action(G_ACTION_GROUP(window), "experiment", g_variant_new_string(text));
  return KS_EXPERIMENT_VIEW(
      ks_dock_get_tool(ks_window_get_dock(window, KS_DOCK_BELOW), "experiment"));
}

static const char *get_text(KsExperimentView *view, const char *name) {
  return gtk_label_get_text(ks_test_find(view, name));
}

static const KsSeries *get_series(const KsChart *chart, guint index) {
  return &g_array_index(chart->series, KsSeries, index);
}

/* Waits for the end, checks that the findings are on show, and returns all their numbers. */
static GBytes *finish(KsExperimentView *view) {
  KS_TEST_WAIT(!ks_experiment_view_is_busy(view));
  g_assert_cmpstr(get_text(view, "message"), ==, "");
  const KsFindings *findings = ks_experiment_view_get_findings(view);
  g_assert_cmpuint(findings->count, >, 0);
  g_assert_cmpstr(get_text(view, "reading"), ==, findings->reading);
  g_assert_true(gtk_widget_get_sensitive(ks_test_find(view, "export-experiment")));
  GByteArray *numbers = g_byte_array_new();
  for (guint i = 0; i < findings->count; i++) {
    const KsChart *chart = findings->charts[i];
    GtkWidget *shown = ks_test_find_nth(view, "chart", i);
    g_assert_true(ks_chart_view_get_chart(shown) == chart);
    KS_TEST_WAIT(gtk_widget_get_width(shown) > 0);
    for (guint k = 0; k < chart->series->len; k++) {
      const KsSeries *series = get_series(chart, k);
      g_byte_array_append(numbers, (guint8 *)series->x, series->count * sizeof(double));
      g_byte_array_append(numbers, (guint8 *)series->y, series->count * sizeof(double));
    }
  }
  const KsDense *heat = findings->charts[0]->heat;
  if (heat)
    g_byte_array_append(numbers, (gconstpointer)heat->values, (guint)ks_dense_size(heat));
  return g_byte_array_free_to_bytes(numbers);
}

static void assert_changed(KsExperimentView *view, GBytes **last) {
  g_autoptr(GBytes) before = *last;
  *last = finish(view);
  g_assert_false(g_bytes_equal(before, *last));
}

static void close_tool(KsExperimentView *view) {
  g_assert_true(gtk_widget_activate_action(GTK_WIDGET(view), "dock.close", NULL));
}

static void change_seed(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  guint64 seed = ks_session_get_options(session)->seed + 1;
  gtk_spin_button_set_value(ks_test_find(window, "seed"), (double)seed);
  KS_TEST_WAIT(ks_session_get_prepared(session)->split->options.seed == seed);
}

static void test_each(gconstpointer data) {
  const KsExperiment *experiment = data;
  KsWindow *window = ks_test_open_window("iris --method pca");
  KsExperimentView *view = start(window, experiment->about.name);
  g_assert_true(ks_experiment_view_is_busy(view));
  g_assert_false(gtk_widget_get_sensitive(ks_test_find(view, "export-experiment")));
  g_autoptr(GBytes) numbers = finish(view);

  GtkWidget *slider = NULL;
  for (const KsParameter *const *each = experiment->about.parameters; !slider; each++) {
    GtkWidget *control = ks_experiment_view_get_control(view, (*each)->name);
    slider = KS_IS_SLIDER(control) && gtk_widget_get_visible(control) ? control : NULL;
  }
  g_assert_null(ks_experiment_view_get_control(view, "no-such-parameter"));
  GtkRange *scale = ks_test_find(slider, "GtkScale");
  gtk_range_set_value(scale, gtk_range_get_value(scale) > 0.3 ? 0.1 : 0.5);
  assert_changed(view, &numbers);
  change_seed(window);
  assert_changed(view, &numbers);

  change_seed(window);
  g_assert_true(ks_experiment_view_is_busy(view));
  g_object_add_weak_pointer(G_OBJECT(view), (gpointer *)&view);
  close_tool(view);
  KS_TEST_WAIT(!view);
  g_assert_true(ks_experiment_view_is_busy(start(window, experiment->about.name)));
  ks_test_close_window(window);
}

static void test_menu(void) {
  g_autoptr(GMenuModel) menu = ks_experiment_menu_new();
  int count = 0;
  for (; ks_experiments()[count]; count++) {
    g_autofree char *action = NULL, *target = NULL;
    g_menu_model_get_item_attribute(menu, count, G_MENU_ATTRIBUTE_ACTION, "s", &action);
    g_menu_model_get_item_attribute(menu, count, G_MENU_ATTRIBUTE_TARGET, "s", &target);
    g_assert_cmpstr(action, ==, "win.experiment");
    g_assert_cmpstr(target, ==, ks_experiments()[count]->about.name);
  }
  g_assert_cmpint(g_menu_model_get_n_items(menu), ==, count);
}

static void test_newest_wins(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  g_assert_null(start(window, "no-such-experiment"));
  g_assert_null(start(window, "proposition:sigma=0"));
  KsExperimentView *view = start(window, "proposition:epsilon=1");
  GtkWidget *slider = ks_experiment_view_get_control(view, "sigma");
  for (int step = 10; step >= 0; step--) {
    gtk_range_set_value(ks_test_find(slider, "GtkScale"), step / 10.0);
    ks_test_iterate();
  }
  g_bytes_unref(finish(view));
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsProposition) expected = ks_proposition_get(context, 0.01, 1, 0);
  const KsSeries *points = get_series(ks_experiment_view_get_findings(view)->charts[0], 0);
  g_assert_cmpmem(points->y, points->count * sizeof(double), expected->conditional,
                  sizeof expected->conditional);
  g_assert_nonnull(strstr(get_text(view, "reading"), "−(nε)⁻² = −1.11×10⁻⁵, a ratio of 0.99."));
  ks_test_close_window(window);
}

static void test_follows_embedding(void) {
  KsWindow *window = ks_test_open_window("iris --method kpca --method tsne");
  KsExperimentView *view = start(window, "hsic:of=embedding");
  g_autoptr(GBytes) numbers = finish(view);
  KsPanel *panel = ks_test_get_panel(window, 0);
  KsSpec spec = *ks_panel_get_spec(panel);
  ks_spec_set(&spec, "bandwidth", 0.2);
  ks_panel_set_spec(panel, &spec, KS_FIT_SETTLE);
  ks_test_settle(window);
  assert_changed(view, &numbers);
  ks_session_set_active(ks_window_get_session(window), ks_test_get_panel(window, 1));
  assert_changed(view, &numbers);
  change_seed(window);
  g_assert_nonnull(strstr(get_text(view, "message"), "Waiting"));
  assert_changed(view, &numbers);
  ks_test_close_window(window);
}

static void test_error(void) {
  KsWindow *window = ks_test_open_window("iris --label none --method pca");
  KsExperimentView *view = start(window, "hsic");
  KS_TEST_WAIT(!ks_experiment_view_is_busy(view));
  g_assert_null(ks_experiment_view_get_findings(view));
  g_assert_nonnull(strstr(get_text(view, "message"), "label"));
  GtkWidget *message = ks_test_find(view, "message");
  KS_TEST_WAIT(gtk_widget_get_width(message) > 0);
  g_assert_cmpint(gtk_widget_get_width(message), >, gtk_widget_get_width(GTK_WIDGET(view)) / 3);
  g_assert_false(gtk_widget_get_sensitive(ks_test_find(view, "export-experiment")));
  ks_test_choose(ks_test_find(window, "label"), "species");
  KS_TEST_WAIT(ks_experiment_view_get_findings(view));
  g_bytes_unref(finish(view));
  ks_test_close_window(window);
}

static char *export(KsWindow *window, const char *name) {
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), name, NULL);
  g_signal_emit_by_name(ks_test_find(window, "export-experiment"), "clicked");
  ks_test_choose_file(window, path);
  KS_TEST_WAIT(g_file_test(path, G_FILE_TEST_EXISTS));
  char *contents;
  g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
  return contents;
}

static void test_export(void) {
  static const char *const formats[][2] = {
      {"found.png", "\x89PNG"}, {"found.svg", "<?xml"}, {"found.pdf", "%PDF"}};
  g_mkdir_with_parents(g_get_user_data_dir(), 0700);
  KsWindow *window = ks_test_open_window("iris --method pca");
  KsExperimentView *view = start(window, "proposition");
  g_bytes_unref(finish(view));
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_autofree char *contents = export(window, formats[i][0]);
    g_assert_true(g_str_has_prefix(contents, formats[i][1]));
  }
  g_autofree char *csv = export(window, "found.csv");
  g_auto(GStrv) lines = g_strsplit(csv, "\n", -1);
  g_assert_cmpstr(lines[0], ==, "chart,series,x,y");
  const KsSeries *points = get_series(ks_experiment_view_get_findings(view)->charts[0], 0);
  for (gsize i = 0; i < points->count; i++) {
    g_auto(GStrv) cells = g_strsplit(lines[i + 1], ",", -1);
    g_assert_cmpfloat_with_epsilon(g_ascii_strtod(cells[2], NULL) / points->x[i], 1, 1e-8);
    g_assert_cmpfloat_with_epsilon(g_ascii_strtod(cells[3], NULL) / points->y[i], 1, 1e-8);
  }
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  for (const KsExperiment *const *each = ks_experiments(); *each; each++) {
    g_autofree char *path = g_strconcat("/experiments/each/", (*each)->about.name, NULL);
    g_test_add_data_func(path, *each, test_each);
  }
  g_test_add_func("/experiments/menu", test_menu);
  g_test_add_func("/experiments/newest-wins", test_newest_wins);
  g_test_add_func("/experiments/follows-embedding", test_follows_embedding);
  g_test_add_func("/experiments/error", test_error);
  g_test_add_func("/experiments/export", test_export);
  return ks_test_window_run();
}
