/* The table of rows, and the filter. */
#include "datasets/table/local-numbers.h"
#include "ui/plot/row-picture.h"
#include "ui/study/row-table.h"
#include "ui/study/selecting.h"
#include "ui/tools/data/data-pane.h"
#include "ui/tools/data/grid-view.h"
#include "ui/widgets/common/support.h"

#define CHARACTER_WIDTH 7.6
#define MEASURED_ROWS 30
#define MEASURED_FIELDS 200

G_DECLARE_FINAL_TYPE(KsRowPage, ks_row_page, KS, ROW_PAGE, KsDataPage)
struct _KsRowPage {
  KsDataPage parent_instance;
  KsGridView *grid;
  GtkWidget *entry, *mistake, *count;
  GtkToggleButton *hides, *only_selected;
  KsRowTable *table;
  KsSelection *filtered; /* What the table was asked to leave out. */
  char *sort_by;
  gboolean descending, picking;
};
G_DEFINE_FINAL_TYPE(KsRowPage, ks_row_page, KS_TYPE_DATA_PAGE)

static KsHighlights *get_highlights(KsRowPage *self) {
  return ks_session_get_highlights(ks_data_page_get_session(self));
}

/* For a moment after the data changes, the table is of other points. */
static gboolean is_current(KsRowPage *self) {
  return self->table &&
         ks_prepared_shares_points(self->table->prepared,
                                   ks_session_get_prepared(ks_data_page_get_session(self)));
}

static void ask(KsRowPage *self) {
  KsSession *session = ks_data_page_get_session(self);
  KS_SHARED_SET(self->filtered, ks_session_get_filtered(session));
  const KsSelection *only = gtk_toggle_button_get_active(self->only_selected)
                                ? ks_highlights_get_selection(get_highlights(self))
                                : NULL;
  const KsPrepared *prepared = ks_session_get_prepared(session);
  ks_lane_list_rows(ks_data_page_get_lane(self), prepared,
                    (KsRowTableRequest){only, self->filtered, self->sort_by, self->descending});
}

static char *get_heading(gpointer page, gsize column) {
  return ks_row_table_get_heading(KS_ROW_PAGE(page)->table, column);
}

static char *get_text(gpointer page, gsize row, gsize column) {
  return ks_row_table_format_cell(KS_ROW_PAGE(page)->table, row, column);
}

static double draw_cell(gpointer page, gsize row, gsize column, double width, double height,
                        cairo_t *cr) {
  KsRowPage *self = page;
  KsSession *session = ks_data_page_get_session(self);
  const KsSplit *split = self->table->prepared->split;
  KsFieldKind kind = g_array_index(self->table->fields, KsTableField, column).kind;
  guint32 point = self->table->points[row];
  if (kind == KS_FIELD_PICTURE) {
    cairo_surface_t *picture =
        ks_row_picture_new(split->dataset, split->source_rows[point], ks_palette_ink(ks_is_dark()),
                           ks_palette_paper(ks_is_dark()));
    cairo_translate(cr, 0, 1);
    ks_picture_paint(picture, height - 2, cr);
    cairo_surface_destroy(picture);
  }
  const KsColouring *colours = ks_colours_get(ks_session_get_colours(session), NULL);
  colours = colours && !colours->per_panel ? colours : ks_session_get_colouring(session);
  if (kind == KS_FIELD_ROW && is_current(self)) {
    KsMarker marker = ks_colouring_get_marker(colours, colours->groups[point], ks_is_dark());
    ks_colour_use(marker.colour, 1, cr);
    ks_marker_draw(marker.shape, point >= colours->training, 6, height / 2, 4.5, cr);
  }
  return 0;
}

static gboolean is_selected(gpointer page, gsize row) {
  KsRowPage *self = page;
  return is_current(self) && ks_selection_has(ks_highlights_get_selection(get_highlights(self)),
                                              self->table->points[row]);
}

static void pick(gpointer page, gsize row, KsPick how, gsize from) {
  KsRowPage *self = page;
  if (!is_current(self))
    return;
  const KsSelection *old = ks_highlights_get_selection(get_highlights(self));
  guint8 *flags = old && how == KS_PICK_TOGGLE
                      ? g_memdup2(old->flags, old->count)
                      : g_new0(guint8, self->table->prepared->split->points);
  for (gsize i = MIN(from, row); i <= MAX(from, row); i++)
    flags[self->table->points[i]] ^= 1;
  self->picking = TRUE;
  ks_session_select_take(ks_data_page_get_session(self), flags);
  self->picking = FALSE;
}

