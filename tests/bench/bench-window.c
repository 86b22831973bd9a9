/* The real window with four panels busy: latency, stalls, cancelling and rest.
 * Run one data set with -p /window/usps-2007. */
#include "datasets/catalogue/catalogue.h"
#include "tests/bench/bench.h"
#include "tests/bench/hand.h"
#include "tests/bench/stalls.h"

#define STALL_TARGET 50
#define CANCEL_TARGET 200
#define CANCEL_TRIALS 4
#define IDLE_MILLISECONDS 2000

enum { KSPCA, UKDR, TSNE, UMAP, PANELS };

typedef struct {
  const char *data, *ukdr, *ukdr_slider;
  double kspca_target, ukdr_target; /* For the 95th percentile, in milliseconds; or 0. */
} Case;

static void report_stall(const char *during) {
  KsStall stall = ks_stalls_get_longest();
  g_autofree char *what = g_strdup_printf("Stall, %s, ms", during);
  ks_bench_report_at_most(what, 1e3 * stall.elapsed, STALL_TARGET);
  ks_bench_report_at_most("  in CPU time, ms", 1e3 * stall.cpu, STALL_TARGET);
  ks_stalls_reset();
}

static void report_latency(const char *what, double *seconds, double target) {
  ks_bench_report(what, seconds, KS_HAND_MOVES);
  double tail = seconds[KS_HAND_MOVES * 95 / 100];
  if (target > 0)
    ks_bench_report_at_most("  95th percentile, ms", 1e3 * tail, target);
  else
    g_print("  %-42s %8.2f\n", "  95th percentile, ms", 1e3 * tail);
}

static void keep_busy(KsPanel *panel) {
  g_assert_no_error(ks_panel_get_status(panel)->error);
  if (!ks_panel_get_status(panel)->busy)
    ks_panel_restart(panel);
}

static void measure_drag(KsWindow *window, guint dragged, const char *parameter, double target) {
  for (guint i = 0; i < PANELS; i++) {
    if (i == dragged)
      continue;
    g_signal_connect(ks_test_get_panel(window, i), "status-changed", G_CALLBACK(keep_busy), NULL);
    keep_busy(ks_test_get_panel(window, i));
  }
  KsLatencies latencies = ks_hand_drag(window, dragged, parameter);
  for (guint i = 0; i < PANELS; i++)
    g_signal_handlers_disconnect_by_func(ks_test_get_panel(window, i), keep_busy, NULL);
  g_print("  %s’s %s: %u pictures for %d moves\n",
          ks_panel_get_spec(ks_test_get_panel(window, dragged))->method->title, parameter,
          latencies.pictures, KS_HAND_MOVES);
  report_latency("Slider to plot", latencies.delivered, 0);
  report_latency("Slider to painted frame", latencies.painted, target);
  report_stall("dragging");
}

static gboolean all_have_pictures(KsWindow *window) {
  for (guint i = 0; i < PANELS; i++) {
    g_assert_no_error(ks_panel_get_status(ks_test_get_panel(window, i))->error);
    if (!ks_panel_get_scored(ks_test_get_panel(window, i)))
      return FALSE;
  }
  return TRUE;
}

/* As a user would, who looks at the pictures before reaching for a slider. */
static void await_rest(void) {
  for (double used = 1; used > 0.1;) {
    double before = ks_clock_read(CLOCK_PROCESS_CPUTIME_ID);
    ks_stalls_run(300);
    used = ks_clock_read(CLOCK_PROCESS_CPUTIME_ID) - before;
  }
}

static double await_stop(KsWindow *window, double since) {
  for (guint i = 0; i < PANELS; i++)
    KS_TEST_WAIT(!ks_panel_is_stopping(ks_test_get_panel(window, i)));
  return ks_clock_read(CLOCK_MONOTONIC) - since;
}

static void choose_method(KsWindow *window, guint panel, const char *name) {
  gtk_widget_activate_action(ks_test_get_panel_view(window, panel), "panel.method", "s", name);
}

/* The pauses grow, so that the fits are caught in different stages. */
static void pause_before(guint trial) {
  ks_stalls_run(50 << trial);
}

