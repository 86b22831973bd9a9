/* The things that the restless user does, and how often. */
#include "engine/methods/registry.h"
#include "tests/ui/stress/journal.h"
#include "tests/ui/stress/user.h"
#include "ui/study/experiments/experiment.h"
#include "ui/study/lessons/lesson.h"
#include "ui/tools/painting-canvas.h"
#include "ui/widgets/panels/panel-view.h"
#include "ui/widgets/panels/slider.h"
#include "ui/widgets/plots/plot-view.h"

static guint roll(KsUser *user, guint count) {
  return (guint)g_rand_int_range(user->random, 0, (gint32)count);
}

static gconstpointer choose(KsUser *user, gconstpointer null_terminated) {
  const gconstpointer *items = null_terminated;
  guint count = 0;
  while (items[count])
    count++;
  return items[roll(user, count)];
}

static const char *choose_word(KsUser *user, const char *words) {
  g_auto(GStrv) each = g_strsplit(words, " ", -1);
  return g_intern_string(choose(user, each));
}

/* A new reference, or NULL if there is none on screen. */
static GtkWidget *choose_widget(KsUser *user, GType type) {
  g_autoptr(GPtrArray) found = ks_user_list(user, type);
  return found->len ? g_object_ref(found->pdata[roll(user, found->len)]) : NULL;
}

static void note(const char *verb, GtkWidget *widget, double value) {
  GtkWidget *owner = gtk_widget_get_parent(widget);
  while (!g_str_has_prefix(G_OBJECT_TYPE_NAME(owner), "Ks"))
    owner = gtk_widget_get_parent(owner);
  ks_journal_note("%s %s in %s: %g", verb, gtk_widget_get_name(widget), gtk_widget_get_name(owner),
                  value);
}

static gboolean act(KsUser *user, const char *actions) {
  return ks_user_act(user, choose_word(user, actions), NULL);
}

static gboolean open_data(KsUser *user, const char *names) {
  return ks_user_act(user, "open", choose_word(user, names));
}

static gboolean take_tool(KsUser *user, const char *names) {
  return ks_user_act(user, "tool", choose_word(user, names));
}

static gboolean add_panel(KsUser *user, const char *unused) {
  return ks_user_act(user, "add-panel", ((const KsMethod *)choose(user, ks_methods()))->name);
}

static gboolean start_experiment(KsUser *user, const char *unused) {
  const KsExperiment *experiment = choose(user, ks_experiments());
  return ks_user_act(user, "experiment", experiment->about.name);
}

static gboolean start_lesson(KsUser *user, const char *unused) {
  g_auto(GStrv) names = ks_lesson_list_bundled();
  return ks_user_act(user, "lesson", choose(user, names));
}

static gboolean act_on_panel(KsUser *user, const char *actions) {
  g_autoptr(GtkWidget) view = choose_widget(user, KS_TYPE_PANEL_VIEW);
  if (!view)
    return FALSE;
  const char *action = choose_word(user, actions);
  const KsMethod *method = g_str_equal(action, "panel.method") ? choose(user, ks_methods()) : NULL;
  ks_journal_note("%s %s", action, method ? method->name : "");
  gtk_widget_grab_focus(ks_test_find(view, "KsPlotView"));
  return gtk_widget_activate_action(view, action, method ? "s" : NULL, method ? method->name : "");
}

static gboolean toggle_settings(KsUser *user, const char *unused) {
  g_autoptr(GtkWidget) popover = choose_widget(user, GTK_TYPE_POPOVER);
  g_autoptr(GtkWidget) view = choose_widget(user, KS_TYPE_PANEL_VIEW);
  ks_journal_note(popover ? "close a popover" : "open a panel's settings");
  if (popover)
    gtk_popover_popdown(GTK_POPOVER(popover));
  else if (view && gtk_widget_get_width(view) > 0)
    gtk_menu_button_popup(ks_test_find(view, "settings"));
  return popover || view;
}

static gboolean slide(KsUser *user, GtkWidget *scale) {
  GtkAdjustment *range = gtk_range_get_adjustment(GTK_RANGE(scale));
  double low = gtk_adjustment_get_lower(range), high = gtk_adjustment_get_upper(range);
  /* Past the ends too, for that is where a hand most often leaves it. */
  double value = low + (high - low) * g_rand_double_range(user->random, -0.1, 1.1);
  note("slide", scale, value);
  gtk_range_set_value(GTK_RANGE(scale), value);
  return TRUE;
}

static gboolean nudge_slider(KsUser *user, const char *unused) {
  g_autoptr(GtkWidget) scale = choose_widget(user, GTK_TYPE_SCALE);
  return scale && slide(user, scale);
}

static gboolean drag(KsUser *user, const char *unused) {
  if (!user->held) {
    GType types[] = {KS_TYPE_SLIDER, KS_TYPE_SLIDER, KS_TYPE_PLOT_VIEW, KS_TYPE_PAINTING_CANVAS};
    g_autoptr(GtkWidget) widget = choose_widget(user, types[roll(user, G_N_ELEMENTS(types))]);
    GtkWidget *target = KS_IS_SLIDER(widget) ? ks_test_find(widget, "GtkScale") : widget;
    if (!target || !gtk_widget_is_sensitive(target))
      return FALSE;
    ks_user_press(user, target);
  }
  if (!user->held)
    return TRUE;
  g_autoptr(GtkWidget) held = g_object_ref(user->held);
  if (GTK_IS_SCALE(held))
    return slide(user, held);
  double right = g_rand_double_range(user->random, -300, 300);
  double down = g_rand_double_range(user->random, -300, 300);
  note("drag", held, right);
  g_signal_emit_by_name(ks_test_find_controller(held, GTK_TYPE_GESTURE_DRAG), "drag-update", right,
                        down);
  return TRUE;
}

