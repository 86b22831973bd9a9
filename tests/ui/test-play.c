/* The play button of a slider. */
#include "engine/methods/registry.h"
#include "tests/ui/window.h"
#include "ui/tools/experiment-view.h"
#include "ui/widgets/panels/slider.h"

#include <math.h>

typedef struct {
  KsWindow *window;
  KsPanel *panel;
  GtkWidget *slider;
} Fixture;

static void press_play(GtkWidget *slider) {
  g_signal_emit_by_name(ks_test_find(slider, "play"), "clicked");
}

static gboolean is_playing(GtkWidget *slider) {
  return g_str_equal(gtk_button_get_icon_name(ks_test_find(slider, "play")),
                     "media-playback-stop-symbolic");
}

static double get_position(GtkWidget *slider) {
  return gtk_range_get_value(ks_test_find(slider, "GtkScale"));
}

static double get_supervision(KsPanel *panel) {
  return ks_spec_get(ks_panel_get_spec(panel), "supervision");
}

static void start(Fixture *f, gconstpointer unused) {
  f->window = ks_test_open_window("wine --method spca:supervision=0.5 --method pca");
  f->panel = g_object_ref(ks_test_get_panel(f->window, 0));
  f->slider = g_object_ref(ks_test_find(f->window, "supervision"));
  press_play(f->slider);
  KS_TEST_WAIT(get_supervision(f->panel) > 0.55);
  g_assert_true(is_playing(f->slider));
  g_assert_true(ks_panel_is_previewing(f->panel));
}

/* A tick callback that was left behind would keep the frame clock running for ever. */
static void wait_for_last_frame(KsWindow *window) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
  for (int quiet = 0; quiet < 100;) {
    gint64 frame = gdk_frame_clock_get_frame_counter(clock);
    ks_test_iterate();
    quiet = gdk_frame_clock_get_frame_counter(clock) == frame ? quiet + 1 : 0;
  }
}

/* However a test stopped it, all must come to rest on a settled fit. */
static void finish(Fixture *f, gconstpointer unused) {
  ks_test_settle(f->window);
  g_assert_false(is_playing(f->slider));
  KsPanel *first = ks_test_get_panel(f->window, 0);
  KS_TEST_WAIT(!ks_panel_is_previewing(first));
  ks_test_settle(f->window);
  g_assert_false(ks_panel_get_scored(first)->embedding->preview);
  g_assert_true(
      ks_spec_equal(&ks_panel_get_scored(first)->embedding->spec, ks_panel_get_spec(first)));
  wait_for_last_frame(f->window);
  g_object_unref(f->slider);
  g_object_unref(f->panel);
  ks_test_close_window(f->window);
}

static void act(KsWindow *window, const char *action) {
  g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
  ks_test_settle(window);
}

static void test_turns_back_in_one_undo_step(Fixture *f, gconstpointer unused) {
  KS_TEST_WAIT(get_supervision(f->panel) == 1);
  KS_TEST_WAIT(get_supervision(f->panel) < 0.9);
  press_play(f->slider);
  double stopped = get_supervision(f->panel);
  ks_test_settle(f->window);
  act(f->window, "undo");
  g_assert_cmpfloat(get_supervision(ks_test_get_panel(f->window, 0)), ==, 0.5);
  g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(f->window), "undo"));
  act(f->window, "redo");
  g_assert_cmpfloat(get_supervision(ks_test_get_panel(f->window, 0)), ==, stopped);
}

static void test_undo_while_playing(Fixture *f, gconstpointer unused) {
  act(f->window, "undo");
  g_assert_cmpfloat(get_supervision(ks_test_get_panel(f->window, 0)), ==, 0.5);
}

static void test_moved_by_hand(Fixture *f, gconstpointer unused) {
  gtk_range_set_value(ks_test_find(f->slider, "GtkScale"), 0);
  g_assert_cmpfloat(get_supervision(f->panel), ==, 0);
}

static void test_typed(Fixture *f, gconstpointer unused) {
  ks_test_type(ks_test_find(f->slider, "GtkEntry"), "0.25");
  g_assert_cmpfloat(get_supervision(f->panel), ==, 0.25);
}

