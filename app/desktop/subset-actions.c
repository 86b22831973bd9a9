#include "app/desktop/actions.h"

#include "datasets/table/local-numbers.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/window/notice-bar.h"

static void on_embed_selection(GSimpleAction *action, GVariant *unused, gpointer window) {
  if (!ks_subsets_embed_selection(ks_study_get_subsets(ks_window_get_study(window))))
    ks_window_toast(window, "Too few rows to embed: select at least " G_STRINGIFY(
                                KS_SUBSET_FEWEST_ROWS) " training rows");
}

static void on_step_back(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_subsets_step_back(ks_study_get_subsets(ks_window_get_study(window)));
}

static const KsSplit *get_subset(KsSession *session) {
  const KsPrepared *prepared = ks_session_get_prepared(session);
  return prepared && prepared->split->options.rows ? prepared->split : NULL;
}

static void refresh(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  const KsSelection *selection = ks_highlights_get_selection(ks_session_get_highlights(session));
  gboolean idle = !ks_session_is_loading(session);
  ks_window_enable(window, "embed-selection",
                   idle && selection && selection->size < selection->count);
  ks_window_enable(window, "step-back", idle && get_subset(session));
}

static void show_count(GtkWidget *bar, KsSession *session) {
  const KsSplit *subset = get_subset(session);
  g_autofree char *part = ks_count_format(subset ? subset->points : 0);
  g_autofree char *whole = ks_count_format(subset ? subset->whole_points : 0);
  g_autofree char *text = subset ? g_strdup_printf("Showing %s of %s rows", part, whole) : NULL;
  ks_notice_bar_show(bar, text);
}

static void follow_study(KsWindow *window) {
  static const KsNoticeButton buttons[] = {
      {"Step Back", "win.step-back", "Return to the Rows Shown Before"}, {0}};
  KsSession *session = ks_window_get_session(window);
  GtkWidget *bar = ks_notice_bar_new("subset-bar", buttons);
  ks_window_add_bar(window, bar);
  KS_FOLLOW(session, "load-changed", show_count, bar);
  KS_FOLLOW(session, "load-changed", refresh, window);
  KS_FOLLOW(ks_session_get_highlights(session), "selection-changed", refresh, window);
  show_count(bar, session);
  refresh(window);
}

void ks_subset_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "embed-selection", .activate = on_embed_selection},
      {.name = "step-back", .activate = on_step_back},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  ks_window_follow_study(window, follow_study);
}
