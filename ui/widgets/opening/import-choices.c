#include "ui/widgets/opening/import-choices.h"

#include "datasets/options/option-list.h"
#include "ui/widgets/common/file-chooser.h"
#include "ui/widgets/common/support.h"

#include <string.h>

struct _KsImportChoices {
  GtkGrid parent_instance;
  int lines;
};

G_DEFINE_FINAL_TYPE(KsImportChoices, ks_import_choices, GTK_TYPE_GRID)

/* Each control is named after its option. */
static void choose(GtkWidget *control, const char *value) {
  GtkWidget *self = gtk_widget_get_ancestor(control, KS_TYPE_IMPORT_CHOICES);
  if (self)
    g_signal_emit_by_name(self, "chosen", gtk_widget_get_name(control), value);
}

static void add_line(KsImportChoices *self, const char *title, const char *option,
                     GtkWidget *control) {
  g_object_set(control, "name", option, "tooltip-text", ks_option_find(option)->help, "hexpand",
               TRUE, NULL);
  ks_widget_set_accessible_name(control, title);
  gtk_grid_attach(GTK_GRID(self), g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL),
                  0, self->lines, 1, 1);
  gtk_grid_attach(GTK_GRID(self), control, 1, self->lines++, 1, 1);
}

static void on_selected(GtkDropDown *control) {
  GtkStringObject *item = gtk_drop_down_get_selected_item(control);
  gboolean automatic = gtk_drop_down_get_selected(control) == 0;
  choose(GTK_WIDGET(control), automatic ? NULL : gtk_string_object_get_string(item));
}

/* The first entry leaves the choice to the file, and says what that came to. */
static void add_choice(KsImportChoices *self, const char *title, const char *option,
                       const char *const *choices, const char *found,
                       const KsDataOptions *options) {
  g_autofree char *given = ks_option_get(ks_option_find(option), options);
  GtkStringList *items = gtk_string_list_new(NULL);
  gtk_string_list_take(items, found && !given ? g_strdup_printf("%s (auto)", found)
                                              : g_strdup("automatic"));
  gtk_string_list_splice(items, 1, 0, choices);
  GtkDropDown *control = GTK_DROP_DOWN(gtk_drop_down_new(G_LIST_MODEL(items), NULL));
  ks_drop_down_shorten(control);
  for (guint i = 0; given && choices[i]; i++)
    if (g_str_equal(choices[i], given) || (found && g_str_equal(choices[i], found)))
      gtk_drop_down_set_selected(control, i + 1);
  g_signal_connect(control, "notify::selected", G_CALLBACK(on_selected), NULL);
  add_line(self, title, option, GTK_WIDGET(control));
}

static void add_fixed_choice(KsImportChoices *self, const char *title, const char *option,
                             int found, const KsDataOptions *options) {
  const char *const *choices = ks_option_find(option)->choices;
  add_choice(self, title, option, choices, found ? choices[found - 1] : NULL, options);
}

static void on_encoding_selected(GtkDropDown *control) {
  const char *title = gtk_string_object_get_string(gtk_drop_down_get_selected_item(control));
  g_autofree char *name = g_strndup(title, strcspn(title, " "));
  choose(GTK_WIDGET(control), gtk_drop_down_get_selected(control) == 0 ? NULL : name);
}

static void add_encoding(KsImportChoices *self, const char *given) {
  static const char *const common[] = {"UTF-8",
                                       "windows-1252 (Western)",
                                       "UTF-16 (Excel’s Unicode text)",
                                       "windows-1250 (Central European)",
                                       "windows-1251 (Cyrillic)",
                                       "windows-1253 (Greek)",
                                       "windows-1254 (Turkish)",
                                       "windows-1255 (Hebrew)",
                                       "windows-1256 (Arabic)",
                                       "windows-1257 (Baltic)",
                                       "ISO-8859-1 (Latin-1)",
                                       "macintosh (Western)",
                                       "CP932 (Japanese)",
                                       "GB18030 (Simplified Chinese)",
                                       "Big5 (Traditional Chinese)",
                                       "CP949 (Korean)",
                                       NULL};
  GtkStringList *items = gtk_string_list_new(common);
  guint place = 0;
  while (given && common[place] &&
         !(strcspn(common[place], " ") == strlen(given) &&
           g_ascii_strncasecmp(common[place], given, strlen(given)) == 0))
    place++;
  if (!common[place])
    gtk_string_list_append(items, given);
  GtkDropDown *control = GTK_DROP_DOWN(gtk_drop_down_new(G_LIST_MODEL(items), NULL));
  ks_drop_down_shorten(control);
  gtk_drop_down_set_selected(control, place);
  g_signal_connect(control, "notify::selected", G_CALLBACK(on_encoding_selected), NULL);
  add_line(self, "Encoding", "encoding", GTK_WIDGET(control));
}

static void on_missing_entered(GtkEditable *entry) {
  const char *text = gtk_editable_get_text(entry);
  choose(GTK_WIDGET(entry), *text ? text : NULL);
}

static void add_missing(KsImportChoices *self, const KsDataOptions *options) {
  g_autofree char *given = ks_option_get(ks_option_find("missing"), options);
  GtkWidget *entry =
      g_object_new(GTK_TYPE_ENTRY, "text", given ? given : "", "placeholder-text",
                   given ? "only empty cells" : "NA, ?, −999 and the like", "width-chars", 8, NULL);
  g_signal_connect(entry, "activate", G_CALLBACK(on_missing_entered), NULL);
  add_line(self, "Missing", "missing", entry);
}

