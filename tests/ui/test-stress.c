/* Thousands of random actions on one window, most of them in mid-fit.
 *
 * KERNELSCOPE_STRESS_SEED and KERNELSCOPE_STRESS_ACTIONS choose the run; -m thorough makes it ten
 * times as long. What is on screen depends on timing, so a seed repeats a run only roughly. */
#include "app/desktop/actions.h"
#include "tests/ui/stress/census.h"
#include "tests/ui/stress/journal.h"
#include "tests/ui/stress/user.h"

#define ACTIONS 2000
#define ACTIONS_BETWEEN_CHECKS 200
#define MOST_ROWS_CHECKED 180
/* Cairo's and pixman's bounded caches of glyphs gain up to 5 MB in the second half. Our own objects
 * and blocks are counted exactly, by the census. */
#define HEAP_SLACK (8 << 20)

static guint read_setting(const char *name, guint usual) {
  guint64 value = usual;
  g_autoptr(GError) error = NULL;
  if (g_getenv(name))
    g_ascii_string_to_unsigned(g_getenv(name), 10, 0, G_MAXUINT, &value, &error);
  g_assert_no_error(error);
  return (guint)value;
}

static void run_for(guint iterations) {
  for (guint i = 0; i < iterations; i++)
    ks_test_iterate();
}

static gboolean is_any_previewing(KsSession *session) {
  for (guint i = 0; i < ks_session_count_panels(session); i++)
    if (ks_panel_is_previewing(ks_session_get_panel(session, i)))
      return TRUE;
  return FALSE;
}

static void come_to_rest(KsUser *user) {
  ks_journal_note("come to rest");
  ks_user_let_go(user);
  do {
    KS_TEST_WAIT(!is_any_previewing(ks_window_get_session(user->window)));
    ks_test_settle(user->window);
  } while (is_any_previewing(ks_window_get_session(user->window)));
}

/* Whether or not another panel is maximised over it. */
static gboolean shows_failure(GtkWidget *view) {
  GtkWidget *part = ks_test_find(view, "failure");
  while (part != view && gtk_widget_get_visible(part))
    part = gtk_widget_get_parent(part);
  return part == view;
}

static void check_panel(KsWindow *window, guint index) {
  KsPanel *panel = ks_test_get_panel(window, index);
  const KsProblem *problem = ks_session_get_prepared(ks_window_get_session(window))->problem;
  g_autofree char *spec = ks_spec_to_string(ks_panel_get_spec(panel));
  ks_journal_note("check panel %u: %s", index + 1, spec);
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsEmbedding) cold = ks_fit_run(context, problem, ks_panel_get_spec(panel));
  const GError *error = ks_panel_get_status(panel)->error;
  g_assert_cmpstr(error ? error->message : NULL, ==, cold ? NULL : context->error->message);
  g_assert_cmpint(shows_failure(ks_test_get_panel_view(window, index)), ==, !cold);
  const KsScoredEmbedding *scored = ks_panel_get_scored(panel);
  g_assert_cmpint(!scored, ==, !cold);
  if (!cold)
    return;
  g_assert_true(scored->embedding->problem == problem);
  g_assert_true(scored->embedding->finished && !scored->embedding->preview);
  g_assert_true(ks_spec_equal(&scored->embedding->spec, &cold->spec));
  const KsDense *want = cold->coordinates, *got = scored->embedding->coordinates;
  g_assert_cmpmem(got->values, ks_dense_size(got), want->values, ks_dense_size(want));
}

static void check_panels(KsUser *user) {
  KsSession *session = ks_window_get_session(user->window);
  KS_TEST_WAIT(!ks_session_is_loading(session));
  if (!ks_window_shows_data(user->window))
    return;
  /* Lessons use more rows than can be fitted to the end twice over in a quick test. */
  if (ks_problem_count_points(ks_session_get_prepared(session)->problem) > MOST_ROWS_CHECKED) {
    ks_journal_note("take a sample");
    gtk_spin_button_set_value(ks_test_find(ks_test_find(user->window, "KsDataControls"), "sample"),
                              MOST_ROWS_CHECKED / 2.0);
  }
  come_to_rest(user);
  for (guint i = 0; i < ks_session_count_panels(session); i++)
    check_panel(user->window, i);
}

static void close_tools(KsWindow *window) {
  ks_dock_close(ks_window_get_dock(window, KS_DOCK_BESIDE));
  ks_dock_close(ks_window_get_dock(window, KS_DOCK_BELOW));
}

