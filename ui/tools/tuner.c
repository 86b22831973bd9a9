#include "ui/tools/tuner.h"

#include "datasets/table/local-numbers.h"
#include "ui/plot/captions.h"
#include "ui/study/tuning.h"
#include "ui/tools/parameter-menu.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/plots/chart-view.h"
#include "ui/widgets/window/dock.h"

struct _KsTuner {
  GtkBox parent_instance;
  KsLane *lane;
  KsParameterMenu *menu;
  GtkWidget *button, *verdict, *note, *chart;
  /* What the curves are for. */
  KsPanel *panel;
  KsProblem *problem;
  KsSpec spec;
  const KsParameter *parameter;
};

G_DEFINE_FINAL_TYPE(KsTuner, ks_tuner, GTK_TYPE_BOX)

G_GNUC_PRINTF(2, 3) static void say(KsTuner *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  gtk_label_set_text(GTK_LABEL(self->verdict), text);
}

static gboolean is_numeric(KsTuner *self) {
  return self->problem->labels->kind == KS_LABELS_NUMBER;
}

static void show_curves(KsTuner *self, const KsTuning *tuning) {
  const KsParameter *parameter = self->parameter;
  const KsValues *values = &tuning->values;
  g_autoptr(KsChart) chart = ks_chart_new(
      (KsAxis){parameter->title,
               .logarithmic =
                   parameter->scale == KS_SLIDER_LOG || parameter->scale == KS_SLIDER_LOG_ODDS,
               .percent = parameter->percent, .whole = parameter->type == KS_PARAMETER_INTEGER},
      (KsAxis){is_numeric(self) ? "RMSE" : "Error", .percent = !is_numeric(self)});
  double training[KS_MAXIMUM_VALUES], validation[KS_MAXIMUM_VALUES];
  double places[2 * KS_MAXIMUM_VALUES], ends[2 * KS_MAXIMUM_VALUES];
  for (gsize i = 0; i < values->count; i++) {
    training[i] = tuning->errors[i].training;
    validation[i] = tuning->errors[i].held_out;
    places[2 * i] = places[2 * i + 1] = values->at[i];
    ends[2 * i] = validation[i] - tuning->errors[i].standard_error;
    ends[2 * i + 1] = validation[i] + tuning->errors[i].standard_error;
  }
  ks_chart_add(chart, KS_SERIES_CURVE_WITH_POINTS, "Validation", 0, values->at, validation,
               values->count);
  ks_chart_add(chart, KS_SERIES_DASHED, "Training", 1, values->at, training, values->count);
  if (tuning->best >= 0)
    ks_chart_add(chart, KS_SERIES_RULE, "Best", KS_SERIES_INK, &values->at[tuning->best], NULL, 1);
  ks_chart_add(chart, KS_SERIES_SPANS, NULL, 0, places, ends, 2 * values->count);
  ks_chart_view_set_chart(self->chart, chart);
}

static void show_method(KsTuner *self, const KsTuning *tuning) {
  g_autofree char *used = ks_count_format(tuning->rows);
  g_autofree char *all = ks_count_format(self->problem->train->rows);
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "%d-fold cross-validation within ", KS_FOLDS);
  if (tuning->rows < self->problem->train->rows)
    g_string_append_printf(text, "a sample of %s of ", used);
  g_string_append_printf(text, "the %s training rows, with bars of one standard error.", all);
  if (self->problem->test->rows)
    g_string_append(text, " Held-out rows play no part.");
  if (!self->spec.method->supervised)
    g_string_append_printf(text, " %s is unsupervised, but the labels %s this value.",
                           self->spec.method->title, tuning->best < 0 ? "choose" : "chose");
  gtk_label_set_text(GTK_LABEL(self->note), text->str);
}

static void adopt_best(KsTuner *self, const KsTuning *tuning) {
  double best = tuning->values.at[tuning->best];
  g_autofree char *value = ks_caption_value(self->parameter, best);
  g_autofree char *error = ks_score_format(KS_SCORE_TRAINING, self->problem->labels->kind,
                                           tuning->errors[tuning->best].held_out);
  say(self, "%s is now %s, where the validation %s is lowest: %s.", self->parameter->title, value,
      is_numeric(self) ? "RMSE" : "error", error);
  KsSpec spec = *ks_panel_get_spec(self->panel);
  ks_spec_set(&spec, self->parameter->name, best);
  ks_panel_set_spec(self->panel, &spec, KS_FIT_SETTLE);
}

