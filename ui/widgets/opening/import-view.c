#include "ui/widgets/opening/import-view.h"

#include "datasets/options/option-list.h"
#include "datasets/options/remedy.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/opening/column-list.h"
#include "ui/widgets/opening/import-choices.h"
#include "ui/widgets/plots/row-card.h"
#include "ui/widgets/sidebar/note-list.h"

#define THUMBNAILS 9
#define THUMBNAIL_SIZE 56

struct _KsImportView {
  AdwWindow parent_instance;
  KsDataOptions options;
  KsPreview *preview;
  GCancellable *reading;
  GtkWidget *heading, *spinner, *accept, *choices, *pages, *columns, *head, *head_page;
  GtkWidget *thumbnails, *message, *notes;
  KsImportFunc accepted;
};

G_DEFINE_FINAL_TYPE(KsImportView, ks_import_view, ADW_TYPE_WINDOW)

static void show_preview(KsImportView *self) {
  const KsPreview *preview = self->preview;
  const KsDataset *dataset = preview->dataset;
  ks_import_choices_show(KS_IMPORT_CHOICES(self->choices), preview, &self->options);
  if (dataset)
    ks_column_list_show(KS_COLUMN_LIST(self->columns), preview);
  else
    gtk_label_set_text(GTK_LABEL(self->head), preview->head ? preview->head : "");
  gtk_stack_set_visible_child(GTK_STACK(self->pages), dataset ? self->columns : self->head_page);

  gsize images = dataset && dataset->image.width ? MIN(dataset->rows, THUMBNAILS) : 0;
  ks_box_clear(GTK_BOX(self->thumbnails));
  for (gsize i = 0; i < images; i++)
    gtk_box_append(GTK_BOX(self->thumbnails),
                   ks_thumbnail_new(dataset, i * dataset->rows / images, THUMBNAIL_SIZE));
  gtk_widget_set_visible(self->thumbnails, images > 0);

  g_autofree char *shape = preview->prepared ? ks_prepared_describe(preview->prepared) : NULL;
  g_autofree char *message =
      preview->prepared ? NULL : ks_message_drop_flags(preview->error->message);
  adw_window_title_set_subtitle(ADW_WINDOW_TITLE(self->heading), shape ? shape : "");
  g_object_set(self->message, "label", message, "visible", message != NULL, NULL);
  ks_note_list_show(KS_NOTE_LIST(self->notes), preview->prepared, FALSE);
  gtk_widget_set_sensitive(self->accept, preview->prepared != NULL);
}

static void set_reading(KsImportView *self, gboolean reading) {
  g_cancellable_cancel(self->reading);
  g_clear_object(&self->reading);
  self->reading = reading ? g_cancellable_new() : NULL;
  gtk_spinner_set_spinning(GTK_SPINNER(self->spinner), reading);
  /* A role is chosen against the preview on show, which is about to go. */
  gtk_widget_set_can_target(self->columns, !reading);
}

static void on_read(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(KsPreview) preview = ks_preview_read_finish(result);
  if (!preview)
    return;
  KsImportView *self = data;
  set_reading(self, FALSE);
  KS_SHARED_SET(self->preview, preview);
  show_preview(self);
}

static void read_again(KsImportView *self) {
  set_reading(self, TRUE);
  gtk_widget_set_sensitive(self->accept, FALSE);
  ks_preview_read_async(&self->options, self->reading, on_read, self);
}

static void on_chosen(KsImportView *self, const char *name, const char *value) {
  static const char *const reshaping[] = {"format", "header",     "separator", "sheet",
                                          "array",  "samples-in", "labels",    NULL};
  static const char *const about_columns[] = {"label",     "label-type",  "classes",
                                              "features",  "ignore",      "one-hot",
                                              "row-names", "text-column", "keep"};
  if (g_strv_contains(reshaping, name))
    for (gsize i = 0; i < G_N_ELEMENTS(about_columns); i++)
      ks_option_set(ks_option_find(about_columns[i]), &self->options, NULL, NULL);
  if (g_str_equal(name, "test"))
    self->options.holdout = value ? 0 : KS_WINDOW_HOLDOUT;
  ks_option_set(ks_option_find(name), &self->options, value, NULL);
  read_again(self);
}

static void on_role_chosen(KsImportView *self, guint column, guint role) {
  ks_preview_assign_role(self->preview, column, role, &self->options);
  read_again(self);
}

static void on_remedy(KsImportView *self, const KsNote *note) {
  ks_note_apply_remedy(note, &self->options);
  read_again(self);
}

static void on_accept(KsImportView *self) {
  self->accepted(gtk_window_get_transient_for(GTK_WINDOW(self)), &self->options);
  gtk_window_close(GTK_WINDOW(self));
}

void ks_import_view_present(GtkWindow *parent, const KsDataOptions *options,
                            KsImportFunc accepted) {
  KsImportView *self = g_object_new(KS_TYPE_IMPORT_VIEW, "transient-for", parent, NULL);
  self->accepted = accepted;
  ks_data_options_copy(&self->options, options);
  g_autofree char *name = g_filename_display_basename(options->source);
  adw_window_title_set_title(ADW_WINDOW_TITLE(self->heading), name);
  read_again(self);
  gtk_window_present(GTK_WINDOW(self));
}

static void ks_import_view_dispose(GObject *object) {
  KsImportView *self = KS_IMPORT_VIEW(object);
  g_cancellable_cancel(self->reading);
  g_clear_object(&self->reading);
  KS_SHARED_SET(self->preview, NULL);
  ks_data_options_clear(&self->options);
  G_OBJECT_CLASS(ks_import_view_parent_class)->dispose(object);
}

static void ks_import_view_class_init(KsImportViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ks_import_view_dispose;
  g_type_ensure(KS_TYPE_COLUMN_LIST);
  g_type_ensure(KS_TYPE_NOTE_LIST);
  g_type_ensure(KS_TYPE_IMPORT_CHOICES);
  gtk_widget_class_set_template_from_resource(widget_class, KS_RESOURCE("import-view.ui"));
  gtk_widget_class_bind_template_child(widget_class, KsImportView, heading);
  gtk_widget_class_bind_template_child(widget_class, KsImportView, spinner);
  gtk_widget_class_bind_template_child(widget_class, KsImportView, accept);
  gtk_widget_class_bind_template_child(widget_class, KsImportView, choices);
  gtk_widget_class_bind_template_child(widget_class, KsImportView, pages);
  gtk_widget_class_bind_template_child(widget_class, KsImportView, columns);
  gtk_widget_class_bind_template_child(widget_class, KsImportView, head);
  gtk_widget_class_bind_template_child(widget_class, KsImportView, head_page);
  gtk_widget_class_bind_template_child(widget_class, KsImportView, thumbnails);
  gtk_widget_class_bind_template_child(widget_class, KsImportView, message);
  gtk_widget_class_bind_template_child(widget_class, KsImportView, notes);
  gtk_widget_class_bind_template_callback(widget_class, on_remedy);
  gtk_widget_class_bind_template_callback(widget_class, on_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_role_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_accept);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void ks_import_view_init(KsImportView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
