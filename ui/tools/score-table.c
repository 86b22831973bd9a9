#include "ui/tools/score-table.h"

#include "datasets/table/local-numbers.h"
#include "ui/plot/captions.h"
#include "ui/tools/score-columns.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/window/magnifier.h"

#define MAXIMUM_HEIGHT 190

struct _KsScoreTable {
  GtkBox parent_instance;
  KsSession *session;
  GListStore *rows;
  GtkSorter *sorter;
  GtkSingleSelection *selection;
  GtkColumnView *view;
  GtkWidget *samples;
  GPtrArray *items; /* The list items that show a row, borrowed. */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE(KsScoreTable, ks_score_table, GTK_TYPE_BOX)

static KsLabelKind get_label_kind(KsScoreTable *self) {
  return ks_session_get_prepared(self->session)->problem->labels->kind;
}

/* The list keeps the row alive. */
static const KsScoreLine *get_line(gpointer list, guint index) {
  g_autoptr(KsScoreRow) row = g_list_model_get_item(list, index);
  return row ? ks_score_row_get_line(row) : NULL;
}

static guint find_panel(gpointer list, KsPanel *panel) {
  for (guint i = 0; i < g_list_model_get_n_items(list); i++)
    if (get_line(list, i)->panel == panel)
      return i;
  return GTK_INVALID_LIST_POSITION;
}

static KsScoreColumn get_column(gpointer object) {
  return GPOINTER_TO_UINT(g_object_get_data(object, "column"));
}

static void show_item(GtkListItem *item, KsScoreTable *self) {
  ks_score_cell_show(gtk_list_item_get_child(item), get_column(item),
                     ks_score_row_get_line(gtk_list_item_get_item(item)), G_LIST_MODEL(self->rows),
                     get_label_kind(self));
}

static void show_active(KsScoreTable *self) {
  if (!self->rows)
    return;
  self->updating = TRUE;
  gtk_single_selection_set_selected(
      self->selection, find_panel(self->selection, ks_session_get_active(self->session)));
  self->updating = FALSE;
}

static void on_selected(KsScoreTable *self) {
  KsScoreRow *row = gtk_single_selection_get_selected_item(self->selection);
  if (self->updating || !row)
    return;
  KsPanel *panel = ks_score_row_get_line(row)->panel;
  if (panel && ks_session_get_maximised(self->session))
    ks_session_set_maximised(self->session, panel);
  if (panel)
    ks_session_set_active(self->session, panel);
  show_active(self);
}

static void show_samples(KsScoreTable *self) {
  gsize distances = 0, hsic = 0, errors = 0;
  for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(self->rows)); i++) {
    const KsScoreLine *line = get_line(self->rows, i);
    distances = MAX(distances, line->scores.sampled);
    hsic = MAX(hsic, line->scores.hsic_sampled);
    errors = MAX(errors, line->errors_sampled);
  }
  const gsize sizes[] = {distances, hsic, errors};
  const char *const uses[] = {"trust, continuity and Shepard", "HSIC", "the original space"};
  g_autoptr(GString) samples = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autofree char *count = ks_count_format(sizes[i]);
    if (sizes[i])
      g_string_append_printf(samples, samples->len ? "; %s for %s" : "Sampled: %s rows for %s",
                             count, uses[i]);
  }
  g_object_set(self->samples, "label", samples->str, "visible", samples->len > 0, NULL);
}

static void refresh(KsScoreTable *self) {
  self->updating = TRUE;
  gtk_sorter_changed(self->sorter, GTK_SORTER_CHANGE_DIFFERENT);
  show_active(self);
  g_ptr_array_foreach(self->items, (GFunc)show_item, self);
  show_samples(self);
}

static void insert_row(KsScoreTable *self, guint position, KsScoreRow *row) {
  KS_FOLLOW(row, "changed", refresh, self);
  g_list_store_insert(self->rows, position, row);
  g_object_unref(row);
}

static void remove_rows(KsScoreTable *self, guint position, guint count) {
  for (guint i = 0; i < count; i++) {
    g_autoptr(GObject) row = g_list_model_get_item(G_LIST_MODEL(self->rows), position);
    g_list_store_remove(self->rows, position);
    g_object_run_dispose(row);
  }
}

