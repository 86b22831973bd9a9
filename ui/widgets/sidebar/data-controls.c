#include "ui/widgets/sidebar/data-controls.h"

#include "datasets/catalogue/catalogue.h"
#include "datasets/table/size-limits.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/sidebar/step-controls.h"

#include <math.h>

/* Above the scale, which follows them. */
#define STEPS_LINE 1

struct _KsDataControls {
  GtkGrid parent_instance;
  KsSession *session;
  GtkWidget *highlighted; /* Or NULL. */
  GtkWidget *label, *scale, *holdout, *given, *sample, *seed, *shuffle, *classes;
  KsDataset *dataset; /* What the label's choices were made for. */
  GPtrArray *hidden;  /* What is kept from an audience. */
  gboolean showing, is_singled_out;
};

G_DEFINE_FINAL_TYPE(KsDataControls, ks_data_controls, GTK_TYPE_GRID)

static gboolean show_percent(GtkSpinButton *spin) {
  g_autofree char *text = g_strdup_printf("%.0f%%", gtk_spin_button_get_value(spin));
  gtk_editable_set_text(GTK_EDITABLE(spin), text);
  return TRUE;
}

static int read_number(GtkSpinButton *spin, double *value) {
  *value = g_strtod(gtk_editable_get_text(GTK_EDITABLE(spin)), NULL);
  return TRUE;
}

static void choose_label(KsDataControls *self, KsDataOptions *options) {
  guint selected = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->label));
  g_free(options->label);
  const KsColumn *column = selected ? self->dataset->columns->pdata[selected - 1] : NULL;
  /* The user's own columns change places. */
  options->label = !column          ? g_strdup("none")
                   : column->origin ? g_strdup(column->name)
                                    : g_strdup_printf("%u", selected);
  options->label_kind = KS_LABELS_NONE;
  g_clear_pointer(&options->classes, g_strfreev);
}

static void choose_label_kind(KsDataControls *self, KsDataOptions *options) {
  gboolean classes = gtk_check_button_get_active(GTK_CHECK_BUTTON(self->classes));
  options->label_kind = classes ? KS_LABELS_CLASS : KS_LABELS_NUMBER;
  g_clear_pointer(&options->classes, g_strfreev);
}

static const KsCatalogueEntry *find_entry(const KsDataOptions *options) {
  return options->source ? ks_catalogue_find(options->source) : NULL;
}

/* The entry of generated data, which can have more rows than usual; or NULL. */
static const KsCatalogueEntry *find_generated(const KsDataOptions *options) {
  const KsCatalogueEntry *entry = find_entry(options);
  return entry && entry->origin == KS_ORIGIN_GENERATED ? entry : NULL;
}

static void choose_rows(KsDataControls *self, KsDataOptions *options) {
  const KsCatalogueEntry *generated = find_generated(options);
  gsize wanted = (gsize)gtk_spin_button_get_value(GTK_SPIN_BUTTON(self->sample));
  gsize usual =
      generated ? generated->rows + self->dataset->test_rows : ks_dataset_count_rows(self->dataset);
  options->sample = wanted == usual ? 0 : wanted;
}

static void on_changed(KsDataControls *self, gpointer sender) {
  if (self->showing || !self->dataset)
    return;
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, ks_session_get_options(self->session));
  if (sender == self->label)
    choose_label(self, &options);
  else if (sender == self->classes)
    choose_label_kind(self, &options);
  else if (sender == self->scale)
    options.scale = KS_SCALE_NONE + gtk_drop_down_get_selected(sender);
  else if (sender == self->holdout)
    options.holdout = round(gtk_spin_button_get_value(sender)) / 100;
  else if (sender == self->given)
    options.holdout = gtk_check_button_get_active(sender) ? KS_HOLDOUT_GIVEN : KS_WINDOW_HOLDOUT;
  else if (sender == self->sample)
    choose_rows(self, &options);
  else if (sender == self->seed)
    options.seed = (guint64)gtk_spin_button_get_value(sender);
  else
    options.shuffle_labels = gtk_check_button_get_active(sender);
  ks_session_set_options(self->session, &options);
}

static void on_chosen(KsDataControls *self, GParamSpec *property, gpointer sender) {
  on_changed(self, sender);
}

