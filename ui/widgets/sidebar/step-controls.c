#include "ui/widgets/sidebar/step-controls.h"

#include "datasets/recipes/counts.h"
#include "ui/widgets/common/support.h"

enum { DEPTH, LOG, VARIABLE, REDUCE, STEPS };

G_DECLARE_FINAL_TYPE(KsStepControls, ks_step_controls, KS, STEP_CONTROLS, GtkBox)
struct _KsStepControls {
  GtkBox parent_instance;
  KsSession *session;
  GtkCheckButton *checks[STEPS];
  gboolean showing;
};
G_DEFINE_FINAL_TYPE(KsStepControls, ks_step_controls, GTK_TYPE_BOX)

/* The first three are named as --skip-steps names them. */
static const struct {
  const char *name, *title, *help;
} steps[STEPS] = {
    {"depth", "Equal depth",
     "Scales each row to the median total of the training rows, so that its size does not shape "
     "the picture."},
    {"log", "Logarithm", "Takes log(1 + x), so that a few large counts do not drown the rest."},
    {"variable", "2,000 variable features",
     "Keeps the features that vary most for their mean. Markers and colours still use them all."},
    {"reduce", "",
     "Gives the kernel and neighbour methods the leading principal axes, which leave out most of "
     "the noise."},
};

static void on_toggled(KsStepControls *self, GtkCheckButton *check) {
  if (self->showing)
    return;
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, ks_session_get_options(self->session));
  if (check == self->checks[REDUCE]) {
    options.reduce = gtk_check_button_get_active(check) ? KS_USUAL_REDUCED_AXES : KS_REDUCE_NONE;
  } else {
    g_autoptr(GStrvBuilder) skipped = g_strv_builder_new();
    for (int step = DEPTH; step < REDUCE; step++)
      if (!gtk_check_button_get_active(self->checks[step]))
        g_strv_builder_add(skipped, steps[step].name);
    g_strfreev(options.skip_steps);
    options.skip_steps = g_strv_builder_end(skipped);
    if (!options.skip_steps[0])
      g_clear_pointer(&options.skip_steps, g_strfreev);
  }
  ks_session_set_options(self->session, &options);
}

static void refresh(KsStepControls *self) {
  const KsPrepared *prepared = ks_session_get_prepared(self->session);
  if (!prepared || ks_session_is_loading(self->session))
    return;
  const KsDataOptions *options = &prepared->split->options;
  gboolean are_counts = prepared->table->values == KS_VALUES_COUNTS;
  gboolean may_reduce =
      (are_counts || options->reduce) &&
      MIN(prepared->recipe->width, prepared->split->train_points - 1) > KS_USUAL_REDUCED_AXES;
  self->showing = TRUE;
  for (int step = DEPTH; step < REDUCE; step++) {
    gtk_check_button_set_active(self->checks[step],
                                (ks_count_steps_parse(options->skip_steps) >> step & 1) != 0);
    gtk_widget_set_visible(
        GTK_WIDGET(self->checks[step]),
        are_counts && (step != VARIABLE || prepared->recipe->numbers > KS_VARIABLE_FEATURES));
  }
  g_autofree char *title = g_strdup_printf(
      "%zu principal axes",
      prepared->reduction ? prepared->reduction->weights->columns : KS_USUAL_REDUCED_AXES);
  g_object_set(self->checks[REDUCE], "label", title, "active", prepared->reduction != NULL,
               "visible", may_reduce || prepared->reduction, NULL);
  gtk_widget_set_visible(GTK_WIDGET(self), are_counts || may_reduce || prepared->reduction);
  self->showing = FALSE;
}

GtkWidget *ks_step_controls_new(KsSession *session) {
  KsStepControls *self = g_object_new(ks_step_controls_get_type(), "orientation",
                                      GTK_ORIENTATION_VERTICAL, "visible", FALSE, NULL);
  self->session = g_object_ref(session);
  for (int step = 0; step < STEPS; step++) {
    g_autofree char *name = g_strconcat("step-", steps[step].name, NULL);
    self->checks[step] = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", steps[step].title, "name",
                                      name, "tooltip-text", steps[step].help, NULL);
    KS_FOLLOW(self->checks[step], "toggled", on_toggled, self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->checks[step]));
  }
  KS_FOLLOW(session, "load-changed", refresh, self);
  refresh(self);
  return GTK_WIDGET(self);
}

static void ks_step_controls_finalize(GObject *object) {
  g_object_unref(KS_STEP_CONTROLS(object)->session);
  G_OBJECT_CLASS(ks_step_controls_parent_class)->finalize(object);
}

static void ks_step_controls_class_init(KsStepControlsClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_step_controls_finalize;
}

static void ks_step_controls_init(KsStepControls *self) {}
