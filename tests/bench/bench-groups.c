/* Clusters, markers, a filter and an edit on 70,000 images, the last two in the real window. */
#include "datasets/groups/markers.h"
#include "engine/groups/clusters.h"
#include "tests/bench/bench.h"
#include "tests/support/named-data.h"
#include "tests/ui/window.h"
#include "ui/study/editing.h"
#include "ui/widgets/plots/plot-view.h"

#define RUNS 5

static double count_seconds(gint64 start) {
  return (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_SECOND;
}

static void measure_engine(const KsPrepared *prepared) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_auto(KsComparison) comparison = {0};
  ks_comparison_of_label(prepared->split, &comparison, NULL);
  /* The first run finds the neighbours. */
  double clusters[RUNS + 1], markers[RUNS + 1];
  for (int run = 0; run <= RUNS; run++) {
    gint64 start = g_get_monotonic_time();
    g_autoptr(KsLabels) found =
        ks_clusters_find(context, prepared->problem, ks_parameter_resolution.initial);
    clusters[run] = count_seconds(start);
    start = g_get_monotonic_time();
    g_autoptr(KsMarkers) ranked = ks_markers_find(context, prepared, &comparison);
    markers[run] = count_seconds(start);
    ks_bench_require(context, found && ranked);
  }
  ks_bench_report_at_most("Clusters, s", ks_bench_report("Clusters", clusters + 1, RUNS), 2);
  ks_bench_report_at_most("Markers of every class, s",
                          ks_bench_report("Markers", markers + 1, RUNS), 1);
}

static void count_frame(guint *frames) {
  ++*frames;
}

/* Until a frame has been painted with the plot's new image. */
static double wait_for_screen(KsWindow *window, gint64 start) {
  KsSession *session = ks_window_get_session(window);
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
  KS_TEST_WAIT(!ks_session_is_loading(session) &&
               !ks_colours_is_busy(ks_session_get_colours(session)));
  guint frames = 0;
  gulong watch = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(count_frame), &frames);
  for (int step = 0; step < 2; step++) {
    frames = 0;
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_PAINT);
    KS_TEST_WAIT(frames > 0 && !ks_plot_view_is_drawing(ks_test_find(window, "KsPlotView")));
  }
  g_signal_handler_disconnect(clock, watch);
  return count_seconds(start);
}

static void measure_window(void) {
  KsWindow *window = ks_test_open_window("fashion-mnist --method pca");
  KsSession *session = ks_window_get_session(window);
  gsize points = ks_session_get_prepared(session)->split->points;
  guint8 *flags = g_new0(guint8, points);
  memset(flags, 1, points / 10);
  g_autoptr(KsSelection) tenth = ks_selection_new_take(flags, points);
  double seconds[3][RUNS];
  for (int kind = 0; kind < 3; kind++)
    for (int run = 0; run < RUNS; run++) {
      g_autofree char *text = g_strdup_printf("row > %d", 1000 * (run + 1));
      ks_test_settle(window);
      gint64 start = g_get_monotonic_time();
      if (kind == 0)
        ks_session_set_filter(session, text);
      else if (kind == 1)
        ks_session_name_points(session, "group", tenth, text);
      else
        ks_session_correct_label(session, tenth, text);
      seconds[kind][run] = wait_for_screen(window, start);
    }
  for (int kind = 0; kind < 3; kind++) {
    const char *what = (const char *[]){"A filter on screen", "A name on screen",
                                        "A corrected label on screen"}[kind];
    ks_bench_report_at_most("  ms", 1000 * ks_bench_report(what, seconds[kind], RUNS), 100);
  }
  ks_test_close_window(window);
}

static void run(void) {
  g_autoptr(KsPrepared) prepared = ks_test_prepare_named("fashion-mnist", 0);
  if (!prepared)
    return;
  ks_bench_begin("Groups on fashion-mnist");
  measure_engine(prepared);
  measure_window();
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add_func("/groups/fashion-mnist", run);
  return ks_test_window_run();
}
