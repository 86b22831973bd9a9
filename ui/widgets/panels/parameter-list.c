#include "ui/widgets/panels/parameter-list.h"

#include "ui/widgets/common/support.h"
#include "ui/widgets/panels/slider.h"
#include "ui/widgets/window/magnifier.h"

#include <math.h>

/* The popover takes its height from help wrapped at this, so it must fit the popover's width. */
#define HELP_CHARACTERS 50

#define MAIN_SLIDERS 2

typedef struct {
  GtkWidget *row, *control;
} Control;

struct _KsParameterList {
  GtkBox parent_instance;
  KsPanel *panel; /* NULL unless it follows one. */
  KsListStyle style;
  gboolean showing;
  KsSpec spec;
  char *highlighted; /* A parameter's name, or NULL. */
  /* What the controls were made for. */
  const KsMethod *method;
  KsProblem *problem;
  Control controls[KS_MAXIMUM_PARAMETERS];
};

G_DEFINE_FINAL_TYPE(KsParameterList, ks_parameter_list, GTK_TYPE_BOX)

static void set_value(KsParameterList *self, GtkWidget *control, double value, KsFitMode mode) {
  KsSpec spec = self->spec;
  /* A control on its way out, after a change of method, may still report. */
  if (self->showing || spec.method != self->method ||
      !gtk_widget_is_ancestor(control, GTK_WIDGET(self)))
    return;
  ks_spec_set(&spec, gtk_widget_get_name(control), value);
  g_signal_emit_by_name(self, "changed", &spec, mode);
}

static void on_moved(KsParameterList *self, double value, gboolean settled, GtkWidget *slider) {
  set_value(self, slider, value, settled ? KS_FIT_SETTLE : KS_FIT_PREVIEW);
}

static void on_chosen(KsParameterList *self, GParamSpec *property, GtkWidget *drop_down) {
  set_value(self, drop_down, gtk_drop_down_get_selected(GTK_DROP_DOWN(drop_down)), KS_FIT_FRESH);
}

static Control make_choice(KsParameterList *self, const KsParameter *parameter) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *title = ks_label_new(parameter->title, NULL, 0);
  GtkWidget *drop_down = gtk_drop_down_new_from_strings(parameter->choices);
  gtk_widget_set_hexpand(title, TRUE);
  gtk_widget_set_tooltip_text(row, parameter->help);
  gtk_widget_set_name(drop_down, parameter->name);
  ks_widget_set_accessible_name(drop_down, parameter->title);
  gtk_widget_add_css_class(row, "parameter");
  gtk_box_append(GTK_BOX(row), title);
  gtk_box_append(GTK_BOX(row), drop_down);
  KS_FOLLOW(drop_down, "notify::selected", on_chosen, self);
  return (Control){row, drop_down};
}

static Control make_slider(KsParameterList *self, const KsParameter *parameter,
                           GtkSizeGroup *titles) {
  KsSlider *slider =
      ks_slider_new(parameter, ks_parameter_get_slider(parameter, &self->problem->shape));
  gtk_size_group_add_widget(titles, ks_slider_get_title(slider));
  KS_FOLLOW(slider, "moved", on_moved, self);
  return (Control){GTK_WIDGET(slider), GTK_WIDGET(slider)};
}

static void make_controls(KsParameterList *self, const KsProblem *problem) {
  self->method = NULL;
  ks_box_clear(GTK_BOX(self));
  memset(self->controls, 0, sizeof self->controls);
  self->method = self->spec.method;
  KS_SHARED_SET(self->problem, problem);
  g_autoptr(GtkSizeGroup) titles = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  for (int i = 0; self->problem && self->method->parameters[i]; i++) {
    const KsParameter *parameter = self->method->parameters[i];
    gboolean highlighted = g_strcmp0(parameter->name, self->highlighted) == 0;
    if (self->style == KS_LIST_MAIN && !parameter->main && !highlighted)
      continue;
    Control control = parameter->type == KS_PARAMETER_CHOICE ? make_choice(self, parameter)
                                                             : make_slider(self, parameter, titles);
    ks_widget_set_class(control.row, "highlighted", highlighted);
    if (self->style == KS_LIST_ALL_WITH_HELP) {
      GtkWidget *with_help = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
      gtk_box_append(GTK_BOX(with_help), control.row);
      gtk_box_append(GTK_BOX(with_help),
                     ks_label_new(parameter->help, "caption dim-label", HELP_CHARACTERS));
      control.row = with_help;
    }
    gtk_box_append(GTK_BOX(self), control.row);
    self->controls[i] = control;
  }
}

/* Whether the controls, made for other data, have the ranges that this needs. */
static gboolean suits(KsParameterList *self, const KsProblem *problem) {
  if (!problem || !self->problem)
    return problem == self->problem;
  for (int i = 0; problem != self->problem && self->method->parameters[i]; i++) {
    if (!KS_IS_SLIDER(self->controls[i].control))
      continue;
    KsRange made = ks_parameter_get_slider(self->method->parameters[i], &self->problem->shape);
    KsRange needed = ks_parameter_get_slider(self->method->parameters[i], &problem->shape);
    if (made.minimum != needed.minimum || made.maximum != needed.maximum)
      return FALSE;
  }
  return TRUE;
}

/* What was given; or else what the fit worked out, as sigma from bandwidth; or else the default. */
static double find_shown_value(const KsSpec *spec, const KsEmbedding *fitted, const char *name) {
  if (!ks_spec_is_given(spec, name) && fitted && fitted->spec.method == spec->method &&
      !ks_spec_is_given(&fitted->spec, name) &&
      ks_spec_find(spec, name)->type != KS_PARAMETER_CHOICE)
    return ks_spec_get(&fitted->used, name);
  return ks_spec_get(spec, name);
}