static void on_update(const KsUpdate *update, gpointer data) {
  KsTuner *self = data;
  const KsTuning *tuning = update->result;
  if (!update->busy)
    gtk_widget_set_sensitive(self->button, TRUE);
  if (update->error) {
    say(self, "%s.", update->error->message);
  } else if (tuning) {
    show_curves(self, tuning);
    show_method(self, tuning);
    if (tuning->best >= 0)
      adopt_best(self, tuning);
    else
      say(self, "Trying value %zu of %zu…", tuning->done + 1, tuning->values.count);
  }
}

static void retitle(KsTuner *self) {
  g_autofree char *method = self->panel ? ks_caption_title(&self->spec) : NULL;
  g_autofree char *title = g_strjoin(" ", "Tune", method, NULL);
  ks_dock_retitle(GTK_WIDGET(self), title);
}

static void reset(KsTuner *self) {
  ks_lane_cancel(self->lane);
  g_set_object(&self->panel, ks_parameter_menu_get_panel(self->menu));
  self->parameter = ks_parameter_menu_get_chosen(self->menu);
  if (self->panel) {
    KS_SHARED_SET(self->problem, ks_panel_get_problem(self->panel));
    self->spec = *ks_panel_get_spec(self->panel);
  }
  ks_chart_view_set_chart(self->chart, NULL);
  gtk_label_set_text(GTK_LABEL(self->note), "");
  g_object_set(self->button, "visible", self->parameter != NULL, "sensitive", TRUE, NULL);
  if (!self->panel)
    say(self, "Coordinates from a file have no settings to tune.");
  else if (!self->parameter)
    say(self, "%s has no main slider to tune. Click a panel that has one.",
        self->spec.method->title);
  else
    say(self, "Press Tune to set this slider by cross-validation.");
  retitle(self);
}

static void start(KsTuner *self) {
  reset(self);
  if (!self->parameter)
    return;
  say(self, "Dividing the training rows…");
  gtk_widget_set_sensitive(self->button, FALSE);
  ks_lane_tune(self->lane, self->problem, &self->spec, self->parameter);
}

static void on_changed(KsTuner *self) {
  KsPanel *panel = ks_parameter_menu_get_panel(self->menu);
  if (!panel || panel != self->panel || ks_panel_get_problem(panel) != self->problem ||
      !ks_specs_agree(&self->spec, ks_panel_get_spec(panel), self->parameter))
    reset(self);
}

GtkWidget *ks_tuner_new(KsSession *session) {
  KsTuner *self = g_object_new(KS_TYPE_TUNER, "spacing", 18, "margin-start", 12, "margin-end", 6,
                               "margin-bottom", 6, NULL);
  self->lane = ks_lane_new(ks_session_get_runner(session), TRUE, on_update, self);
  self->menu = ks_parameter_menu_new(session, KS_OFFER_MAIN, "What to Tune");
  gtk_widget_set_hexpand(GTK_WIDGET(self->menu), TRUE);
  self->button = g_object_new(GTK_TYPE_BUTTON, "label", "Tune", "name", "start", "tooltip-text",
                              "Set the Slider by Cross-Validation", NULL);
  GtkWidget *controls = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(controls), GTK_WIDGET(self->menu));
  gtk_box_append(GTK_BOX(controls), self->button);
  self->verdict = ks_label_new(NULL, NULL, 1);
  gtk_widget_set_name(self->verdict, "verdict");
  self->note = ks_label_new(NULL, "caption dim-label", 1);
  gtk_widget_set_name(self->note, "note");
  GtkWidget *side = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 6, "width-request", 330, "hexpand", FALSE, NULL);
  gtk_box_append(GTK_BOX(side), controls);
  gtk_box_append(GTK_BOX(side), self->verdict);
  gtk_box_append(GTK_BOX(side), self->note);
  gtk_box_append(GTK_BOX(self), side);
  self->chart = ks_chart_view_new("Validation and training error at each value");
  gtk_widget_set_hexpand(self->chart, TRUE);
  gtk_box_append(GTK_BOX(self), self->chart);
  KS_FOLLOW(self->button, "clicked", start, self);
  KS_FOLLOW(self->menu, "chosen", start, self);
  KS_FOLLOW(self->menu, "changed", on_changed, self);
  KS_FOLLOW(self, "map", retitle, self);
  start(self);
  return GTK_WIDGET(self);
}

static void ks_tuner_dispose(GObject *object) {
  KsTuner *self = KS_TUNER(object);
  g_clear_pointer(&self->lane, ks_lane_close);
  g_clear_pointer(&self->problem, ks_shared_unref);
  g_clear_object(&self->panel);
  G_OBJECT_CLASS(ks_tuner_parent_class)->dispose(object);
}

static void ks_tuner_class_init(KsTunerClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_tuner_dispose;
}

static void ks_tuner_init(KsTuner *self) {}
