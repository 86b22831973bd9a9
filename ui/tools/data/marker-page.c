/* The table of features that tell one group from another. */
#include "datasets/checks/roles.h"
#include "datasets/groups/features.h"
#include "datasets/options/remedy.h"
#include "ui/plot/captions.h"
#include "ui/plot/colour-by.h"
#include "ui/plot/distributions.h"
#include "ui/study/group-tasks.h"
#include "ui/tools/data/data-pane.h"
#include "ui/tools/data/grid-view.h"
#include "ui/widgets/common/support.h"

#include <math.h>

enum { GROUP, FEATURE, AUC, PICTURE, MEAN, OTHER_MEAN, NONZERO, OTHER_NONZERO, P_VALUE, COLUMNS };
/* The first entries of the left drop-down. The groups follow. */
enum { SELECTION, EVERY_GROUP, FIRST_GROUP };

G_DECLARE_FINAL_TYPE(KsMarkerPage, ks_marker_page, KS, MARKER_PAGE, KsDataPage)
struct _KsMarkerPage {
  KsDataPage parent_instance;
  KsGridView *grid;
  GtkDropDown *one, *other;
  KsComparison groups; /* Those of the column below, if it has any. */
  char *column; /* The last column of classes that coloured the points; NULL for the label. */
  KsMarkers *markers;
  guint32 *order;
  gssize sorted;
  gboolean descending, showing;
};
G_DEFINE_FINAL_TYPE(KsMarkerPage, ks_marker_page, KS_TYPE_DATA_PAGE)

static const KsMarkerRow *get_row(gpointer page, gsize row) {
  return &KS_MARKER_PAGE(page)->markers->rows[KS_MARKER_PAGE(page)->order[row]];
}

static char *get_heading(gpointer page, gsize column) {
  static const char *const headings[] = {"group",  "feature",  "AUC",    "", "mean",
                                         "others", "not zero", "others", "p"};
  return g_strdup(headings[column]);
}

static double get_number(const KsMarkerRow *row, gsize column) {
  const double numbers[] = {[GROUP] = row->group, [AUC] = row->auc, [MEAN] = row->means[0],
                            row->means[1],        row->nonzero[0],  row->nonzero[1],
                            row->p_value};
  return numbers[column];
}

static char *get_text(gpointer page, gsize index, gsize column) {
  const KsMarkers *markers = KS_MARKER_PAGE(page)->markers;
  const KsMarkerRow *row = get_row(page, index);
  double number = get_number(row, column);
  if (column == GROUP || column == FEATURE)
    return column == GROUP ? g_strdup(markers->comparison.names[row->group])
                           : ks_feature_get_name(markers->prepared, row->feature);
  if (column == PICTURE || isnan(number))
    return NULL;
  if (column == NONZERO || column == OTHER_NONZERO)
    return g_strdup_printf("%.0f%%", 100 * number);
  if (column == P_VALUE)
    return number < 1e-99 ? g_strdup("< 1e-99") : g_strdup_printf("%.2g", number);
  return column == AUC ? g_strdup_printf("%.3f", number) : ks_caption_number(number);
}

static double draw_cell(gpointer page, gsize row, gsize column, double width, double height,
                        cairo_t *cr) {
  if (column == PICTURE)
    ks_distributions_draw(KS_MARKER_PAGE(page)->markers, get_row(page, row), width, height,
                          ks_is_dark(), cr);
  return 0;
}

static gboolean is_selected(gpointer page, gsize row) {
  KsSession *session = ks_data_page_get_session(page);
  g_autofree char *shown =
      ks_appearance_get_name(ks_session_get_appearance(session), ks_session_get_prepared(session));
  g_autofree char *own = get_text(page, row, FEATURE);
  return g_strcmp0(shown, own) == 0;
}

/* A column shows its missing values as such, but a few whole numbers would make classes, not a
 * ramp. */
static void pick(gpointer page, gsize row, KsPick how, gsize from) {
  KsSession *session = ks_data_page_get_session(page);
  const KsPrepared *prepared = ks_session_get_prepared(session);
  g_autofree char *name = get_text(page, row, FEATURE);
  const KsColumn *column =
      prepared->recipe->words ? NULL : ks_dataset_find_column(prepared->split->dataset, name);
  KsAppearance appearance = ks_session_get_appearance(session);
  appearance.colour_by = column && (prepared->table->is_assay ||
                                    !ks_column_holds_classes(prepared->split->dataset, column))
                             ? KS_COLOUR_BY_COLUMN
                             : KS_COLOUR_BY_FEATURE;
  ks_session_set_appearance(session, ks_appearance_find_name(appearance, name, prepared));
}

