#include "ui/tools/trial-page.h"

#include "ui/study/restore.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/plots/chart-view.h"

/* So that a slider on its way does not start it at every step. */
#define REST_MILLISECONDS 400

G_DECLARE_FINAL_TYPE(KsTrialPage, ks_trial_page, KS, TRIAL_PAGE, GtkBox)
struct _KsTrialPage {
  GtkBox parent_instance;
  KsSession *session;
  const KsTrial *trial;
  KsLane *lane;
  KsContest *contest; /* What it shows or is working on, or NULL. */
  gboolean finished;
  guint timeout;
  GtkWidget *rounds, *verdict, *note, *charts[2];
};
G_DEFINE_FINAL_TYPE(KsTrialPage, ks_trial_page, GTK_TYPE_BOX)

static void show_outcome(KsTrialPage *self, const KsOutcome *outcome) {
  gtk_label_set_text(GTK_LABEL(self->verdict), outcome->verdict);
  gtk_label_set_text(GTK_LABEL(self->note), outcome->note ? outcome->note : "");
  ks_chart_view_set_chart(self->charts[0], outcome->charts[0]);
  ks_chart_view_set_chart(self->charts[1], outcome->charts[1]);
  gtk_widget_set_visible(self->charts[1], outcome->charts[1] != NULL);
}

static void on_update(const KsUpdate *update, gpointer data) {
  KsTrialPage *self = data;
  const KsOutcome *outcome = update->result;
  self->finished = !update->busy;
  if (update->error) {
    g_autofree char *text = g_strconcat(update->error->message, ".", NULL);
    show_outcome(self, &(KsOutcome){.verdict = text});
  } else if (outcome) {
    show_outcome(self, outcome);
    if (outcome->comparison)
      ks_session_keep_repeats(self->session, outcome->comparison);
  }
}

static gsize get_rounds(KsTrialPage *self) {
  return self->rounds ? (gsize)gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->rounds)) : 0;
}

static void stop(KsTrialPage *self) {
  g_clear_handle_id(&self->timeout, g_source_remove);
  g_clear_pointer(&self->contest, ks_shared_unref);
  self->finished = FALSE;
  if (self->lane)
    ks_lane_cancel(self->lane);
}

static gboolean start(gpointer data) {
  KsTrialPage *self = data;
  self->timeout = 0;
  if (ks_session_count_panels(self->session) == 0)
    return G_SOURCE_REMOVE;
  self->contest = ks_contest_new(self->session, get_rounds(self));
  const KsRepeats *kept = ks_session_get_repeats(self->session);
  if (self->trial->run == ks_trial_repeat && kept &&
      kept->contest->rounds == self->contest->rounds) {
    g_autoptr(KsOutcome) outcome = ks_outcome_new_for_repeats(kept);
    on_update(&(KsUpdate){.result = outcome}, self);
  } else {
    ks_lane_submit(self->lane, self->trial->run, self->contest, KS_REPLACE_NOW);
  }
  return G_SOURCE_REMOVE;
}

static gboolean is_current(KsTrialPage *self) {
  const KsContest *contest = self->contest;
  return contest && contest->rounds == get_rounds(self) &&
         ks_contest_is_current(contest, self->session) &&
         (!self->trial->follows_active ||
          ks_session_get_panel(self->session, (guint)contest->active) ==
              ks_session_get_active(self->session));
}

static void follow(KsTrialPage *self) {
  gboolean shown = self->lane && gtk_widget_get_mapped(GTK_WIDGET(self));
  if (is_current(self) && (shown || self->finished))
    return;
  stop(self);
  if (!shown)
    return;
  show_outcome(self, &(KsOutcome){.verdict = (char *)"Fitting…"});
  self->timeout = g_timeout_add(REST_MILLISECONDS, start, self);
}

static GtkWidget *new_rounds(KsTrialPage *self) {
  const KsTrial *trial = self->trial;
  self->rounds = gtk_spin_button_new_with_range(
      trial->fewest_rounds, ks_parameter_repeats.allowed.maximum, trial->fewest_rounds + 1);
  g_object_set(self->rounds, "name", "rounds", "value", (double)trial->rounds, NULL);
  ks_widget_set_accessible_name(self->rounds, trial->rounds_title);
  KS_FOLLOW(self->rounds, "value-changed", follow, self);
  GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  gtk_box_append(GTK_BOX(line), gtk_label_new(trial->rounds_title));
  gtk_box_append(GTK_BOX(line), self->rounds);
  return line;
}

GtkWidget *ks_trial_page_new(KsSession *session, const KsTrial *trial) {
  KsTrialPage *self = g_object_new(ks_trial_page_get_type(), "name", trial->name, "spacing", 18,
                                   "margin-start", 12, "margin-end", 6, "margin-bottom", 6, NULL);
  self->session = g_object_ref(session);
  self->trial = trial;
  self->lane = ks_lane_new(ks_session_get_runner(session), TRUE, on_update, self);
  GtkBox *side =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  if (trial->rounds_title)
    gtk_box_append(side, new_rounds(self));
  self->verdict = ks_label_new(NULL, NULL, 1);
  gtk_widget_set_name(self->verdict, "verdict");
  self->note = ks_label_new(NULL, "caption dim-label", 1);
  gtk_box_append(side, self->verdict);
  gtk_box_append(side, self->note);
  gtk_box_append(GTK_BOX(self),
                 g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", side, "width-request", 300,
                              "hscrollbar-policy", GTK_POLICY_NEVER, "hexpand", FALSE, NULL));
  for (int i = 0; i < 2; i++) {
    self->charts[i] = ks_chart_view_new(i ? "Each panel’s difference from the best" : trial->title);
    gtk_widget_set_hexpand(self->charts[i], TRUE);
    gtk_box_append(GTK_BOX(self), self->charts[i]);
  }
  ks_session_follow_view(session, G_CALLBACK(follow), self);
  KS_FOLLOW(session, "active-changed", follow, self);
  g_signal_connect_after(self, "map", G_CALLBACK(follow), NULL);
  g_signal_connect_after(self, "unmap", G_CALLBACK(follow), NULL);
  return GTK_WIDGET(self);
}

static void ks_trial_page_dispose(GObject *object) {
  KsTrialPage *self = KS_TRIAL_PAGE(object);
  stop(self);
  g_clear_pointer(&self->lane, ks_lane_close);
  G_OBJECT_CLASS(ks_trial_page_parent_class)->dispose(object);
}

static void ks_trial_page_finalize(GObject *object) {
  g_object_unref(KS_TRIAL_PAGE(object)->session);
  G_OBJECT_CLASS(ks_trial_page_parent_class)->finalize(object);
}

static void ks_trial_page_class_init(KsTrialPageClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_trial_page_dispose;
  G_OBJECT_CLASS(class)->finalize = ks_trial_page_finalize;
}

static void ks_trial_page_init(KsTrialPage *self) {}
