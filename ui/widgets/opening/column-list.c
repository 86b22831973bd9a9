#include "ui/widgets/opening/column-list.h"

#include "datasets/table/local-numbers.h"
#include "datasets/table/text.h"
#include "ui/widgets/common/support.h"

#include <math.h>

#define SHOWN_ROWS 12
#define SHOWN_NAMELESS 40
#define CELL_CHARACTERS 20

struct _KsColumnList {
  AdwBin parent_instance;
  KsPreview *preview;
  GtkStringList *items; /* Placeholders: a view makes widgets only for the columns in sight. */
};

G_DEFINE_FINAL_TYPE(KsColumnList, ks_column_list, ADW_TYPE_BIN)

static const KsRole roles[] = {KS_ROLE_FEATURE, KS_ROLE_ONE_HOT, KS_ROLE_TEXT,
                               KS_ROLE_LABEL,   KS_ROLE_NAME,    KS_ROLE_EXTRA};
static const char *const role_titles[] = {"Feature",   "One-hot",  "Words", "Label",
                                          "Row names", "Not used", NULL};

static void on_role_chosen(KsColumnList *self, GParamSpec *property, GObject *choice) {
  g_signal_emit_by_name(self, "role-chosen", GPOINTER_TO_UINT(g_object_get_data(choice, "column")),
                        roles[gtk_drop_down_get_selected(GTK_DROP_DOWN(choice))]);
}

static GtkWidget *new_role_choice(KsColumnList *self, KsRole role, gssize column) {
  GtkWidget *choice = gtk_drop_down_new_from_strings(role_titles);
  for (guint i = 0; i < G_N_ELEMENTS(roles); i++)
    if (roles[i] == role)
      gtk_drop_down_set_selected(GTK_DROP_DOWN(choice), i);
  gtk_widget_set_sensitive(choice, column >= 0 && role != KS_ROLE_LISTS);
  g_object_set_data(G_OBJECT(choice), "column", GUINT_TO_POINTER(column));
  KS_FOLLOW(choice, "notify::selected", on_role_chosen, self);
  return choice;
}

static void add_cell(GtkBox *box, const char *text, const char *classes) {
  GtkWidget *label = ks_label_new(text ? text : "missing", text ? classes : "dim-label", 0);
  gtk_label_set_max_width_chars(GTK_LABEL(label), CELL_CHARACTERS);
  gtk_label_set_width_chars(GTK_LABEL(label),
                            (int)MIN(g_utf8_strlen(text ? text : "", -1), CELL_CHARACTERS));
  gtk_box_append(box, label);
}

static gboolean has_nameless_features(const KsDataset *dataset) {
  return !dataset->words && !ks_dataset_find_role(dataset, KS_ROLE_LISTS) &&
         !ks_dataset_find_role(dataset, KS_ROLE_FEATURE);
}

static char *format_feature(const KsMatrix *matrix, gsize row, gsize feature) {
  float value = ks_row_get(ks_matrix_row(matrix, row), feature);
  return isnan(value) ? NULL : ks_number_localise(ks_number_format(ks_number_restore(value, 0)));
}

/* The named columns come first, and then some of an array's nameless ones. */
static void fill_item(KsColumnList *self, GtkListItem *item) {
  const KsDataset *dataset = self->preview->dataset;
  guint index = gtk_list_item_get_position(item), named = dataset->columns->len;
  const KsColumn *column = index < named ? dataset->columns->pdata[index] : NULL;
  KsRole role = column ? ks_preview_get_role(self->preview, index) : KS_ROLE_FEATURE;
  g_autofree char *name =
      column ? g_strdup(column->name) : g_strdup_printf("feature %u", index - named + 1);
  g_autofree char *description = g_strdup_printf("Role of %s", name);
  GtkWidget *choice = new_role_choice(self, role, column ? (gssize)index : -1);
  gtk_widget_set_name(choice, description);
  ks_widget_describe(choice, description);

  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 5));
  add_cell(box, name, "heading");
  gtk_box_append(box, choice);
  for (gsize row = 0; row < MIN(dataset->rows, SHOWN_ROWS); row++) {
    g_autofree char *text = role == KS_ROLE_LISTS ? ks_dataset_spell_cell(dataset, column, row)
                            : column              ? ks_dataset_format_cell(dataset, column, row)
                                     : format_feature(dataset->matrix, row, index - named);
    add_cell(box, text, role == KS_ROLE_EXTRA ? "numeric dim-label" : "numeric");
  }
  ks_widget_set_class(GTK_WIDGET(box), "is-label", role == KS_ROLE_LABEL);
  gtk_list_item_set_activatable(item, FALSE);
  gtk_list_item_set_child(item, GTK_WIDGET(box));
}

void ks_column_list_show(KsColumnList *self, const KsPreview *preview) {
  const KsDataset *dataset = preview->dataset;
  gsize count =
      dataset->columns->len +
      (has_nameless_features(dataset) ? MIN(dataset->matrix->columns, SHOWN_NAMELESS) : 0);
  g_autofree const char **blanks = g_new0(const char *, count + 1);
  for (gsize i = 0; i < count; i++)
    blanks[i] = "";
  KS_SHARED_SET(self->preview, preview);
  gtk_string_list_splice(self->items, 0, g_list_model_get_n_items(G_LIST_MODEL(self->items)),
                         blanks);
}

static void ks_column_list_finalize(GObject *object) {
  ks_shared_unref(KS_COLUMN_LIST(object)->preview);
  G_OBJECT_CLASS(ks_column_list_parent_class)->finalize(object);
}

static void ks_column_list_class_init(KsColumnListClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_column_list_finalize;
  g_signal_new("role-chosen", KS_TYPE_COLUMN_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
}

static void ks_column_list_init(KsColumnList *self) {
  self->items = gtk_string_list_new(NULL);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  KS_FOLLOW(factory, "bind", fill_item, self);
  GtkWidget *view = gtk_list_view_new(
      GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(self->items))), factory);
  gtk_orientable_set_orientation(GTK_ORIENTABLE(view), GTK_ORIENTATION_HORIZONTAL);
  gtk_widget_add_css_class(view, "columns");
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view,
                                                "overlay-scrolling", FALSE, NULL));
}