static int compare_rows(gconstpointer first, gconstpointer second, gpointer page) {
  const KsMarkerPage *self = page;
  const KsMarkerRow *a = &self->markers->rows[*(const guint32 *)first],
                    *b = &self->markers->rows[*(const guint32 *)second];
  GStrv names = self->markers->prepared->recipe->feature_names;
  double x = self->sorted == FEATURE ? a->feature : get_number(a, self->sorted);
  double y = self->sorted == FEATURE ? b->feature : get_number(b, self->sorted);
  if (isnan(x) || isnan(y))
    return !!isnan(x) - !!isnan(y);
  int order = self->sorted == FEATURE && names
                  ? g_ascii_strcasecmp(names[a->feature], names[b->feature])
                  : (x > y) - (x < y);
  return self->descending ? -order : order;
}

/* Unsorted, every group's best comes first, then every group's second best. */
static void show_markers(KsMarkerPage *self) {
  static const KsGridColumn all[COLUMNS] = {{150, FALSE}, {170, FALSE}, {66, TRUE},
                                            {130, FALSE}, {90, TRUE},   {90, TRUE},
                                            {92, TRUE},   {80, TRUE},   {84, TRUE}};
  const KsMarkers *markers = self->markers;
  gsize count = markers ? markers->count : 0,
        width = markers ? markers->prepared->recipe->width : 1;
  self->order = g_renew(guint32, self->order, count + 1);
  for (gsize i = 0; i < count; i++)
    self->order[i] = i % (count / width) * width + i / (count / width);
  if (self->sorted >= 0)
    g_qsort_with_data(self->order, (int)count, sizeof *self->order, compare_rows, self);
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(KsGridColumn));
  g_array_append_vals(columns, all,
                      !markers                           ? 0
                      : markers->comparison.has_p_values ? COLUMNS
                                                         : P_VALUE);
  ks_grid_view_show(self->grid, count, 25, columns, self->sorted, self->descending);
}

static void sort(gpointer page, gsize column, gboolean descending) {
  KsMarkerPage *self = page;
  /* Large numbers are the interesting ones, so they come first. */
  self->descending =
      self->sorted == (gssize)column ? descending : column >= AUC && column != P_VALUE;
  self->sorted = (gssize)column;
  show_markers(self);
}

static void on_update(const KsUpdate *update, gpointer page) {
  KsMarkerPage *self = page;
  if (update->error)
    ks_grid_view_set_message(self->grid, update->error->message);
  if (update->result) {
    KS_SHARED_SET(self->markers, update->result);
    show_markers(self);
  }
}

static void ask(KsMarkerPage *self) {
  if (self->showing)
    return;
  KsSession *session = ks_data_page_get_session(self);
  const KsSelection *selection = ks_highlights_get_selection(ks_session_get_highlights(session));
  guint one = gtk_drop_down_get_selected(self->one),
        other = gtk_drop_down_get_selected(self->other);
  gtk_widget_set_sensitive(GTK_WIDGET(self->other), one >= FIRST_GROUP);
  KsComparison wanted = {0};
  gboolean has_groups = self->groups.labels && self->groups.labels->count ==
                                                   ks_session_get_prepared(session)->split->points;
  if (one == SELECTION && selection)
    wanted = ks_comparison_of_points(selection->flags, selection->count, "selection");
  else if (one == EVERY_GROUP && has_groups)
    wanted = (KsComparison){ks_shared_ref(self->groups.labels), g_strdupv(self->groups.names),
                            self->groups.has_p_values};
  else if (one >= FIRST_GROUP && has_groups)
    wanted = ks_comparison_narrow(&self->groups, (gint32)one - FIRST_GROUP, (gint32)other - 1);
  ks_lane_cancel(ks_data_page_get_lane(self));
  g_clear_pointer(&self->markers, ks_shared_unref);
  show_markers(self);
  ks_grid_view_set_message(self->grid, wanted.labels
                                           ? "Ranking the features…"
                                           : "Select some points, or colour by a column of groups, "
                                             "to see which features set them apart.");
  if (wanted.labels)
    ks_lane_find_markers(ks_data_page_get_lane(self), ks_session_get_prepared(session), wanted);
}