/* Brings the window to the same plain state each time, so that only what it forgot can differ. */
static gsize measure_heap(KsUser *user) {
  ks_studies_show_own(ks_window_get_studies(user->window));
  KsSession *session = ks_window_get_session(user->window);
  close_tools(user->window);
  g_action_group_change_action_state(G_ACTION_GROUP(user->window), "present",
                                     g_variant_new_boolean(FALSE));
  while (ks_session_count_panels(session) > 1)
    ks_session_remove_panel(session, ks_session_get_panel(session, 0));
  gtk_widget_activate_action(ks_test_get_panel_view(user->window, 0), "panel.method", "s", "pca");
  ks_user_act(user, "open", "iris");
  come_to_rest(user);
  ks_history_clear(ks_window_get_history(user->window));
  run_for(300);
  ks_cache_clear(ks_runner_get_cache(ks_session_get_runner(session)));
  return ks_census_measure_heap();
}

static void act_at_random(KsUser *user, guint count) {
  for (guint done = 1; done <= count; done++) {
    while (!ks_user_move(user))
      continue;
    ks_user_hesitate(user);
    if (done % ACTIONS_BETWEEN_CHECKS == 0 || done == count)
      check_panels(user);
  }
}

static void close_leaving_nothing(KsWindow *window) {
  ks_journal_note("close the window");
  g_autoptr(KsRunner) runner = ks_shared_ref(ks_session_get_runner(ks_window_get_session(window)));
  gtk_window_destroy(GTK_WINDOW(window));
  g_autofree char *alive = NULL;
  /* Workers let go of their requests as they end. */
  for (int i = 0; i < 300 && g_strcmp0(alive, "") != 0; i++) {
    run_for(10);
    ks_cache_clear(ks_runner_get_cache(runner));
    g_free(alive);
    alive = ks_census_describe();
  }
  g_assert_cmpstr(alive, ==, "");
}

static KsUser sit_down(const char *command_line) {
  ks_journal_start(g_test_get_path());
  return (KsUser){.window = ks_test_open_window(command_line)};
}

static void open_settings(KsWindow *window, guint index) {
  gtk_menu_button_popup(ks_test_find(ks_test_get_panel_view(window, index), "settings"));
  run_for(100);
}

static void remove_panel(KsWindow *window, guint index) {
  gtk_widget_activate_action(ks_test_get_panel_view(window, index), "panel.remove", NULL);
}

static void test_remove_with_settings_open(void) {
  KsUser user = sit_down("iris --method kpca --method kpca --method pca");
  open_settings(user.window, 0);
  remove_panel(user.window, 0);
  open_settings(user.window, 0);
  gtk_widget_grab_focus(ks_test_find(user.window, "KsPlotView"));
  remove_panel(user.window, 0);
  run_for(100);
  close_leaving_nothing(user.window);
}

static void test_close_with_settings_open(void) {
  KsUser user = sit_down("iris --method kpca");
  open_settings(user.window, 0);
  close_leaving_nothing(user.window);
}

static void test_move_with_settings_open(void) {
  KsUser user = sit_down("iris --method pca --method kspca");
  KsSession *session = ks_window_get_session(user.window);
  ks_session_set_maximised(session, ks_test_get_panel(user.window, 1));
  GtkWidget *view = ks_test_get_panel_view(user.window, 1);
  int half = gtk_widget_get_width(GTK_WIDGET(user.window)) / 2;
  KS_TEST_WAIT(gtk_widget_get_width(view) > half);
  GtkMenuButton *button = ks_test_find(view, "settings");
  gtk_menu_button_popup(button);
  KS_TEST_WAIT(gtk_widget_get_mapped(GTK_WIDGET(gtk_menu_button_get_popover(button))));
  ks_session_set_maximised(session, NULL);
  KS_TEST_WAIT(gtk_widget_get_width(view) < half);
  close_leaving_nothing(user.window);
}

static void test_remove_focused_panels(void) {
  KsUser user = sit_down("iris --method kpca --method kpca --method kpca --method pca");
  for (int i = 0; i < 3; i++) {
    gtk_widget_grab_focus(ks_test_find(user.window, i ? "GtkEntry" : "KsPlotView"));
    gpointer view = NULL;
    g_set_weak_pointer(&view, ks_test_get_panel_view(user.window, 0));
    remove_panel(user.window, 0);
    g_assert_null(view);
  }
  run_for(100);
  close_leaving_nothing(user.window);
}

