#include "ui/widgets/panels/panel-stage.h"

#include "datasets/options/remedy.h"
#include "datasets/table/local-numbers.h"
#include "engine/core/memory-budget.h"
#include "ui/plot/captions.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/plots/plot-view.h"

struct _KsPanelStage {
  AdwBin parent_instance;
  KsSession *session;
  KsPanel *panel;
  GtkWidget *overlay, *plot, *progress, *activity, *failure, *failure_message, *sample_button;
  gsize offered_rows;
};

G_DEFINE_FINAL_TYPE(KsPanelStage, ks_panel_stage, ADW_TYPE_BIN)

gboolean ks_panel_stage_is_stale(KsPanelStage *self) {
  const KsScoredEmbedding *scored = ks_panel_get_scored(self->panel);
  return scored && scored->embedding->spec.method != ks_panel_get_spec(self->panel)->method;
}

static gsize suggest_sample(KsPanelStage *self) {
  const KsPrepared *prepared = ks_panel_get_prepared(self->panel);
  return prepared ? ks_fit_suggest_sample(ks_panel_get_spec(self->panel), &prepared->problem->shape)
                  : 0;
}

static void show_failure(KsPanelStage *self, const GError *error) {
  gtk_widget_set_visible(self->failure, error != NULL);
  g_autofree char *message = ks_message_drop_flags(error ? error->message : "");
  gtk_label_set_text(GTK_LABEL(self->failure_message), message);
  self->offered_rows =
      g_error_matches(error, KS_ERROR, KS_ERROR_TOO_LARGE) ? suggest_sample(self) : 0;
  gtk_widget_set_visible(self->sample_button, self->offered_rows > 0);
  if (self->offered_rows) {
    g_autofree char *rows = ks_count_format(self->offered_rows);
    g_autofree char *label = g_strdup_printf("Use a Sample of %s Rows", rows);
    gtk_button_set_label(GTK_BUTTON(self->sample_button), label);
  }
}

static char *describe_activity(KsPanelStage *self, const KsPanelStatus *status) {
  const KsScoredEmbedding *scored = ks_panel_get_scored(self->panel);
  if (status->paused)
    return g_strdup("Paused");
  if (status->activity)
    return g_strconcat(status->activity, "…", NULL);
  if (scored && !scored->embedding->finished && !scored->embedding->preview)
    return g_strdup_printf("Step %u", scored->embedding->steps);
  return g_strdup(!scored ? "Starting…" : status->fraction >= 0 ? "Refining…" : "");
}

static void show_status(KsPanelStage *self) {
  const KsPanelStatus *status = ks_panel_get_status(self->panel);
  gboolean working = status->busy && !status->quiet;
  g_autofree char *activity = working ? describe_activity(self, status) : g_strdup("");
  gtk_label_set_text(GTK_LABEL(self->activity), activity);
  gtk_widget_set_visible(self->activity, *activity != '\0');
  gtk_widget_set_visible(self->progress, working && status->fraction >= 0);
  gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), CLAMP(status->fraction, 0, 1));
  show_failure(self, status->error);

  /* Another method's picture stays, faded, so that the new one has somewhere to glide from. */
  gtk_widget_set_opacity(self->plot, ks_panel_stage_is_stale(self) ? 0.35 : 1);
}

static void on_use_sample(GtkWidget *widget, const char *action, GVariant *unused) {
  KsPanelStage *self = KS_PANEL_STAGE(widget);
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, ks_session_get_options(self->session));
  options.sample = self->offered_rows;
  ks_session_set_options(self->session, &options);
}

KsPanelStage *ks_panel_stage_new(KsSession *session, KsPanel *panel) {
  KsPanelStage *self = g_object_new(KS_TYPE_PANEL_STAGE, NULL);
  self->session = g_object_ref(session);
  self->panel = g_object_ref(panel);
  self->plot = ks_plot_view_new(session, panel);
  gtk_overlay_set_child(GTK_OVERLAY(self->overlay), self->plot);
  KS_FOLLOW(panel, "status-changed", show_status, self);
  show_status(self);
  return self;
}

static void ks_panel_stage_finalize(GObject *object) {
  KsPanelStage *self = KS_PANEL_STAGE(object);
  g_object_unref(self->session);
  g_object_unref(self->panel);
  G_OBJECT_CLASS(ks_panel_stage_parent_class)->finalize(object);
}

static void ks_panel_stage_class_init(KsPanelStageClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ks_panel_stage_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, KS_RESOURCE("panel-stage.ui"));
  gtk_widget_class_bind_template_child(widget_class, KsPanelStage, overlay);
  gtk_widget_class_bind_template_child(widget_class, KsPanelStage, progress);
  gtk_widget_class_bind_template_child(widget_class, KsPanelStage, activity);
  gtk_widget_class_bind_template_child(widget_class, KsPanelStage, failure);
  gtk_widget_class_bind_template_child(widget_class, KsPanelStage, failure_message);
  gtk_widget_class_bind_template_child(widget_class, KsPanelStage, sample_button);
  gtk_widget_class_install_action(widget_class, "panel.use-sample", NULL, on_use_sample);
}

static void ks_panel_stage_init(KsPanelStage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
