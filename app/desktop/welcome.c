#include "app/desktop/welcome.h"

#include "ui/study/lessons/progress.h"
#include "ui/widgets/window/notice-bar.h"

static void on_dismiss(GSimpleAction *action, GVariant *unused, gpointer bar) {
  ks_welcome_dismiss();
  ks_notice_bar_show(bar, NULL);
}

static void on_lesson(GSimpleAction *action, GVariant *unused, gpointer window) {
  g_action_group_activate_action(window, "lesson", g_variant_new_string("01-variance"));
}

static void on_example(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_study_open(ks_window_get_study(window), "wine");
}

void ks_welcome_offer(KsWindow *window) {
  if (ks_welcome_is_dismissed())
    return;
  static const KsNoticeButton buttons[] = {
      {"A Lesson", "win.welcome-lesson", "Ten Minutes on PCA and SPCA"},
      {"Other Data", "win.welcome-example", "The Chemistry of 178 Wines"},
      {"Your File…", "win.open-file", "Or Drop It on the Window"},
      {"Dismiss", "win.welcome-dismiss", "Do Not Show This Again"},
      {NULL, NULL, NULL}};
  GtkWidget *bar = ks_notice_bar_new("welcome", buttons);
  static const GActionEntry actions[] = {{.name = "welcome-lesson", .activate = on_lesson},
                                         {.name = "welcome-example", .activate = on_example}};
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  g_autoptr(GSimpleAction) dismiss = g_simple_action_new("welcome-dismiss", NULL);
  g_signal_connect_object(dismiss, "activate", G_CALLBACK(on_dismiss), bar, 0);
  g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(dismiss));
  ks_window_add_bar(window, bar);
  ks_notice_bar_show(
      bar,
      "Welcome. Each point is a row of the data, and each panel draws them by another method.");
}
