#include "ui/tools/confusion-page.h"

#include "engine/scores/confusion.h"
#include "ui/plot/captions.h"
#include "ui/study/restore.h"
#include "ui/widgets/common/support.h"

#define MOST_CLASSES 60
#define SHADES 3

G_DECLARE_FINAL_TYPE(KsConfusionPage, ks_confusion_page, KS, CONFUSION_PAGE, GtkBox)
struct _KsConfusionPage {
  GtkBox parent_instance;
  KsSession *session;
  KsLane *lane;
  KsScoredEmbedding *source;
  KsConfusion *confusion;
  GtkWidget *verdict, *scroller;
};
G_DEFINE_FINAL_TYPE(KsConfusionPage, ks_confusion_page, GTK_TYPE_BOX)

static gboolean count_guesses(KsTask *task, gconstpointer request) {
  const KsScoredEmbedding *scored = request;
  g_autoptr(KsConfusion) confusion =
      ks_confusion_new(ks_task_get_context(task), scored->embedding, &scored->plane);
  ks_task_publish(task, confusion);
  return confusion != NULL;
}

static void on_cell(KsConfusionPage *self, GObject *button) {
  const KsLabels *labels = self->confusion->embedding->problem->labels;
  gsize cell = GPOINTER_TO_SIZE(g_object_get_data(button, "cell"));
  guint8 *flags = g_new0(guint8, labels->count);
  for (gsize point = 0; point < labels->count; point++)
    flags[point] = labels->classes[point] == (gint32)(cell / labels->class_count) &&
                   self->confusion->guesses[point] == (gint32)(cell % labels->class_count);
  g_autoptr(KsSelection) selection = ks_selection_new_take(flags, labels->count);
  ks_highlights_set_selection(ks_session_get_highlights(self->session), selection);
}

static GtkWidget *new_cell(KsConfusionPage *self, GStrv names, gsize truth, gsize guess) {
  const KsDense *counts = self->confusion->counts;
  double count = ks_dense_row(counts, truth)[guess], total = 0;
  for (gsize k = 0; k < counts->columns; k++)
    total += ks_dense_row(counts, truth)[k];
  g_autofree char *text = g_strdup_printf("%.0f", count),
                  *name = g_strdup_printf("cell-%zu-%zu", truth, guess);
  g_autofree char *tip =
      g_strdup_printf("%s of class %s taken for %s", text, names[truth], names[guess]);
  g_autofree char *shade = g_strdup_printf("%s-%d", truth == guess ? "right" : "wrong",
                                           MIN((int)(2 * SHADES * count / total), SHADES - 1));
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", text, "name", name, NULL);
  ks_widget_describe(button, tip);
  gtk_widget_add_css_class(button, shade);
  g_object_set_data(G_OBJECT(button), "cell", GSIZE_TO_POINTER(truth * counts->columns + guess));
  KS_FOLLOW(button, "clicked", on_cell, self);
  return button;
}

static GtkWidget *new_name(const char *name, int characters, double align) {
  return g_object_new(GTK_TYPE_LABEL, "label", name, "tooltip-text", name, "ellipsize",
                      PANGO_ELLIPSIZE_END, "max-width-chars", characters, "width-chars",
                      (int)MIN(g_utf8_strlen(name, -1), characters), "xalign", align, NULL);
}