static void list_groups(KsMarkerPage *self) {
  const KsSplit *split = ks_session_get_prepared(ks_data_page_get_session(self))->split;
  const KsColumn *column =
      self->column ? ks_dataset_find_column(split->dataset, self->column) : NULL;
  ks_comparison_clear(&self->groups);
  if (!column || !ks_comparison_of_column(split, column, &self->groups, NULL))
    ks_comparison_of_label(split, &self->groups, NULL);
  g_autofree char *every =
      self->groups.labels ? g_strconcat("Every ", column ? column->name : split->label_name, NULL)
                          : NULL;
  g_autoptr(GtkStringList) ones =
      gtk_string_list_new((const char *[]){"The selection", every, NULL});
  g_autoptr(GtkStringList) others = gtk_string_list_new((const char *[]){"the rest", NULL});
  gtk_string_list_splice(ones, every ? FIRST_GROUP : 1, 0, (const char *const *)self->groups.names);
  gtk_string_list_splice(others, 1, 0, (const char *const *)self->groups.names);
  GListModel *old = gtk_drop_down_get_model(self->one);
  self->showing = TRUE;
  ks_drop_down_offer(self->one, ones);
  ks_drop_down_offer(self->other, others);
  if (gtk_drop_down_get_model(self->one) != old && every &&
      !ks_highlights_get_selection(ks_session_get_highlights(ks_data_page_get_session(self))))
    gtk_drop_down_set_selected(self->one, EVERY_GROUP);
  self->showing = FALSE;
  ask(self);
}

/* Returns whether the groups are now another column's. Colouring by a feature leaves them. */
static gboolean follow_column(KsMarkerPage *self) {
  KsSession *session = ks_data_page_get_session(self);
  KsAppearance appearance = ks_session_get_appearance(session);
  const KsPrepared *prepared = ks_session_get_prepared(session);
  KsColourBy colour_by = ks_appearance_get_colour_by(appearance, prepared);
  const KsColumn *column = colour_by == KS_COLOUR_BY_COLUMN
                               ? prepared->split->dataset->columns->pdata[appearance.column]
                               : NULL;
  const char *name = column ? column->name : NULL;
  if ((column ? !column->codes && column->role == KS_ROLE_FEATURE
              : colour_by != KS_COLOUR_BY_LABEL) ||
      g_strcmp0(name, self->column) == 0)
    return FALSE;
  g_free(self->column);
  self->column = g_strdup(name);
  return TRUE;
}

static void on_style_changed(KsMarkerPage *self) {
  ks_grid_view_redraw(self->grid);
  if (follow_column(self))
    list_groups(self);
}

static void on_data_changed(KsMarkerPage *self) {
  follow_column(self);
  list_groups(self);
}

static void on_selection_changed(KsMarkerPage *self) {
  const KsSelection *selection =
      ks_highlights_get_selection(ks_session_get_highlights(ks_data_page_get_session(self)));
  if (gtk_drop_down_get_selected(self->one) == SELECTION)
    ask(self);
  else if (selection && selection->size > 1)
    gtk_drop_down_set_selected(self->one, SELECTION);
}

static GtkDropDown *add_chooser(KsMarkerPage *self, const char *name, const char *description) {
  GtkDropDown *chooser = ks_data_page_add_control(
      self, g_object_new(GTK_TYPE_DROP_DOWN, "name", name, "width-request", 140, NULL));
  ks_drop_down_shorten(chooser);
  ks_widget_set_accessible_name(GTK_WIDGET(chooser), description);
  KS_FOLLOW(chooser, "notify::selected", ask, self);
  return chooser;
}

GtkWidget *ks_marker_page_new(KsSession *session) {
  static const KsGridSource source = {get_heading, get_text, draw_cell, is_selected,
                                      pick,        NULL,     sort};
  KsMarkerPage *self = g_object_new(ks_marker_page_get_type(), NULL);
  ks_data_page_start(self, session, on_update);
  self->one = add_chooser(self, "markers-of", "Markers of");
  ks_data_page_add_control(self, gtk_label_new("against"));
  self->other = add_chooser(self, "markers-against", "Against");
  ks_data_page_add_control(self, g_object_new(GTK_TYPE_BUTTON, "label", "Export…", "action-name",
                                              "win.export-markers", NULL));
  self->grid = ks_grid_view_new(&source, self, "Markers");
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->grid));
  KS_FOLLOW(session, "data-changed", on_data_changed, self);
  KS_FOLLOW(session, "style-changed", on_style_changed, self);
  KS_FOLLOW(ks_session_get_highlights(session), "selection-changed", on_selection_changed, self);
  on_data_changed(self);
  return GTK_WIDGET(self);
}

gconstpointer ks_marker_page_get_markers(GtkWidget *page) {
  return KS_MARKER_PAGE(page)->markers;
}

static void ks_marker_page_finalize(GObject *object) {
  KsMarkerPage *self = KS_MARKER_PAGE(object);
  ks_comparison_clear(&self->groups);
  ks_shared_unref(self->markers);
  g_free(self->column);
  g_free(self->order);
  G_OBJECT_CLASS(ks_marker_page_parent_class)->finalize(object);
}

static void ks_marker_page_class_init(KsMarkerPageClass *class) {
  G_OBJECT_CLASS(class)->finalize = ks_marker_page_finalize;
}

static void ks_marker_page_init(KsMarkerPage *self) {
  self->sorted = -1;
}
