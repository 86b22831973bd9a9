#include "ui/tools/animation-dialog.h"

#include "ui/study/values.h"
#include "ui/tools/figure-options.h"
#include "ui/widgets/common/support.h"

G_DECLARE_FINAL_TYPE(KsAnimationDialog, ks_animation_dialog, KS, ANIMATION_DIALOG, AdwWindow)
struct _KsAnimationDialog {
  AdwWindow parent_instance;
  KsSession *session;
  KsRecordedFunc recorded;
  KsLane *lane;
  GArray *plans; /* One for each entry of `subject`. */
  GtkWidget *fields, *subject, *ends[2], *format, *progress, *note, *record;
};
G_DEFINE_FINAL_TYPE(KsAnimationDialog, ks_animation_dialog, ADW_TYPE_WINDOW)

static KsAnimationPlan get_plan(KsAnimationDialog *self) {
  return g_array_index(self->plans, KsAnimationPlan,
                       gtk_drop_down_get_selected(GTK_DROP_DOWN(self->subject)));
}

static void show_subject(KsAnimationDialog *self) {
  KsAnimationPlan plan = get_plan(self);
  for (int i = 0; i < 2; i++) {
    g_autofree char *text =
        plan.parameter
            ? ks_parameter_format(plan.parameter, i ? plan.range.maximum : plan.range.minimum)
            : g_strdup("");
    g_object_set(self->ends[i], "text", text, "sensitive", plan.parameter != NULL, NULL);
  }
  g_autoptr(GError) error = NULL;
  gtk_widget_set_sensitive(self->record, ks_animation_check(self->session, plan.subject, &error));
  gtk_label_set_text(GTK_LABEL(self->note), error ? error->message : "");
}

static gboolean record(KsTask *task, gconstpointer animation) {
  g_autoptr(KsRecording) recording = ks_animation_record(ks_task_get_context(task), animation);
  if (recording)
    ks_task_publish(task, recording);
  return recording != NULL;
}

static void on_update(const KsUpdate *update, gpointer data) {
  KsAnimationDialog *self = data;
  if (update->result) {
    g_autoptr(KsRecording) recording = ks_shared_ref(update->result);
    GtkWindow *parent = gtk_window_get_transient_for(GTK_WINDOW(self));
    KsRecordedFunc recorded = self->recorded;
    gtk_window_destroy(GTK_WINDOW(self));
    recorded(parent, recording);
    return;
  }
  if (g_strcmp0(update->activity, "Recording") == 0)
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), update->fraction);
  gtk_widget_set_opacity(self->progress, update->busy);
  gtk_widget_set_sensitive(self->record, !update->busy);
  gtk_widget_set_sensitive(self->fields, !update->busy);
  gtk_label_set_text(GTK_LABEL(self->note), update->error ? update->error->message : "Recording…");
}

static void on_record(KsAnimationDialog *self) {
  KsAnimationPlan plan = get_plan(self);
  g_autoptr(GError) error = NULL;
  plan.format = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->format));
  for (int i = 0; plan.parameter && !error && i < 2; i++)
    ks_parameter_parse(plan.parameter, gtk_editable_get_text(GTK_EDITABLE(self->ends[i])),
                       i ? &plan.range.maximum : &plan.range.minimum, &error);
  if (!error && ks_animation_check(self->session, plan.subject, &error)) {
    g_autoptr(KsAnimation) animation = ks_animation_new(self->session, plan);
    ks_lane_submit(self->lane, record, animation, KS_REPLACE_NOW);
  }
  on_update(&(KsUpdate){.error = error, .busy = !error}, self);
}

