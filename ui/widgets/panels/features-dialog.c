#include "ui/widgets/panels/features-dialog.h"

#include "ui/widgets/common/file-chooser.h"
#include "ui/widgets/common/support.h"

typedef struct {
  KsPanel *panel;
  const char *file; /* Interned. */
  GtkWidget *file_name, *clear, *columns, *scale;
} Form;

static void free_form(gpointer data, GClosure *closure) {
  Form *form = data;
  g_object_unref(form->panel);
  g_free(form);
}

static void set_file(Form *form, const char *path) {
  g_autofree char *name = path ? g_filename_display_basename(path) : NULL;
  form->file = g_intern_string(path);
  gtk_label_set_text(GTK_LABEL(form->file_name), name ? name : "The open data");
  gtk_widget_set_visible(form->clear, path != NULL);
}

static void on_file_chosen(GtkWindow *dialog, const char *path, gpointer form) {
  set_file(form, path);
}

static void on_choose(GtkWidget *button, Form *form) {
  ks_choose_file(GTK_WINDOW(gtk_widget_get_root(button)),
                 &(KsFileRequest){.title = "Open Features for the Same Rows",
                                  .action = GTK_FILE_CHOOSER_ACTION_OPEN},
                 on_file_chosen, form);
}

static void on_clear(GtkWidget *button, Form *form) {
  set_file(form, NULL);
}

static void on_apply(AdwMessageDialog *dialog, const char *response, Form *form) {
  g_autofree char *columns =
      g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(form->columns))));
  KsPanelState now = ks_panel_get_state(form->panel);
  KsPanelState state = ks_panel_state_new(now.spec, NULL);
  state.features = (KsFeatureChoice){form->file, *columns ? g_intern_string(columns) : NULL,
                                     gtk_drop_down_get_selected(GTK_DROP_DOWN(form->scale))};
  if (!ks_feature_choices_equal(now.features, state.features))
    ks_panel_set_state(form->panel, &state);
}

static GtkWidget *new_file_line(Form *form) {
  form->file_name = ks_label_new(NULL, NULL, 0);
  g_object_set(form->file_name, "hexpand", TRUE, "max-width-chars", 1, NULL);
  GtkWidget *choose = gtk_button_new_with_label("Choose…");
  form->clear = gtk_button_new_from_icon_name("edit-clear-symbolic");
  ks_widget_describe(form->clear, "Use the Open Data");
  g_signal_connect(choose, "clicked", G_CALLBACK(on_choose), form);
  g_signal_connect(form->clear, "clicked", G_CALLBACK(on_clear), form);
  GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
  gtk_box_append(line, form->file_name);
  gtk_box_append(line, form->clear);
  gtk_box_append(line, choose);
  return GTK_WIDGET(line);
}

static GtkWidget *new_fields(Form *form, KsFeatureChoice choice) {
  static const char *const scales[] = {"As usual", "None",        "Standard",
                                       "Min–max",  "Unit length", NULL};
  form->columns = g_object_new(GTK_TYPE_ENTRY, "name", "panel-columns", "text",
                               choice.columns ? choice.columns : "", "placeholder-text",
                               "All, or as in: age, bert_*", "activates-default", TRUE,
                               "width-chars", 26, NULL);
  form->scale = gtk_drop_down_new_from_strings(scales);
  g_object_set(form->scale, "name", "panel-scale", "selected", choice.scale, NULL);
  const char *const titles[] = {"File", "Columns", "Scale"};
  GtkWidget *fields[] = {new_file_line(form), form->columns, form->scale};
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 8, "column-spacing", 12, NULL);
  for (int i = 0; i < (int)G_N_ELEMENTS(fields); i++) {
    ks_widget_set_accessible_name(fields[i], titles[i]);
    gtk_grid_attach(grid, g_object_new(GTK_TYPE_LABEL, "label", titles[i], "xalign", 0.0, NULL), 0,
                    i, 1, 1);
    gtk_grid_attach(grid, fields[i], 1, i, 1, 1);
  }
  set_file(form, choice.file);
  return GTK_WIDGET(grid);
}

void ks_features_dialog_present(GtkWindow *parent, KsPanel *panel) {
  Form *form = g_new0(Form, 1);
  form->panel = g_object_ref(panel);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
      adw_message_dialog_new(parent, "This Panel’s Features",
                             "The rows, the label and the split stay those of every other panel."));
  gtk_widget_set_name(GTK_WIDGET(dialog), "panel-features");
  adw_message_dialog_set_extra_child(dialog, new_fields(form, ks_panel_get_state(panel).features));
  adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "apply", "_Apply", NULL);
  adw_message_dialog_set_response_appearance(dialog, "apply", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "apply");
  adw_message_dialog_set_close_response(dialog, "cancel");
  g_signal_connect_data(dialog, "response::apply", G_CALLBACK(on_apply), form, free_form, 0);
  gtk_window_present(GTK_WINDOW(dialog));
}