static void follow_panels(KsScoreTable *self, guint position, guint removed, guint added) {
  if (!self->rows)
    return;
  self->updating = TRUE;
  remove_rows(self, position, removed);
  for (guint i = position; i < position + added; i++)
    insert_row(self, i, ks_score_row_new(self->session, ks_session_get_panel(self->session, i)));
  refresh(self);
}

static void show_headings(KsScoreTable *self) {
  const KsProblem *problem = ks_session_get_prepared(self->session)->problem;
  KsLabelKind kind = problem->labels->kind;
  GListModel *columns = gtk_column_view_get_columns(self->view);
  /* GTK offers no way to a heading but through the widget tree. */
  GtkWidget *heading =
      gtk_widget_get_first_child(gtk_widget_get_first_child(GTK_WIDGET(self->view)));
  for (KsScoreColumn i = 0; i < KS_COLUMN_COUNT; i++) {
    g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(columns, i);
    gtk_column_view_column_set_title(column, ks_score_column_get_title(i, kind));
    gtk_widget_set_tooltip_text(heading, ks_score_column_get_help(i, kind));
    /* Right to left puts the sorting arrow first, and the title over its figures. */
    if (i != KS_COLUMN_METHOD)
      gtk_widget_set_direction(gtk_widget_get_first_child(heading), GTK_TEXT_DIR_RTL);
    heading = gtk_widget_get_next_sibling(heading);
  }
}

static void follow_data(KsScoreTable *self) {
  if (!self->rows)
    return;
  guint panels = 0, count = g_list_model_get_n_items(G_LIST_MODEL(self->rows));
  while (panels < count && get_line(self->rows, panels)->panel)
    panels++;
  self->updating = TRUE;
  if (get_label_kind(self) == KS_LABELS_NONE) {
    remove_rows(self, panels, count - panels);
  } else if (count == panels) {
    insert_row(self, panels, ks_score_row_new_baseline(self->session, KS_SCORED_ORIGINAL));
    insert_row(self, panels + 1, ks_score_row_new_baseline(self->session, KS_SCORED_GUESSING));
  }
  show_headings(self);
  refresh(self);
}

static void on_setup(GObject *factory, GtkListItem *item) {
  g_object_set_data(G_OBJECT(item), "column", GUINT_TO_POINTER(get_column(factory)));
  gtk_list_item_set_child(item, ks_score_cell_new(get_column(factory)));
}

static void on_bind(KsScoreTable *self, GtkListItem *item) {
  g_ptr_array_add(self->items, item);
  show_item(item, self);
}

static void on_unbind(KsScoreTable *self, GtkListItem *item) {
  g_ptr_array_remove_fast(self->items, item);
}

static int compare_rows(gconstpointer a, gconstpointer b, gpointer column) {
  return ks_score_column_compare(GPOINTER_TO_UINT(column), ks_score_row_get_line((gpointer)a),
                                 ks_score_row_get_line((gpointer)b));
}

static int compare_subjects(gconstpointer a, gconstpointer b, gpointer unused) {
  return (int)ks_score_row_get_line((gpointer)a)->subject -
         (int)ks_score_row_get_line((gpointer)b)->subject;
}

static void add_column(KsScoreTable *self, KsScoreColumn index) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_object_set_data(G_OBJECT(factory), "column", GUINT_TO_POINTER(index));
  g_signal_connect(factory, "setup", G_CALLBACK(on_setup), NULL);
  KS_FOLLOW(factory, "bind", on_bind, self);
  KS_FOLLOW(factory, "unbind", on_unbind, self);
  g_autoptr(GtkColumnViewColumn) column = gtk_column_view_column_new(NULL, factory);
  g_autoptr(GtkSorter) sorter =
      GTK_SORTER(gtk_custom_sorter_new(compare_rows, GUINT_TO_POINTER(index), NULL));
  gtk_column_view_column_set_sorter(column, sorter);
  gtk_column_view_column_set_expand(column, index == KS_COLUMN_METHOD);
  gtk_column_view_append_column(self->view, column);
}