static void hover(gpointer page, gssize row) {
  KsRowPage *self = page;
  ks_highlights_point_out(get_highlights(self),
                          row >= 0 && is_current(self) ? (gssize)self->table->points[row] : -1);
}

static void sort(gpointer page, gsize column, gboolean descending) {
  KsRowPage *self = page;
  g_free(self->sort_by);
  self->sort_by = get_heading(self, column);
  self->descending = descending;
  ask(self);
}

static KsGridColumn measure_field(const KsRowTable *table, gsize index, const char *heading) {
  KsTableField field = g_array_index(table->fields, KsTableField, index);
  if (field.kind == KS_FIELD_PICTURE)
    return (KsGridColumn){46, FALSE};
  glong longest = MAX(g_utf8_strlen(heading, -1) + 3, field.kind == KS_FIELD_ROW ? 8 : 6);
  for (gsize i = 0; index < MEASURED_FIELDS && i < MIN(table->count, MEASURED_ROWS); i++) {
    g_autofree char *text = ks_row_table_format_cell(
        table, i * (table->count / MIN(table->count, MEASURED_ROWS)), index);
    longest = MAX(longest, g_utf8_strlen(text, -1));
  }
  gboolean is_text = field.kind == KS_FIELD_DOCUMENT || (field.column && field.column->codes);
  return (KsGridColumn){
      (int)(16 +
            CHARACTER_WIDTH * (double)MIN(longest, field.kind == KS_FIELD_DOCUMENT ? 110 : 30)),
      !is_text};
}

static void on_update(const KsUpdate *update, gpointer page) {
  KsRowPage *self = page;
  if (!update->result)
    return;
  KS_SHARED_SET(self->table, update->result);
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(KsGridColumn));
  gssize sorted = -1;
  for (guint i = 0; i < self->table->fields->len; i++) {
    g_autofree char *heading = get_heading(self, i);
    KsGridColumn column = measure_field(self->table, i, heading);
    g_array_append_val(columns, column);
    sorted = sorted < 0 && g_strcmp0(heading, self->sort_by) == 0 ? (gssize)i : sorted;
  }
  const KsSplit *split = self->table->prepared->split;
  ks_grid_view_show(self->grid, self->table->count,
                    ks_dataset_has_pictures(split->dataset) ? 32 : 23, columns, sorted,
                    self->descending);
  ks_grid_view_set_message(self->grid, "No row passes the filter.");
  g_autofree char *shown = ks_count_format(self->table->count),
                  *all = ks_count_format(split->points);
  g_autofree char *count = self->table->count < split->points
                               ? g_strdup_printf("%s of %s", shown, all)
                               : g_strconcat(all, " rows", NULL);
  gtk_label_set_text(GTK_LABEL(self->count), count);
}

static void follow_selection(KsRowPage *self) {
  const KsSelection *selection = ks_highlights_get_selection(get_highlights(self));
  ks_grid_view_redraw(self->grid);
  if (self->picking)
    return;
  if (gtk_toggle_button_get_active(self->only_selected))
    ask(self);
  for (gsize i = 0; selection && is_current(self) && i < self->table->count; i++)
    if (selection->flags[self->table->points[i]]) {
      ks_grid_view_scroll_to(self->grid, i);
      break;
    }
}

static void follow_filter(KsRowPage *self) {
  KsSession *session = ks_data_page_get_session(self);
  ks_grid_view_redraw(self->grid);
  if (ks_session_get_filtered(session) == self->filtered)
    return;
  if (!ks_session_get_filter(session) && gtk_toggle_button_get_active(self->hides))
    gtk_editable_set_text(GTK_EDITABLE(self->entry), "");
  ask(self);
}

static void show_mistake(KsRowPage *self, const char *message) {
  gtk_label_set_text(GTK_LABEL(self->mistake), message ? message : "");
  gtk_widget_set_visible(self->mistake, message != NULL);
  ks_widget_set_class(self->entry, "error", message != NULL);
}

