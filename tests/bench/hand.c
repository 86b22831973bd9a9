#include "tests/bench/hand.h"

#include "tests/bench/stalls.h"

#define MOVE_MILLISECONDS 16
#define FIRST_POSITION 0.3
#define TRAVEL 0.4

typedef struct {
  KsPanel *panel;
  GtkRange *scale;
  const char *parameter;
  double values[KS_HAND_MOVES], times[KS_HAND_MOVES];
  guint moved, delivered, painted;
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

static void on_painted(Hand *hand) {
  double now = ks_clock_read(CLOCK_MONOTONIC);
  for (; hand->painted < hand->delivered; hand->painted++)
    hand->latencies.painted[hand->painted] = now - hand->times[hand->painted];
}

/* Rounded values repeat, and a move that changes nothing gets no picture of its own. */
static gboolean is_answered(Hand *hand) {
  if (hand->moved == KS_HAND_MOVES && !ks_panel_get_status(hand->panel)->busy)
    on_picture(hand);
  return hand->painted == KS_HAND_MOVES;
}

KsLatencies ks_hand_drag(KsWindow *window, guint panel, const char *parameter) {
  GtkWidget *slider = ks_test_find(ks_test_get_panel_view(window, panel), parameter);
  Hand hand = {ks_test_get_panel(window, panel), ks_test_find(slider, "GtkScale"),
               .parameter = parameter};
  GdkFrameClock *clock = gtk_widget_get_frame_clock(slider);
  g_signal_connect_swapped(hand.panel, "picture-changed", G_CALLBACK(on_picture), &hand);
  g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(on_painted), &hand);
  g_timeout_add(MOVE_MILLISECONDS, move, &hand);
  while (!is_answered(&hand))
    g_main_context_iteration(NULL, TRUE);
  g_signal_handlers_disconnect_by_data(hand.panel, &hand);
  g_signal_handlers_disconnect_by_data(clock, &hand);
  return hand.latencies;
}