/* Only numbers can be read either way, and the catalogue's labels involve no guess. */
static void show_label_kind(KsDataControls *self, const KsPrepared *prepared,
                            const KsColumn *label) {
  const KsDataOptions *options = &prepared->split->options;
  gboolean guessed = label && !label->codes && !find_entry(options);
  gtk_widget_set_visible(self->classes, guessed || (label && options->label_kind));
  gtk_check_button_set_active(GTK_CHECK_BUTTON(self->classes),
                              prepared->problem->labels->kind == KS_LABELS_CLASS);
}

static void show_label(KsDataControls *self, const KsPrepared *prepared) {
  const GPtrArray *columns = prepared->split->dataset->columns;
  g_autofree const char **names = g_new0(const char *, columns->len + 2);
  names[0] = "None";
  guint selected = 0;
  for (guint i = 0; i < columns->len; i++) {
    const KsColumn *column = columns->pdata[i];
    names[i + 1] = column->name;
    if (!selected && g_strcmp0(column->name, prepared->split->label_name) == 0)
      selected = i + 1;
  }
  if (self->dataset != prepared->split->dataset) {
    g_autoptr(GtkStringList) list = gtk_string_list_new(names);
    ks_drop_down_offer(GTK_DROP_DOWN(self->label), list);
  }
  KS_SHARED_SET(self->dataset, prepared->split->dataset);
  gtk_drop_down_set_selected(GTK_DROP_DOWN(self->label), selected);
  show_label_kind(self, prepared, selected ? columns->pdata[selected - 1] : NULL);
}

/* Generated data is made to size before its classes are filtered; other data is sampled after. */
static void show_rows(KsDataControls *self, const KsPrepared *prepared) {
  GtkSpinButton *spin = GTK_SPIN_BUTTON(self->sample);
  gsize sample = prepared->split->options.sample;
  gboolean generated = find_generated(&prepared->split->options) != NULL;
  gboolean all = !generated && sample != prepared->split->whole_points;
  double rows = (double)(all ? prepared->split->whole_points
                             : ks_dataset_count_rows(prepared->split->dataset));
  gtk_spin_button_set_range(spin, MIN(rows, 10), generated ? KS_MAXIMUM_ROWS : rows);
  gtk_spin_button_set_increments(spin, MAX(1, pow(10, floor(log10(rows / 2)))), 0);
  gtk_spin_button_set_value(spin, sample ? MIN((double)sample, rows) : rows);
}

static void show_split(KsDataControls *self, const KsPrepared *prepared) {
  const KsProblem *problem = prepared->problem;
  gboolean is_given = prepared->split->options.holdout == KS_HOLDOUT_GIVEN;
  gboolean is_fixed = is_given || prepared->split->options.test_file;
  double share = is_fixed ? (double)problem->test->rows / (double)ks_problem_count_points(problem)
                          : prepared->split->options.holdout;
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->holdout), 100 * share);
  gtk_widget_set_sensitive(self->holdout, !is_fixed);
  gtk_widget_set_visible(self->given, prepared->split->dataset->given_split != NULL);
  gtk_check_button_set_active(GTK_CHECK_BUTTON(self->given), is_given);
}

static void show_hidden(KsDataControls *self) {
  for (guint i = 0; i < self->hidden->len; i++)
    gtk_widget_show(self->hidden->pdata[i]);
  g_ptr_array_set_size(self->hidden, 0);
}

static int find_line(KsDataControls *self, GtkWidget *child) {
  int line;
  gtk_grid_query_child(GTK_GRID(self), child, NULL, &line, NULL, NULL);
  return line;
}

static void hide_all_but_highlighted(KsDataControls *self) {
  show_hidden(self);
  if (!self->is_singled_out || !self->highlighted)
    return;
  for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(self)); child;
       child = gtk_widget_get_next_sibling(child))
    if (gtk_widget_get_visible(child) &&
        find_line(self, child) != find_line(self, self->highlighted)) {
      gtk_widget_hide(child);
      g_ptr_array_add(self->hidden, child);
    }
}

void ks_data_controls_single_out(KsDataControls *self, gboolean is_singled_out) {
  if (self->is_singled_out == is_singled_out)
    return;
  self->is_singled_out = is_singled_out;
  hide_all_but_highlighted(self);
}

