/* The inspector's page for one row. */
#include "ui/tools/inspector.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/plots/row-card.h"
#include "ui/widgets/sidebar/legend.h"

#define VALUE_LINES 200
#define TEXT_CHARACTERS 20000
#define THUMBNAIL_SIZE 42
#define THUMBNAIL_COLUMNS 5

static gsize get_point(gpointer object) {
  return GPOINTER_TO_SIZE(g_object_get_data(object, "point"));
}

static void on_clicked(KsSession *session, GtkButton *button) {
  gsize count = ks_problem_count_points(ks_session_get_prepared(session)->problem);
  guint8 *flags = g_new0(guint8, count);
  flags[get_point(button)] = 1;
  g_autoptr(KsSelection) selection = ks_selection_new_take(flags, count);
  ks_highlights_set_hovered(ks_session_get_highlights(session), -1);
  ks_highlights_set_selection(ks_session_get_highlights(session), selection);
}

static void on_enter(KsHighlights *highlights, double x, double y, GtkEventController *motion) {
  ks_highlights_set_hovered(highlights, (gssize)get_point(gtk_event_controller_get_widget(motion)));
}

static void on_leave(KsHighlights *highlights) {
  ks_highlights_set_hovered(highlights, -1);
}

static GtkWidget *new_face(KsSession *session, gsize point, const char *name, double distance) {
  const KsPrepared *prepared = ks_session_get_prepared(session);
  GtkWidget *swatch = ks_point_swatch_new(session, point);
  if (ks_dataset_has_pictures(prepared->split->dataset)) {
    GtkBox *tile = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    gtk_box_append(tile, ks_thumbnail_new(prepared->split->dataset,
                                          prepared->split->source_rows[point], THUMBNAIL_SIZE));
    gtk_box_append(tile, swatch);
    return GTK_WIDGET(tile);
  }
  GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *label = ks_label_new(name, NULL, 0);
  g_object_set(label, "hexpand", TRUE, "max-width-chars", 1, NULL);
  g_autofree char *length = g_strdup_printf("%.3g", distance);
  gtk_box_append(line, swatch);
  gtk_box_append(line, label);
  gtk_box_append(line,
                 g_object_new(GTK_TYPE_LABEL, "label", length, "css-classes",
                              (const char *[]){"caption", "dim-label", "numeric", NULL}, NULL));
  return GTK_WIDGET(line);
}

static GtkWidget *new_neighbour(KsSession *session, gsize point, double distance) {
  g_autofree char *name = ks_row_describe(ks_session_get_prepared(session), point);
  g_autofree char *description = g_strdup_printf("%s, at distance %.3g", name, distance);
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "name", "neighbour", "has-frame", FALSE, "child",
                   new_face(session, point, name, distance), "hexpand", TRUE, NULL);
  ks_widget_describe(button, description);
  g_object_set_data(G_OBJECT(button), "point", GSIZE_TO_POINTER(point));
  KS_FOLLOW(button, "clicked", on_clicked, session);
  GtkEventController *motion = gtk_event_controller_motion_new();
  KS_FOLLOW(motion, "enter", on_enter, ks_session_get_highlights(session));
  KS_FOLLOW(motion, "leave", on_leave, ks_session_get_highlights(session));
  gtk_widget_add_controller(button, motion);
  return button;
}

static GtkWidget *new_document(const char *text) {
  g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), TEXT_CHARACTERS));
  GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE,
                                 "wrap-mode", GTK_WRAP_WORD_CHAR, NULL);
  gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), start, -1);
  gtk_widget_add_css_class(view, "caption");
  ks_widget_set_accessible_name(view, "The row’s text");
  return view;
}

void ks_inspector_describe_row(GtkBox *page, KsSession *session, const KsSummary *summary) {
  const KsDataset *dataset = summary->prepared->split->dataset;
  gsize row = summary->prepared->split->source_rows[summary->point];
  gtk_box_append(page, ks_row_heading_new(session, summary->point));
  if (ks_dataset_has_pictures(dataset))
    gtk_box_append(page, ks_thumbnail_new(dataset, row, 128));
  GtkWidget *values = ks_row_values_new(summary->prepared, row, VALUE_LINES);
  gtk_box_append(page, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", values, "visible",
                                    gtk_widget_get_visible(values), "hscrollbar-policy",
                                    GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                    "max-content-height", 240, "vexpand", FALSE, NULL));
  if (dataset->documents)
    gtk_box_append(page, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child",
                                      new_document(dataset->documents[row]), "hscrollbar-policy",
                                      GTK_POLICY_NEVER, "min-content-height", 200, "vexpand", TRUE,
                                      NULL));

  g_autofree char *own = ks_feature_choice_describe(summary->prepared->choice);
  g_autofree char *heading = g_strconcat("Nearest in ", *own ? own : "the original space", NULL);
  ks_inspector_add_heading(
      page, heading, "These rows are ringed in every panel. A faithful plot keeps them close.");
  GtkGrid *grid = GTK_GRID(gtk_grid_new());
  int columns = ks_dataset_has_pictures(dataset) ? THUMBNAIL_COLUMNS : 1;
  for (int i = 0; i < (int)summary->neighbour_count; i++)
    gtk_grid_attach(grid, new_neighbour(session, summary->neighbours[i], summary->distances[i]),
                    i % columns, i / columns, 1, 1);
  gtk_box_append(page, GTK_WIDGET(grid));
}