/* The baselines stay at the foot, however the panels are sorted. */
static void make_model(KsScoreTable *self) {
  GtkMultiSorter *sorter = gtk_multi_sorter_new();
  gtk_multi_sorter_append(sorter, GTK_SORTER(gtk_custom_sorter_new(compare_subjects, NULL, NULL)));
  gtk_multi_sorter_append(sorter, g_object_ref(gtk_column_view_get_sorter(self->view)));
  self->sorter = GTK_SORTER(sorter);
  self->rows = g_list_store_new(KS_TYPE_SCORE_ROW);
  self->selection = gtk_single_selection_new(
      G_LIST_MODEL(gtk_sort_list_model_new(G_LIST_MODEL(self->rows), self->sorter)));
  gtk_single_selection_set_autoselect(self->selection, FALSE);
  gtk_column_view_set_model(self->view, GTK_SELECTION_MODEL(self->selection));
}

GtkWidget *ks_score_table_new(KsSession *session) {
  KsScoreTable *self =
      g_object_new(KS_TYPE_SCORE_TABLE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  self->session = g_object_ref(session);
  self->view = g_object_new(GTK_TYPE_COLUMN_VIEW, "reorderable", FALSE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->view), "score-table");
  ks_widget_set_accessible_name(GTK_WIDGET(self->view), "Scores");
  for (KsScoreColumn i = 0; i < KS_COLUMN_COUNT; i++)
    add_column(self, i);
  make_model(self);
  gtk_box_append(GTK_BOX(self), ks_keep_whole_when_magnified(
                                    g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                                 "hexpand", TRUE, "propagate-natural-height", TRUE,
                                                 "max-content-height", MAXIMUM_HEIGHT, NULL)));
  self->samples = ks_label_new(NULL, "caption dim-label", 0);
  g_object_set(self->samples, "name", "samples", "margin-start", 12, NULL);
  gtk_box_append(GTK_BOX(self), self->samples);
  KS_FOLLOW(self->selection, "selection-changed", on_selected, self);
  KS_FOLLOW(ks_session_get_panels(session), "items-changed", follow_panels, self);
  KS_FOLLOW(session, "data-changed", follow_data, self);
  KS_FOLLOW(session, "active-changed", show_active, self);
  follow_panels(self, 0, 0, ks_session_count_panels(session));
  follow_data(self);
  return GTK_WIDGET(self);
}

KsScoreSheet *ks_score_table_make_sheet(KsScoreTable *self) {
  g_autoptr(KsContest) contest = ks_contest_new(self->session, 0);
  guint count = g_list_model_get_n_items(G_LIST_MODEL(self->rows));
  g_autofree KsSheetLine *lines = g_new0(KsSheetLine, count);
  for (guint i = 0; i < count; i++) {
    const KsScoreLine *line = get_line(self->rows, i);
    const KsEmbedding *embedding =
        line->panel ? ks_session_get_embedding(self->session, line->panel) : NULL;
    lines[i] = (KsSheetLine){
        line->panel                           ? contest->contenders[i].name
        : line->subject == KS_SCORED_ORIGINAL ? "Original space"
                                              : "Guessing",
        embedding ? embedding->coordinates->columns : 0, line->scores, line->seconds,
        ks_score_line_get_standing(KS_COLUMN_HELD_OUT, line, G_LIST_MODEL(self->rows))};
  }
  return ks_score_sheet_new(get_label_kind(self), lines, count,
                            ks_session_get_repeats(self->session));
}

static void ks_score_table_dispose(GObject *object) {
  KsScoreTable *self = KS_SCORE_TABLE(object);
  if (self->rows) {
    self->updating = TRUE;
    remove_rows(self, 0, g_list_model_get_n_items(G_LIST_MODEL(self->rows)));
    self->rows = NULL; /* The selection owns them, and the sorter. */
    g_clear_object(&self->selection);
  }
  G_OBJECT_CLASS(ks_score_table_parent_class)->dispose(object);
}

static void ks_score_table_finalize(GObject *object) {
  KsScoreTable *self = KS_SCORE_TABLE(object);
  g_ptr_array_unref(self->items);
  g_object_unref(self->session);
  G_OBJECT_CLASS(ks_score_table_parent_class)->finalize(object);
}

static void ks_score_table_class_init(KsScoreTableClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_score_table_dispose;
  G_OBJECT_CLASS(class)->finalize = ks_score_table_finalize;
}

static void ks_score_table_init(KsScoreTable *self) {
  self->items = g_ptr_array_new();
}