static void on_update(const KsUpdate *update, gpointer data) {
  KsConfusionPage *self = data;
  if (!update->result)
    return;
  KS_SHARED_SET(self->confusion, update->result);
  const KsDense *counts = self->confusion->counts;
  GStrv names = ks_session_get_prepared(self->session)->split->class_names;
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "halign", GTK_ALIGN_START, "row-spacing", 1,
                               "column-spacing", 2, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(grid), "confusion");
  for (int i = 0; i < (int)counts->rows; i++) {
    gtk_grid_attach(grid, new_name(names[i], 20, 1), 0, i + 1, 1, 1);
    gtk_grid_attach(grid, new_name(names[i], counts->rows > 5 ? 6 : 14, 0.5), i + 1, 0, 1, 1);
    for (int k = 0; k < (int)counts->columns; k++)
      if (ks_dense_row(counts, i)[k] > 0)
        gtk_grid_attach(grid, new_cell(self, names, i, k), k + 1, i + 1, 1, 1);
  }
  gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(self->scroller), GTK_WIDGET(grid));
  g_autofree char *title = ks_caption_title(&self->confusion->embedding->spec);
  g_autofree char *text = g_strdup_printf(
      "%s’s %s rows, on the plane that it shows. Each line is a true class, and each column the "
      "class of the nearest training row.\n\nClick a number to select its rows.",
      title, self->confusion->held_out ? "held-out" : "training");
  gtk_label_set_text(GTK_LABEL(self->verdict), text);
}

static void follow(KsConfusionPage *self) {
  KsPanel *panel = ks_session_get_active(self->session);
  if (!self->lane || !panel)
    return;
  const KsEmbedding *embedding = ks_session_get_embedding(self->session, panel);
  gboolean ready = gtk_widget_get_mapped(GTK_WIDGET(self)) && embedding && embedding->finished &&
                   !embedding->preview;
  const KsPlane *plane = ks_panel_get_plane(panel);
  if (ready && self->source && self->source->embedding == embedding &&
      ks_planes_coincide(&self->source->plane, plane))
    return;
  ks_lane_cancel(self->lane);
  g_clear_pointer(&self->source, ks_shared_unref);
  g_clear_pointer(&self->confusion, ks_shared_unref);
  gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(self->scroller), NULL);
  const KsLabels *labels = ks_session_get_prepared(self->session)->problem->labels;
  gboolean fits = labels->kind == KS_LABELS_CLASS && labels->class_count <= MOST_CLASSES;
  gtk_label_set_text(
      GTK_LABEL(self->verdict),
      fits ? "Waiting for the active panel…"
           : "This needs a label with at most " G_STRINGIFY(MOST_CLASSES) " classes.");
  if (!ready || !fits)
    return;
  self->source = ks_scored_new_unscored(embedding, plane);
  ks_lane_submit(self->lane, count_guesses, self->source, KS_REPLACE_NOW);
}

GtkWidget *ks_confusion_page_new(KsSession *session) {
  KsConfusionPage *self = g_object_new(ks_confusion_page_get_type(), "name", "confusion", "spacing",
                                       18, "margin-start", 12, "margin-bottom", 6, NULL);
  self->session = g_object_ref(session);
  self->lane = ks_lane_new(ks_session_get_runner(session), TRUE, on_update, self);
  self->verdict = ks_label_new(NULL, NULL, 1);
  g_object_set(self->verdict, "width-request", 300, "valign", GTK_ALIGN_START, NULL);
  self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hexpand", TRUE, NULL);
  gtk_box_append(GTK_BOX(self), self->verdict);
  gtk_box_append(GTK_BOX(self), self->scroller);
  ks_session_follow_view(session, G_CALLBACK(follow), self);
  KS_FOLLOW(session, "active-changed", follow, self);
  g_signal_connect_after(self, "map", G_CALLBACK(follow), NULL);
  return GTK_WIDGET(self);
}

static void ks_confusion_page_dispose(GObject *object) {
  g_clear_pointer(&KS_CONFUSION_PAGE(object)->lane, ks_lane_close);
  G_OBJECT_CLASS(ks_confusion_page_parent_class)->dispose(object);
}

static void ks_confusion_page_finalize(GObject *object) {
  KsConfusionPage *self = KS_CONFUSION_PAGE(object);
  ks_shared_unref(self->source);
  ks_shared_unref(self->confusion);
  g_object_unref(self->session);
  G_OBJECT_CLASS(ks_confusion_page_parent_class)->finalize(object);
}

static void ks_confusion_page_class_init(KsConfusionPageClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_confusion_page_dispose;
  G_OBJECT_CLASS(class)->finalize = ks_confusion_page_finalize;
}

static void ks_confusion_page_init(KsConfusionPage *self) {}