static void test_new_method(Fixture *f, gconstpointer unused) {
  gtk_widget_activate_action(f->slider, "panel.method", "s", "kpca");
  g_assert_true(ks_panel_get_spec(f->panel)->method == ks_method_find("kpca"));
}

static void test_new_data(Fixture *f, gconstpointer unused) {
  gtk_widget_activate_action(f->slider, "win.open", "s", "iris");
  KS_TEST_WAIT(!ks_session_is_loading(ks_window_get_session(f->window)));
  g_assert_false(is_playing(f->slider));
}

static void test_panel_removed(Fixture *f, gconstpointer unused) {
  gtk_widget_activate_action(f->slider, "panel.remove", NULL);
  g_assert_cmpuint(ks_session_count_panels(ks_window_get_session(f->window)), ==, 1);
}

static void test_window_closed(void) {
  Fixture f;
  start(&f, NULL);
  g_object_unref(f.slider);
  g_object_unref(f.panel);
  ks_test_close_window(f.window);
}

static void wait_for_frames(GtkWidget *widget, int count) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
  gint64 last = gdk_frame_clock_get_frame_counter(clock) + count;
  KS_TEST_WAIT(gdk_frame_clock_get_frame_counter(clock) >= last);
}

/* A slider that nothing answers stands for one whose method is very slow. */
static void test_waits_for_pictures(void) {
  KsSpec spec = ks_spec_new(ks_method_find("spca"));
  KsSlider *slider = ks_slider_new(ks_spec_find(&spec, "supervision"), (KsRange){0, 1});
  GtkWidget *widget = GTK_WIDGET(slider);
  GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "child", slider, "visible", TRUE, NULL);
  ks_slider_show(slider, 0.5, FALSE);
  double from = get_position(widget);
  press_play(widget);
  wait_for_frames(widget, 60);
  double held = get_position(widget);
  g_assert_cmpfloat(held, >, from);
  g_assert_cmpfloat(held, <, from + 0.1);
  wait_for_frames(widget, 10);
  g_assert_cmpfloat_with_epsilon(get_position(widget), held, 1e-9);
  ks_slider_note_result(slider);
  KS_TEST_WAIT(get_position(widget) > held + 0.01);
  gtk_window_destroy(window);
}

static void test_experiment(void) {
  KsWindow *window = ks_test_open_window("iris --method pca");
  gtk_widget_activate_action(GTK_WIDGET(window), "win.experiment", "s", "proposition");
  KsExperimentView *view = ks_test_find(window, "KsExperimentView");
  KS_TEST_WAIT(!ks_experiment_view_is_busy(view));
  g_autoptr(KsFindings) before = ks_shared_ref(ks_experiment_view_get_findings(view));
  GtkWidget *slider = ks_test_find(view, "KsSlider");
  double from = get_position(slider);
  press_play(slider);
  /* Further than it would go unanswered. */
  KS_TEST_WAIT(fabs(get_position(slider) - from) > 0.12);
  g_assert_true(ks_experiment_view_get_findings(view) != before);
  press_play(slider);
  KS_TEST_WAIT(!ks_experiment_view_is_busy(view));
  wait_for_last_frame(window);
  ks_test_close_window(window);
}

int main(int argc, char **argv) {
  ks_test_window_init(&argc, &argv);
  g_test_add("/play/one-undo-step", Fixture, NULL, start, test_turns_back_in_one_undo_step, finish);
  g_test_add("/play/undo-while-playing", Fixture, NULL, start, test_undo_while_playing, finish);
  g_test_add("/play/moved-by-hand", Fixture, NULL, start, test_moved_by_hand, finish);
  g_test_add("/play/typed", Fixture, NULL, start, test_typed, finish);
  g_test_add("/play/new-method", Fixture, NULL, start, test_new_method, finish);
  g_test_add("/play/new-data", Fixture, NULL, start, test_new_data, finish);
  g_test_add("/play/panel-removed", Fixture, NULL, start, test_panel_removed, finish);
  g_test_add_func("/play/window-closed", test_window_closed);
  g_test_add_func("/play/waits-for-pictures", test_waits_for_pictures);
  g_test_add_func("/play/experiment", test_experiment);
  return ks_test_window_run();
}