static GtkWidget *list_subjects(KsAnimationDialog *self) {
  KsPanel *panel = ks_session_get_active(self->session);
  const KsSpec *spec = ks_panel_get_spec(panel);
  GtkStringList *titles = gtk_string_list_new(NULL);
  for (const KsParameter *const *each = spec->method->parameters; *each; each++) {
    if (!(*each)->main || !ks_spec_has_slider(spec, *each))
      continue;
    KsAnimationPlan plan = {KS_ANIMATE_SLIDER, *each,
                            ks_parameter_get_slider(*each, &ks_panel_get_problem(panel)->shape),
                            KS_MOVIE_GIF};
    g_array_append_val(self->plans, plan);
    gtk_string_list_take(titles, g_strconcat("The slider: ", (*each)->title, NULL));
  }
  const KsAnimationPlan rest[] = {{.subject = KS_ANIMATE_TOUR}, {.subject = KS_ANIMATE_STEPS}};
  g_array_append_vals(self->plans, rest, G_N_ELEMENTS(rest));
  gtk_string_list_append(titles, "A tour of the axes");
  gtk_string_list_append(titles, "The optimisation");
  return gtk_drop_down_new(G_LIST_MODEL(titles), NULL);
}

static GtkWidget *make_fields(KsAnimationDialog *self) {
  GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10,
                             "margin-start", 18, "margin-end", 18, "margin-top", 14,
                             "margin-bottom", 14, NULL);
  self->fields = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  ks_figure_options_attach(self->fields, 0, "Record", "animation-subject",
                           self->subject = list_subjects(self));
  ks_figure_options_attach(self->fields, 1, "From", "animation-from",
                           self->ends[0] = gtk_entry_new());
  ks_figure_options_attach(self->fields, 2, "To", "animation-to", self->ends[1] = gtk_entry_new());
  self->format = gtk_drop_down_new_from_strings((const char *const[]){"GIF", "WebM", NULL});
  ks_figure_options_attach(self->fields, 3, "Format", "animation-format", self->format);
  self->progress = g_object_new(GTK_TYPE_PROGRESS_BAR, "opacity", 0.0, NULL);
  self->note = ks_label_new(NULL, NULL, 1);
  gtk_box_append(box, self->fields);
  gtk_box_append(box, self->progress);
  gtk_box_append(box, self->note);
  return GTK_WIDGET(box);
}

void ks_animation_dialog_present(GtkWindow *parent, KsSession *session, KsRecordedFunc recorded) {
  KsAnimationDialog *self =
      g_object_new(ks_animation_dialog_get_type(), "title", "Export Animation", "transient-for",
                   parent, "modal", TRUE, "destroy-with-parent", TRUE, "default-width", 420, NULL);
  self->session = session;
  self->recorded = recorded;
  self->lane = ks_lane_new(ks_session_get_runner(session), FALSE, on_update, self);
  AdwHeaderBar *header = g_object_new(ADW_TYPE_HEADER_BAR, "show-start-title-buttons", FALSE,
                                      "show-end-title-buttons", FALSE, NULL);
  self->record = g_object_new(GTK_TYPE_BUTTON, "label", "Record", "name", "record", NULL);
  gtk_widget_add_css_class(self->record, "suggested-action");
  adw_header_bar_pack_start(header, g_object_new(GTK_TYPE_BUTTON, "label", "Cancel", "action-name",
                                                 "window.close", NULL));
  adw_header_bar_pack_end(header, self->record);
  GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  gtk_box_append(content, GTK_WIDGET(header));
  gtk_box_append(content, make_fields(self));
  adw_window_set_content(ADW_WINDOW(self), GTK_WIDGET(content));
  KS_FOLLOW(self->record, "clicked", on_record, self);
  KS_FOLLOW(self->subject, "notify::selected", show_subject, self);
  show_subject(self);
  gtk_window_present(GTK_WINDOW(self));
}

static void ks_animation_dialog_dispose(GObject *object) {
  g_clear_pointer(&KS_ANIMATION_DIALOG(object)->lane, ks_lane_close);
  G_OBJECT_CLASS(ks_animation_dialog_parent_class)->dispose(object);
}

static void ks_animation_dialog_finalize(GObject *object) {
  g_array_unref(KS_ANIMATION_DIALOG(object)->plans);
  G_OBJECT_CLASS(ks_animation_dialog_parent_class)->finalize(object);
}

static void ks_animation_dialog_class_init(KsAnimationDialogClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_animation_dialog_dispose;
  G_OBJECT_CLASS(class)->finalize = ks_animation_dialog_finalize;
  gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close",
                                      NULL);
}

static void ks_animation_dialog_init(KsAnimationDialog *self) {
  self->plans = g_array_new(FALSE, FALSE, sizeof(KsAnimationPlan));
}