static gboolean release(KsUser *user, const char *unused) {
  return ks_user_release(user);
}

static gboolean hover(KsUser *user, const char *unused) {
  g_autoptr(GtkWidget) plot = choose_widget(user, KS_TYPE_PLOT_VIEW);
  if (!plot)
    return FALSE;
  double x = g_rand_double_range(user->random, 0.3, 0.7) * gtk_widget_get_width(plot);
  double y = g_rand_double_range(user->random, 0.3, 0.7) * gtk_widget_get_height(plot);
  note("hover over", plot, x);
  g_signal_emit_by_name(ks_test_find_controller(plot, GTK_TYPE_EVENT_CONTROLLER_MOTION), "motion",
                        x, y);
  return TRUE;
}

static gboolean type(KsUser *user, const char *texts) {
  g_autoptr(GtkWidget) entry =
      choose_widget(user, roll(user, 2) ? GTK_TYPE_ENTRY : GTK_TYPE_SEARCH_ENTRY);
  if (!entry)
    return FALSE;
  const char *text = choose_word(user, texts);
  note("type in", entry, g_ascii_strtod(text, NULL));
  gtk_widget_grab_focus(entry);
  ks_test_type(entry, text);
  return TRUE;
}

static gboolean pick_choice(KsUser *user, const char *unused) {
  g_autoptr(GtkWidget) widget = choose_widget(user, GTK_TYPE_DROP_DOWN);
  GListModel *choices = widget ? gtk_drop_down_get_model(GTK_DROP_DOWN(widget)) : NULL;
  if (!choices || g_list_model_get_n_items(choices) == 0)
    return FALSE;
  guint index = roll(user, g_list_model_get_n_items(choices));
  note("choose from", widget, index);
  gtk_drop_down_set_selected(GTK_DROP_DOWN(widget), index);
  return TRUE;
}

static gboolean spin(KsUser *user, const char *unused) {
  g_autoptr(GtkWidget) widget = choose_widget(user, GTK_TYPE_SPIN_BUTTON);
  if (!widget)
    return FALSE;
  double low, high;
  gtk_spin_button_get_range(GTK_SPIN_BUTTON(widget), &low, &high);
  double value = low + roll(user, (guint)MIN(high - low, 150) + 1);
  note("spin", widget, value);
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(widget), value);
  return TRUE;
}

static gboolean tick(KsUser *user, const char *unused) {
  g_autoptr(GtkWidget) widget = choose_widget(user, GTK_TYPE_CHECK_BUTTON);
  if (widget)
    note("tick", widget, !gtk_check_button_get_active(GTK_CHECK_BUTTON(widget)));
  return widget && gtk_widget_activate(widget);
}

/* Not those that download, ask for a file, open a menu or close the window. */
static gboolean is_safe(GtkWidget *button) {
  const char *action = gtk_actionable_get_action_name(GTK_ACTIONABLE(button));
  GtkWidget *parent = gtk_widget_get_parent(button);
  return !GTK_IS_MENU_BUTTON(parent) && !GTK_IS_DROP_DOWN(parent) &&
         !(action &&
           g_regex_match_simple("download|open|import|export|save|^window", action, 0, 0));
}

static gboolean click(KsUser *user, const char *unused) {
  g_autoptr(GtkWidget) button = choose_widget(user, GTK_TYPE_BUTTON);
  if (!button || !is_safe(button))
    return FALSE;
  const char *action = gtk_actionable_get_action_name(GTK_ACTIONABLE(button));
  note(action ? action : "click", button, 1);
  g_signal_emit_by_name(button, "clicked");
  return TRUE;
}

gboolean ks_user_move(KsUser *user) {
  static const struct {
    guint weight;
    gboolean (*make)(KsUser *user, const char *words);
    const char *words;
  } moves[] = {
      {40, drag, NULL},
      {16, release, NULL},
      {8, nudge_slider, NULL},
      {30, click, NULL},
      {10, pick_choice, NULL},
      {8, spin, NULL},
      {5, tick, NULL},
      {5, hover, NULL},
      {5, type, "0 1 2 3 0.5 -1 40% nan wide setosa"},
      {6, toggle_settings, NULL},
      {12, act_on_panel, "panel.method"},
      {7, act_on_panel, "panel.remove"},
      {8, act_on_panel, "panel.pause panel.pause panel.restart panel.reset-parameters"},
      {3, add_panel, NULL},
      {6, act, "duplicate maximise align"},
      {4, open_data, "iris iris wine wine diabetes parabola xor rings no-such-data"},
      {4, act, "cancel-load"},
      {12, act, "undo undo redo"},
      {2, take_tool, "pan box lasso"},
      {10, act, "select-all select-none select-inverse search embed-selection step-back"},
      {10, act, "inspector explain scores sweep tune paint"},
      {8, act,
       "rows groups markers suspects find-clusters keep-colours name-selection correct-label"},
      {2, start_experiment, NULL},
      {1, start_lesson, NULL},
      {16, act, "lesson-next lesson-next lesson-previous lesson-retry lesson-leave"},
      {1, act, "present"},
  };
  guint total = 0, index = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(moves); i++)
    total += moves[i].weight;
  for (guint left = roll(user, total); left >= moves[index].weight; index++)
    left -= moves[index].weight;
  return moves[index].make(user, moves[index].words);
}
