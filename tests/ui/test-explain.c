/* The tool that explains the active panel. */
#include "tests/ui/window.h"
#include "ui/tools/explain.h"
#include "ui/widgets/plots/chart-view.h"

#include <math.h>

static KsExplainTool *open_tool(KsWindow *window) {
  ks_session_set_active(ks_window_get_session(window), ks_test_get_panel(window, 0));
  g_assert_true(gtk_widget_activate_action(GTK_WIDGET(window), "win.explain", NULL));
  return ks_test_find(window, "KsExplainTool");
}

static const KsChart *get_chart(KsExplainTool *tool) {
  return ks_chart_view_get_chart(ks_test_find(tool, "chart"));
}

static const KsSeries *get_series(KsExplainTool *tool, guint index) {
  return &g_array_index(get_chart(tool)->series, KsSeries, index);
}

/* The gap between two points on screen is the shown loadings times the gap between their rows. */
static void assert_loadings_match_picture(KsExplainTool *tool, KsPanel *panel) {
  const KsDense *weights = ks_explain_tool_get_loadings(tool)->weights;
  const KsPositions *positions = ks_panel_get_positions(panel);
  KsRow a = ks_problem_row(ks_panel_get_problem(panel), 0);
  KsRow b = ks_problem_row(ks_panel_get_problem(panel), 100);
  double gap[2] = {0};
  for (gsize direction = 0; direction < 2; direction++)
    for (gsize k = 0; k < a.count; k++)
      gap[direction] += ks_dense_row(weights, direction)[k] * (a.values[k] - b.values[k]);
  g_assert_cmpfloat_with_epsilon(gap[0] / positions->unit,
                                 positions->points[0].x - positions->points[100].x, 1e-4);
  g_assert_cmpfloat_with_epsilon(gap[1] / positions->unit,
                                 positions->points[0].y - positions->points[100].y, 1e-4);
}

static void test_linear(void) {
  KsWindow *window = ks_test_open_window("wine --method pca:dims=3");
  KsExplainTool *tool = open_tool(window);
  KsPanel *panel = ks_test_get_panel(window, 0);
  assert_loadings_match_picture(tool, panel);
  KS_TEST_WAIT(get_series(tool, 0)->count == 10);
  KsPanelState state = ks_panel_get_state(panel);
  state.plane.axes[0] = 2;
  state.orientation = (KsOrientation){-0.6, 0.8, 0.8, 0.6};
  ks_panel_set_state(panel, &state);
  assert_loadings_match_picture(tool, panel);
  g_assert_true(isnan(get_series(tool, 0)->y[0]));
  g_assert_cmpfloat_with_epsilon(get_series(tool, 0)->y[2],
                                 ks_panel_get_scored(panel)->embedding->eigenvalues->values[2],
                                 1e-6);
  g_assert_null(ks_explain_tool_get_kernel(tool));
  ks_test_close_window(window);
}

static void test_kernel_follows_bandwidth(void) {
  KsWindow *window = ks_test_open_window("digits --method kspca:bandwidth=1,variant=paper");
  KsExplainTool *tool = open_tool(window);
  KS_TEST_WAIT(ks_explain_tool_get_kernel(tool));
  const char *caption = gtk_label_get_text(ks_test_find(ks_test_find(tool, "kernel"), "caption"));
  g_assert_nonnull(strstr(caption, "sample of 240"));
  double wide = ks_explain_tool_get_kernel(tool)->values->values[1];
  KsPanel *panel = ks_test_get_panel(window, 0);
  KsSpec spec = *ks_panel_get_spec(panel);
  ks_spec_set(&spec, "bandwidth", 0.5);
  ks_panel_set_spec(panel, &spec, KS_FIT_PREVIEW);
  KS_TEST_WAIT(ks_explain_tool_get_kernel(tool)->values->values[1] != wide);
  g_assert_cmpfloat_with_epsilon(ks_explain_tool_get_kernel(tool)->values->values[1], pow(wide, 4),
                                 1e-9);
  ks_test_close_window(window);
}

static void test_never_stale(void) {
  KsWindow *window = ks_test_open_window("iris --method kpca:kernel=linear --method tsne");
  KsSession *session = ks_window_get_session(window);
  KsExplainTool *tool = open_tool(window);
  KS_TEST_WAIT(ks_explain_tool_get_kernel(tool));
  KsSpec tsne = *ks_panel_get_spec(ks_test_get_panel(window, 1));
  ks_panel_set_spec(ks_test_get_panel(window, 0), &tsne, KS_FIT_FRESH);
  g_assert_null(ks_explain_tool_get_kernel(tool));
  g_assert_null(ks_explain_tool_get_loadings(tool));
  g_assert_null(get_chart(tool));
  g_assert_cmpstr(gtk_label_get_text(ks_test_find(tool, "objective")), ==, tsne.method->objective);
  ks_test_settle(window);
  g_assert_cmpuint(get_chart(tool)->series->len, ==, 3);
  g_assert_cmpint(get_series(tool, 1)->kind, ==, KS_SERIES_RULE);

  KS_TEST_WAIT(ks_explain_tool_get_kernel(tool));
  g_autoptr(KsPrepared) iris = ks_shared_ref(ks_session_get_prepared(session));
  g_assert_true(gtk_widget_activate_action(GTK_WIDGET(window), "win.open", "s", "wine"));
  KS_TEST_WAIT(ks_session_get_prepared(session) != iris);
  const KsKernelMap *map = ks_explain_tool_get_kernel(tool);
  g_assert_true(!map || map->prepared != iris);
  ks_session_remove_panel(session, ks_session_get_active(session));
  KS_TEST_WAIT(ks_explain_tool_get_kernel(tool));
  g_assert_true(ks_explain_tool_get_kernel(tool)->prepared == ks_session_get_prepared(session));
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/explain/linear", test_linear);
  g_test_add_func("/explain/kernel-follows-bandwidth", test_kernel_follows_bandwidth);
  g_test_add_func("/explain/never-stale", test_never_stale);
  return ks_test_window_run();
}