/* They report nothing, for new data starts its own fit. */
static void stop_sliders(KsParameterList *self) {
  self->showing = TRUE;
  for (gsize i = 0; i < KS_MAXIMUM_PARAMETERS; i++)
    if (KS_IS_SLIDER(self->controls[i].control))
      ks_slider_stop(KS_SLIDER(self->controls[i].control));
}

/* An audience sees only what a step points at, or else a panel's first slider. */
static int count_offered(KsParameterList *self) {
  if (!ks_is_magnified(GTK_WIDGET(self)) || self->style == KS_LIST_ALL_WITH_HELP)
    return self->style == KS_LIST_MAIN ? MAIN_SLIDERS : KS_MAXIMUM_PARAMETERS;
  return self->highlighted ? 0 : self->style == KS_LIST_MAIN ? 1 : KS_MAXIMUM_PARAMETERS;
}

static void show_rows(KsParameterList *self) {
  for (int i = 0, shown = 0; self->method && self->method->parameters[i]; i++) {
    const KsParameter *parameter = self->method->parameters[i];
    if (self->controls[i].row)
      gtk_widget_set_visible(self->controls[i].row,
                             ks_spec_applies(&self->spec, parameter) &&
                                 (g_strcmp0(parameter->name, self->highlighted) == 0 ||
                                  ++shown <= count_offered(self)));
  }
}

void ks_parameter_list_show(KsParameterList *self, const KsSpec *spec, const KsProblem *problem,
                            const KsEmbedding *fitted) {
  self->spec = *spec;
  if (problem != self->problem)
    stop_sliders(self);
  if (!self->method || spec->method != self->method || !suits(self, problem))
    make_controls(self, problem);
  KS_SHARED_SET(self->problem, problem);
  self->showing = TRUE;
  show_rows(self);
  for (int i = 0; self->method->parameters[i]; i++) {
    const KsParameter *parameter = self->method->parameters[i];
    Control control = self->controls[i];
    if (!control.row)
      continue;
    double value = find_shown_value(spec, fitted, parameter->name);
    if (parameter->type == KS_PARAMETER_CHOICE)
      gtk_drop_down_set_selected(GTK_DROP_DOWN(control.control), (guint)value);
    else
      ks_slider_show(KS_SLIDER(control.control), value,
                     ks_spec_is_given(spec, parameter->name) &&
                         value != ks_spec_get_default(spec, parameter));
  }
  self->showing = FALSE;
}

GtkWidget *ks_parameter_list_get_row(KsParameterList *self, const char *name) {
  for (int i = 0; self->method && self->method->parameters[i]; i++)
    if (g_str_equal(self->method->parameters[i]->name, name))
      return self->controls[i].row;
  return NULL;
}

void ks_parameter_list_note_result(KsParameterList *self) {
  for (gsize i = 0; i < KS_MAXIMUM_PARAMETERS; i++)
    if (KS_IS_SLIDER(self->controls[i].control))
      ks_slider_note_result(KS_SLIDER(self->controls[i].control));
}

KsParameterList *ks_parameter_list_new(KsListStyle style) {
  KsParameterList *self =
      g_object_new(KS_TYPE_PARAMETER_LIST, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                   style == KS_LIST_ALL_WITH_HELP ? 8
                   : style == KS_LIST_ALL         ? 2
                                                  : 0,
                   NULL);
  self->style = style;
  ks_follow_magnifier(GTK_WIDGET(self), G_CALLBACK(show_rows));
  return self;
}

static void follow_panel(KsParameterList *self) {
  const KsScoredEmbedding *scored = ks_panel_get_scored(self->panel);
  ks_parameter_list_show(self, ks_panel_get_spec(self->panel), ks_panel_get_problem(self->panel),
                         scored ? scored->embedding : NULL);
}

GtkWidget *ks_parameter_list_new_for_panel(KsPanel *panel, KsListStyle style) {
  KsParameterList *self = ks_parameter_list_new(style);
  self->panel = g_object_ref(panel);
  KS_FOLLOW(self, "changed", ks_panel_set_spec, panel);
  KS_FOLLOW(panel, "spec-changed", follow_panel, self);
  KS_FOLLOW(panel, "picture-changed", follow_panel, self);
  KS_FOLLOW(panel, "picture-changed", ks_parameter_list_note_result, self);
  follow_panel(self);
  return GTK_WIDGET(self);
}

void ks_parameter_list_highlight(KsParameterList *self, const char *name) {
  if (!name && !self->highlighted)
    return;
  g_free(self->highlighted);
  self->highlighted = g_strdup(name);
  self->method = NULL;
  if (self->panel)
    follow_panel(self);
  else
    ks_parameter_list_show(self, &self->spec, self->problem, NULL);
}

static void ks_parameter_list_finalize(GObject *object) {
  KsParameterList *self = KS_PARAMETER_LIST(object);
  g_clear_object(&self->panel);
  g_free(self->highlighted);
  ks_shared_unref(self->problem);
  G_OBJECT_CLASS(ks_parameter_list_parent_class)->finalize(object);
}

static void ks_parameter_list_class_init(KsParameterListClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_parameter_list_finalize;
  g_signal_new("changed", KS_TYPE_PARAMETER_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_UINT);
}

static void ks_parameter_list_init(KsParameterList *self) {}