static void measure_method_change(KsWindow *window) {
  double longest = 0;
  for (guint trial = 0; trial < CANCEL_TRIALS; trial++) {
    pause_before(trial);
    double begun = ks_clock_read(CLOCK_MONOTONIC);
    choose_method(window, TSNE, trial % 2 ? "tsne" : "kpca");
    double seconds = await_stop(window, begun);
    longest = MAX(longest, seconds);
  }
  ks_bench_report_at_most("Cancel on a method change, longest, ms", 1e3 * longest, CANCEL_TARGET);
  report_stall("changing method");
}

static void note_time(double *time) {
  *time = ks_clock_read(CLOCK_MONOTONIC);
}

/* The old fits go on until the new rows are ready, for a load may fail. So time from then. */
static void measure_data_change(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  double longest = 0, ready = 0;
  gulong handler = g_signal_connect_swapped(session, "data-changed", G_CALLBACK(note_time), &ready);
  for (guint trial = 0; trial < CANCEL_TRIALS; trial++) {
    g_auto(KsDataOptions) options = {0};
    ks_data_options_copy(&options, ks_session_get_options(session));
    options.seed++;
    ks_session_set_options(session, &options);
    KS_TEST_WAIT(!ks_session_is_loading(session));
    double seconds = await_stop(window, ready);
    longest = MAX(longest, seconds);
    pause_before(trial);
  }
  g_signal_handler_disconnect(session, handler);
  ks_bench_report_at_most("Cancel on a data change, longest, ms", 1e3 * longest, CANCEL_TARGET);
  report_stall("changing data");
}

static void measure_rest(KsWindow *window) {
  for (guint i = 0; i < PANELS; i++)
    choose_method(window, i, "pca");
  ks_test_settle(window);
  /* Lets the toolkit's own transitions end. */
  ks_stalls_run(1000);
  double before = ks_clock_read(CLOCK_PROCESS_CPUTIME_ID);
  ks_stalls_run(IDLE_MILLISECONDS);
  double used = ks_clock_read(CLOCK_PROCESS_CPUTIME_ID) - before;
  /* Ending the wait itself takes some microseconds. */
  ks_bench_report_at_most("CPU at rest, % of a core", 1e5 * used / IDLE_MILLISECONDS, 0.05);
}

static void measure_close(KsWindow *window) {
  static const char *const methods[PANELS] = {"kspca", "ukdr", "tsne", "umap"};
  g_autoptr(KsRunner) runner = ks_shared_ref(ks_session_get_runner(ks_window_get_session(window)));
  for (guint i = 0; i < PANELS; i++)
    choose_method(window, i, methods[i]);
  pause_before(2);
  double begun = ks_clock_read(CLOCK_MONOTONIC);
  ks_test_close_window(window);
  ks_runner_join(runner);
  ks_bench_report_at_most("Close, until the engine has stopped, ms",
                          1e3 * (ks_clock_read(CLOCK_MONOTONIC) - begun), CANCEL_TARGET);
}

static void measure(gconstpointer data) {
  const Case *each = data;
  if (!ks_catalogue_is_available(ks_catalogue_find(each->data))) {
    g_test_skip_printf("Fetch the data with ./dev cli info %s", each->data);
    return;
  }
  g_autofree char *command = g_strdup_printf(
      "%s --method kspca --method %s --method tsne --method umap", each->data, each->ukdr);
  ks_bench_begin(command);
  KsWindow *window = ks_test_start_window(command);
  ks_stalls_reset();
  KS_TEST_WAIT(all_have_pictures(window));
  report_stall("first showing");
  await_rest();
  measure_drag(window, KSPCA, "bandwidth", each->kspca_target);
  await_rest();
  measure_drag(window, UKDR, each->ukdr_slider, each->ukdr_target);
  measure_method_change(window);
  measure_data_change(window);
  measure_rest(window);
  measure_close(window);
}

int main(int argc, char **argv) {
  static const Case cases[] = {
      {"usps-2007", "ukdr:map=rsf", "sparsity", 1e3 / 60, 33},
      {"usps-9298", "ukdr:map=rsf", "sparsity", 33, 0},
      {"fashion-mnist", "ukdr", "perplexity", 50, 100},
  };
  ks_test_window_init(&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/window/", cases[i].data, NULL);
    g_test_add_data_func(path, &cases[i], measure);
  }
  return ks_test_window_run();
}