/* Also puts the controls back after a change that failed or was cancelled. */
static void refresh(KsDataControls *self) {
  const KsPrepared *prepared = ks_session_get_prepared(self->session);
  if (!prepared || ks_session_is_loading(self->session))
    return;
  const KsDataOptions *options = &prepared->split->options;
  self->showing = TRUE;
  show_hidden(self);
  show_label(self, prepared);
  gtk_drop_down_set_selected(GTK_DROP_DOWN(self->scale), prepared->recipe->scale - KS_SCALE_NONE);
  gtk_widget_set_sensitive(self->scale, !prepared->problem->shape.only_distances);
  show_split(self, prepared);
  show_rows(self, prepared);
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->seed), (double)options->seed);
  gtk_check_button_set_active(GTK_CHECK_BUTTON(self->shuffle), options->shuffle_labels);
  gtk_widget_set_sensitive(self->shuffle, prepared->split->label_name != NULL);
  hide_all_but_highlighted(self);
  self->showing = FALSE;
}

GtkWidget *ks_data_controls_new(KsSession *session) {
  KsDataControls *self = g_object_new(KS_TYPE_DATA_CONTROLS, NULL);
  self->session = g_object_ref(session);
  gtk_grid_insert_row(GTK_GRID(self), STEPS_LINE);
  gtk_grid_attach(GTK_GRID(self), ks_step_controls_new(session), 0, STEPS_LINE, 2, 1);
  KS_FOLLOW(session, "load-changed", refresh, self);
  refresh(self);
  return GTK_WIDGET(self);
}

static gboolean scroll_to_highlighted(GtkWidget *widget, GdkFrameClock *clock, gpointer scroll) {
  GtkWidget *control = KS_DATA_CONTROLS(widget)->highlighted;
  graphene_rect_t bounds;
  if (control && gtk_widget_compute_bounds(control, widget, &bounds))
    gtk_adjustment_clamp_page(scroll, bounds.origin.y, bounds.origin.y + 2 * bounds.size.height);
  return G_SOURCE_REMOVE;
}

/* A lesson's text may leave the sidebar too short. The controls' places are known a frame later. */
static void reveal_highlighted(KsDataControls *self, GtkAdjustment *scroll) {
  gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_highlighted, g_object_ref(scroll),
                               g_object_unref);
}

void ks_data_controls_highlight(KsDataControls *self, const char *option) {
  if (self->highlighted)
    gtk_widget_remove_css_class(self->highlighted, "highlighted");
  self->highlighted = g_strcmp0(option, "holdout") == 0          ? GTK_WIDGET(self->holdout)
                      : g_strcmp0(option, "shuffle-labels") == 0 ? GTK_WIDGET(self->shuffle)
                                                                 : NULL;
  hide_all_but_highlighted(self);
  if (!self->highlighted)
    return;
  gtk_widget_add_css_class(self->highlighted, "highlighted");
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(
      GTK_SCROLLABLE(gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_VIEWPORT)));
  g_signal_handlers_disconnect_by_func(scroll, reveal_highlighted, self);
  KS_FOLLOW(scroll, "changed", reveal_highlighted, self);
  reveal_highlighted(self, scroll);
}

static void ks_data_controls_finalize(GObject *object) {
  KsDataControls *self = KS_DATA_CONTROLS(object);
  g_object_unref(self->session);
  ks_shared_unref(self->dataset);
  g_ptr_array_unref(self->hidden);
  G_OBJECT_CLASS(ks_data_controls_parent_class)->finalize(object);
}

static void ks_data_controls_class_init(KsDataControlsClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ks_data_controls_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, KS_RESOURCE("data-controls.ui"));
  gtk_widget_class_bind_template_child(widget_class, KsDataControls, label);
  gtk_widget_class_bind_template_child(widget_class, KsDataControls, scale);
  gtk_widget_class_bind_template_child(widget_class, KsDataControls, holdout);
  gtk_widget_class_bind_template_child(widget_class, KsDataControls, given);
  gtk_widget_class_bind_template_child(widget_class, KsDataControls, sample);
  gtk_widget_class_bind_template_child(widget_class, KsDataControls, seed);
  gtk_widget_class_bind_template_child(widget_class, KsDataControls, shuffle);
  gtk_widget_class_bind_template_child(widget_class, KsDataControls, classes);
  gtk_widget_class_bind_template_callback(widget_class, on_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_chosen);
  gtk_widget_class_bind_template_callback(widget_class, show_percent);
  gtk_widget_class_bind_template_callback(widget_class, read_number);
}

static void ks_data_controls_init(KsDataControls *self) {
  self->hidden = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  ks_drop_down_shorten(GTK_DROP_DOWN(self->label));
  ks_widget_set_accessible_name(GTK_WIDGET(self->label), "Label");
  ks_widget_set_accessible_name(GTK_WIDGET(self->scale), "Scale");
}