static void add_reader_choices(KsImportChoices *self, const KsPreview *preview,
                               const KsDataOptions *options) {
  KsReading found = preview->dataset ? preview->dataset->reading : (KsReading){0};
  KsChoices has = preview->reader ? ks_reader_get_choices(preview->reader) : 0;
  g_auto(GStrv) formats = ks_reader_list_names();
  add_choice(self, "Format", "format", (const char *const *)formats,
             preview->reader ? preview->reader->name : NULL, options);
  if (has & KS_CHOOSES_ENCODING || !preview->reader || options->labels_file)
    add_encoding(self, options->import.encoding);
  if (preview->parts && preview->parts[0])
    add_choice(self, has & KS_CHOOSES_SHEET ? "Sheet" : "Array",
               has & KS_CHOOSES_SHEET ? "sheet" : "array", (const char *const *)preview->parts,
               found.part, options);
  if (has & KS_CHOOSES_SAMPLES_IN)
    add_fixed_choice(self, "Samples in", "samples-in", found.samples_in, options);
  if (!preview->dataset || !preview->dataset->words)
    add_fixed_choice(self, "Values", "values", preview->dataset ? (int)preview->dataset->values : 0,
                     options);
  if (has & KS_CHOOSES_HEADER)
    add_fixed_choice(self, "Header", "header", found.header, options);
  if (has & KS_CHOOSES_SEPARATOR)
    add_fixed_choice(self, "Separator", "separator", found.separator, options);
  if (has & KS_CHOOSES_DECIMAL)
    add_fixed_choice(self, "Decimal mark", "decimal", found.decimal, options);
}

static void on_inverted(GtkCheckButton *control) {
  choose(GTK_WIDGET(control), gtk_check_button_get_active(control) ? "yes" : NULL);
}

static void add_image_choices(KsImportChoices *self, const KsDataset *dataset,
                              const KsDataOptions *options) {
  const KsImageShape *image = &dataset->image;
  gsize pixels = ks_dataset_count_features(dataset);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add(builder, "none");
  for (gsize width = 3; width * 3 <= pixels && width <= G_MAXINT16; width++) {
    g_autofree char *size =
        pixels % width ? NULL : g_strdup_printf("%zux%zu", width, pixels / width);
    if (size)
      g_strv_builder_add(builder, size);
  }
  g_auto(GStrv) sizes = g_strv_builder_end(builder);
  g_autofree char *found =
      image->width ? g_strdup_printf("%zux%zu", image->width, image->height) : g_strdup("none");
  if (sizes[1] || image->width)
    add_choice(self, "Image", "image", (const char *const *)sizes, found, options);
  if (!image->width)
    return;
  add_fixed_choice(self, "Pixels in", "image-order",
                   image->column_major ? KS_ORDER_COLUMNS : KS_ORDER_ROWS, options);
  GtkWidget *invert =
      g_object_new(GTK_TYPE_CHECK_BUTTON, "active", options->import.image_invert, NULL);
  g_signal_connect(invert, "toggled", G_CALLBACK(on_inverted), NULL);
  add_line(self, "Invert", "image-invert", invert);
}

static void on_file_chosen(GtkWindow *window, const char *path, gpointer option) {
  g_signal_emit_by_name(g_object_get_data(G_OBJECT(window), "import-choices"), "chosen", option,
                        path);
}

static void on_choose_file(GtkWidget *button, gpointer option) {
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(button));
  g_object_set_data(G_OBJECT(window), "import-choices",
                    gtk_widget_get_ancestor(button, KS_TYPE_IMPORT_CHOICES));
  ks_choose_file(window,
                 &(KsFileRequest){.title = "Choose a File", .action = GTK_FILE_CHOOSER_ACTION_OPEN},
                 on_file_chosen, option);
}

static void on_forget_file(GtkWidget *button) {
  choose(gtk_widget_get_parent(button), NULL);
}

static void add_file(KsImportChoices *self, const char *title, const char *option,
                     const char *path) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  g_autofree char *name = path ? g_filename_display_basename(path) : g_strdup("Choose…");
  GtkWidget *label = ks_label_new(name, NULL, 0);
  gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "hexpand", TRUE, NULL);
  g_signal_connect(button, "clicked", G_CALLBACK(on_choose_file), (gpointer)option);
  gtk_box_append(GTK_BOX(box), button);
  if (path) {
    GtkWidget *forget = gtk_button_new_from_icon_name("edit-clear-symbolic");
    ks_widget_describe(forget, "Do Without This File");
    g_signal_connect(forget, "clicked", G_CALLBACK(on_forget_file), NULL);
    gtk_box_append(GTK_BOX(box), forget);
  }
  gtk_widget_add_css_class(box, "linked");
  add_line(self, title, option, box);
}

void ks_import_choices_show(KsImportChoices *self, const KsPreview *preview,
                            const KsDataOptions *options) {
  for (; self->lines > 0; self->lines--)
    gtk_grid_remove_row(GTK_GRID(self), 0);
  if (preview->reader || !preview->dataset)
    add_reader_choices(self, preview, options);
  if (preview->dataset && preview->dataset->reading.format && preview->dataset->columns->len > 0)
    add_missing(self, options);
  if (preview->dataset && !preview->dataset->words && !preview->dataset->is_assay)
    add_image_choices(self, preview->dataset, options);
  add_file(self, "Labels file", "labels", options->labels_file);
  add_file(self, "Held-out file", "test", options->test_file);
}

static void ks_import_choices_class_init(KsImportChoicesClass *class) {
  g_signal_new("chosen", KS_TYPE_IMPORT_CHOICES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void ks_import_choices_init(KsImportChoices *self) {
  g_object_set(self, "row-spacing", 6, "column-spacing", 10, NULL);
}