static void apply_filter(KsRowPage *self) {
  KsSession *session = ks_data_page_get_session(self);
  const char *text = gtk_editable_get_text(GTK_EDITABLE(self->entry));
  gboolean is_blank = !text[strspn(text, " ")], hides = gtk_toggle_button_get_active(self->hides);
  g_autoptr(GError) error = NULL;
  KsFilterPlace place = {0};
  g_autofree guint8 *passes =
      is_blank ? NULL
               : ks_split_run_filter(ks_session_get_prepared(session)->split, text, &place, &error);
  show_mistake(self, error ? error->message : NULL);
  if (error) {
    gtk_editable_select_region(GTK_EDITABLE(self->entry), place.start, place.end);
    return;
  }
  ks_session_set_filter(session, hides && !is_blank ? text : NULL);
  if (passes && !hides && ks_session_select_take(session, g_steal_pointer(&passes)) == 0)
    show_mistake(self, "No row passes the filter.");
}

static void on_typed(KsRowPage *self) {
  if (!*gtk_editable_get_text(GTK_EDITABLE(self->entry)))
    apply_filter(self);
}

static void add_filter(KsRowPage *self) {
  const char *filter = ks_session_get_filter(ks_data_page_get_session(self));
  self->entry = ks_data_page_add_control(
      self, g_object_new(GTK_TYPE_ENTRY, "name", "filter", "text", filter ? filter : "", "hexpand",
                         TRUE, "width-chars", 12, "placeholder-text",
                         "Filter, as in: age < 40 and site = north", NULL));
  ks_widget_set_accessible_name(self->entry, "Filter");
  GtkWidget *modes = ks_data_page_add_control(
      self, g_object_new(GTK_TYPE_BOX, "css-classes", (const char *[]){"linked", NULL}, NULL));
  self->hides = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", "Keep", "active", TRUE,
                             "tooltip-text", "Hide the Other Rows in Every Panel", NULL);
  gtk_box_append(GTK_BOX(modes), GTK_WIDGET(self->hides));
  gtk_box_append(GTK_BOX(modes), g_object_new(GTK_TYPE_TOGGLE_BUTTON, "name", "filter-selects",
                                              "label", "Select", "group", self->hides,
                                              "tooltip-text", "Select the Rows That Pass", NULL));
  KS_FOLLOW(self->entry, "activate", apply_filter, self);
  KS_FOLLOW(self->entry, "changed", on_typed, self);
  KS_FOLLOW(self->hides, "toggled", apply_filter, self);
}

GtkWidget *ks_row_page_new(KsSession *session) {
  static const KsGridSource source = {get_heading, get_text, draw_cell, is_selected,
                                      pick,        hover,    sort};
  KsRowPage *self = g_object_new(ks_row_page_get_type(), NULL);
  ks_data_page_start(self, session, on_update);
  add_filter(self);
  self->only_selected =
      ks_data_page_add_control(self, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "name", "only-selected",
                                                  "icon-name", "object-select-symbolic", NULL));
  ks_widget_describe(GTK_WIDGET(self->only_selected), "List Only the Selected Rows");
  self->count = ks_data_page_add_control(
      self, g_object_new(GTK_TYPE_LABEL, "name", "row-count", "css-classes",
                         (const char *[]){"caption", "dim-label", "numeric", NULL}, NULL));
  self->mistake = ks_label_new(NULL, "error caption", 1);
  g_object_set(self->mistake, "name", "filter-mistake", "visible", FALSE, "margin-start", 12,
               "margin-end", 12, NULL);
  self->grid = ks_grid_view_new(&source, self, "Rows");
  GtkBox *page = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
  gtk_box_append(page, self->mistake);
  gtk_box_append(page, GTK_WIDGET(self->grid));
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(page));
  KS_FOLLOW(self->only_selected, "toggled", ask, self);
  KS_FOLLOW(session, "data-changed", ask, self);
  KS_FOLLOW(session, "style-changed", follow_filter, self);
  KS_FOLLOW(ks_session_get_colours(session), "changed", ks_grid_view_redraw, self->grid);
  KS_FOLLOW(get_highlights(self), "selection-changed", follow_selection, self);
  ask(self);
  return GTK_WIDGET(self);
}

static void ks_row_page_finalize(GObject *object) {
  KsRowPage *self = KS_ROW_PAGE(object);
  ks_shared_unref(self->table);
  ks_shared_unref(self->filtered);
  g_free(self->sort_by);
  G_OBJECT_CLASS(ks_row_page_parent_class)->finalize(object);
}

static void ks_row_page_class_init(KsRowPageClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_row_page_finalize;
}

static void ks_row_page_init(KsRowPage *self) {}
