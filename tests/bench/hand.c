#include "tests/bench/hand.h"

#include "tests/bench/stalls.h"
#include "ui/widgets/plots/plot-renderer.h"
#include "ui/widgets/plots/plot-view.h"

#define MOVE_MILLISECONDS 16
#define FIRST_POSITION 0.3
#define TRAVEL 0.4

typedef struct {
  KsPanel *panel;
  GtkRange *scale;
  const char *parameter;
  double values[KS_HAND_MOVES], times[KS_HAND_MOVES];
  guint moved, delivered, drawing, painted;
  KsPlotView *view;
  KsPositions *shown;
  KsLatencies latencies;
} Hand;

static gboolean move(gpointer data) {
  Hand *hand = data;
  hand->times[hand->moved] = ks_clock_read(CLOCK_MONOTONIC);
  gtk_range_set_value(hand->scale, FIRST_POSITION + TRAVEL * hand->moved / KS_HAND_MOVES);
  hand->values[hand->moved++] = ks_spec_get(ks_panel_get_spec(hand->panel), hand->parameter);
  return hand->moved < KS_HAND_MOVES;
}

static void on_picture(Hand *hand) {
  g_assert_no_error(ks_panel_get_status(hand->panel)->error);
  double value = ks_spec_get(&ks_panel_get_scored(hand->panel)->embedding->spec, hand->parameter);
  double now = ks_clock_read(CLOCK_MONOTONIC);
  guint answered = hand->moved;
  while (answered > hand->delivered && hand->values[answered - 1] != value)
    answered--;
  hand->latencies.pictures += answered > hand->delivered;
  for (; hand->delivered < answered; hand->delivered++)
    hand->latencies.delivered[hand->delivered] = now - hand->times[hand->delivered];
}

/* Many points are drawn on another thread. A new image then shows what had been delivered when the
 * last one appeared. */
static guint count_shown(Hand *hand) {
  KsPlot plot;
  if (!ks_plot_view_get_plot(hand->view, &plot) || !ks_plot_view_is_drawing(hand->view) ||
      plot.positions->count <= KS_MOST_POINTS_AT_ONCE)
    return hand->drawing = hand->delivered;
  if (plot.positions == hand->shown)
    return hand->painted;
  KS_SHARED_SET(hand->shown, plot.positions);
  guint shown = hand->drawing;
  hand->drawing = hand->delivered;
  return shown;
}

static void on_painted(Hand *hand) {
  double now = ks_clock_read(CLOCK_MONOTONIC);
  for (guint shown = count_shown(hand); hand->painted < shown; hand->painted++)
    hand->latencies.painted[hand->painted] = now - hand->times[hand->painted];
}

/* Rounded values repeat, and a move that changes nothing gets no picture of its own. It takes
 * the times of the last move that did. */
static gboolean is_answered(Hand *hand) {
  if (hand->moved == KS_HAND_MOVES && !ks_panel_get_status(hand->panel)->busy)
    on_picture(hand);
  return hand->painted == KS_HAND_MOVES;
}

KsLatencies ks_hand_drag(KsWindow *window, guint panel, const char *parameter) {
  GtkWidget *slider = ks_test_find(ks_test_get_panel_view(window, panel), parameter);
  Hand hand = {ks_test_get_panel(window, panel), ks_test_find(slider, "GtkScale"),
               .parameter = parameter,
               .view = ks_test_find(ks_test_get_panel_view(window, panel), "KsPlotView")};
  GdkFrameClock *clock = gtk_widget_get_frame_clock(slider);
  g_signal_connect_swapped(hand.panel, "picture-changed", G_CALLBACK(on_picture), &hand);
  g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(on_painted), &hand);
  g_timeout_add(MOVE_MILLISECONDS, move, &hand);
  while (!is_answered(&hand))
    g_main_context_iteration(NULL, TRUE);
  g_signal_handlers_disconnect_by_data(hand.panel, &hand);
  g_signal_handlers_disconnect_by_data(clock, &hand);
  ks_shared_unref(hand.shown);
  for (guint i = 1; i < KS_HAND_MOVES; i++)
    if (hand.values[i] == hand.values[i - 1]) {
      hand.latencies.delivered[i] = hand.latencies.delivered[i - 1];
      hand.latencies.painted[i] = hand.latencies.painted[i - 1];
    }
  return hand.latencies;
}