static void test_panel_menu_made_on_demand(void) {
  KsUser user = sit_down("iris --method pca --method pca");
  GtkMenuButton *button = ks_test_find(user.window, "panel-menu");
  g_assert_null(gtk_menu_button_get_popover(button));
  gtk_menu_button_popup(button);
  KS_TEST_WAIT(gtk_widget_get_mapped(GTK_WIDGET(gtk_menu_button_get_popover(button))));
  remove_panel(user.window, 0);
  run_for(100);
  close_leaving_nothing(user.window);
}

static void test_slider_hidden_in_mid_drag(void) {
  KsUser user = sit_down("iris --method pca --method kpca");
  KsPanel *panel = ks_test_get_panel(user.window, 1);
  GtkWidget *scale =
      ks_test_find(ks_test_find(ks_test_get_panel_view(user.window, 1), "bandwidth"), "GtkScale");
  ks_user_press(&user, scale);
  gtk_range_set_value(GTK_RANGE(scale), 0.3);
  g_assert_true(ks_panel_is_previewing(panel));
  ks_user_act(&user, "maximise", NULL);
  g_assert_false(gtk_widget_get_mapped(scale));
  come_to_rest(&user);
  check_panel(user.window, 1);
  close_leaving_nothing(user.window);
}

static void test_toast_without_frames(void) {
  KsUser user = sit_down("iris --method pca");
  ks_window_toast(user.window, "Unseen");
  GtkWidget *toast = ks_test_find(user.window, "AdwToastWidget");
  g_signal_emit_by_name(gtk_widget_get_last_child(toast), "clicked");
  g_assert_true(gtk_widget_get_can_target(toast));
  /* Longer than either of its animations. */
  g_usleep(G_USEC_PER_SEC / 2);
  KS_TEST_WAIT(!ks_test_find(user.window, "AdwToastWidget"));
  run_for(100);
  close_leaving_nothing(user.window);
}

static void test_random_actions(void) {
  guint seed = read_setting("KERNELSCOPE_STRESS_SEED", 1);
  guint count = read_setting("KERNELSCOPE_STRESS_ACTIONS", ACTIONS * (g_test_thorough() ? 10 : 1));
  g_autofree char *heading =
      g_strdup_printf("KERNELSCOPE_STRESS_SEED=%u KERNELSCOPE_STRESS_ACTIONS=%u", seed, count);
  ks_journal_start(heading);
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  KsUser user = {ks_test_open_window("iris"), random, NULL};
  act_at_random(&user, count / 2);
  gsize halfway = measure_heap(&user);
  act_at_random(&user, count / 2);
  gsize end = measure_heap(&user);
  g_test_message("Heap in use: %zu kB halfway, %zu kB at the end", halfway / 1000, end / 1000);
  g_assert_cmpuint(end, <, halfway + HEAP_SLACK);

  /* It is closed in the thick of things. */
  for (int i = 0; i < 100; i++) {
    ks_user_move(&user);
    ks_user_hesitate(&user);
  }
  close_leaving_nothing(user.window);
}

int main(int argc, char **argv) {
  ks_census_start();
  /* Lessons take their offline steps, whatever has been downloaded on this machine. */
  g_unsetenv("KERNELSCOPE_DATA");
  g_setenv("XDG_CACHE_HOME", "/dev/null", TRUE);
  /* Mesa leaks when it has no cache. */
  g_setenv("GDK_DEBUG", "gl-disable", TRUE);
  ks_test_window_init(&argc, &argv);
  ks_census_excuse();
  g_test_add_func("/stress/remove-with-settings-open", test_remove_with_settings_open);
  g_test_add_func("/stress/close-with-settings-open", test_close_with_settings_open);
  g_test_add_func("/stress/move-with-settings-open", test_move_with_settings_open);
  g_test_add_func("/stress/remove-focused-panels", test_remove_focused_panels);
  g_test_add_func("/stress/panel-menu-made-on-demand", test_panel_menu_made_on_demand);
  g_test_add_func("/stress/slider-hidden-in-mid-drag", test_slider_hidden_in_mid_drag);
  g_test_add_func("/stress/toast-without-frames", test_toast_without_frames);
  g_test_add_func("/stress/random-actions", test_random_actions);
  return ks_test_window_run();
}
