#include "ui/tools/inspector.h"

#include "ui/tools/namer.h"
#include "ui/widgets/common/support.h"

struct _KsInspector {
  AdwBin parent_instance;
  KsSession *session;
  KsLane *lane;
  GtkWidget *namer;
  AdwBin *page;
  KsPrepared *prepared; /* The features that the page speaks of. */
};

G_DEFINE_FINAL_TYPE(KsInspector, ks_inspector, ADW_TYPE_BIN)

typedef struct {
  KsPrepared *prepared;
  KsSelection *selection;
} Request;
KS_DEFINE_SHARED(Request)

static void clear_request(gpointer data) {
  Request *request = data;
  ks_shared_unref(request->prepared);
  ks_shared_unref(request->selection);
}

static gboolean summarise(KsTask *task, gconstpointer data) {
  const Request *request = data;
  g_autoptr(KsSummary) summary =
      ks_summarise(ks_task_get_context(task), request->prepared, request->selection->flags);
  if (summary)
    ks_task_publish(task, summary);
  return summary != NULL;
}

void ks_inspector_add_heading(GtkBox *page, const char *title, const char *help) {
  GtkWidget *heading = ks_label_new(title, "caption-heading", 0);
  g_object_set(heading, "margin-top", 10, "tooltip-text", help, NULL);
  gtk_box_append(page, heading);
}

static void mark_neighbours(KsInspector *self, const KsSummary *summary) {
  gsize count = ks_problem_count_points(summary->prepared->problem);
  guint8 *flags = g_new0(guint8, count);
  for (gsize i = 0; i < summary->neighbour_count; i++)
    flags[summary->neighbours[i]] = 1;
  g_autoptr(KsSelection) marks = ks_selection_new_take(flags, count);
  ks_highlights_set_marks(ks_session_get_highlights(self->session), marks);
}

static void on_update(const KsUpdate *update, gpointer data) {
  KsInspector *self = data;
  const KsSummary *summary = update->result;
  if (!summary)
    return;
  GtkBox *page = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
  gtk_widget_add_css_class(GTK_WIDGET(page), "inspector");
  if (summary->size == 1) {
    ks_inspector_describe_row(page, self->session, summary);
    mark_neighbours(self, summary);
  } else {
    ks_inspector_describe_rows(page, summary);
  }
  /* In a short pane the page scrolls, and does not squeeze the row's values. */
  GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", page, "vscroll-policy",
                                     GTK_SCROLL_NATURAL, "scroll-to-focus", TRUE, NULL);
  adw_bin_set_child(self->page, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport,
                                             "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}

/* The active panel's features, once they are ready. */
static const KsPrepared *find_features(KsInspector *self) {
  KsPanel *panel = ks_session_get_active(self->session);
  return ks_session_get_embedding(self->session, panel) ? ks_panel_get_prepared(panel)
                                                        : ks_session_get_prepared(self->session);
}

static void refresh(KsInspector *self) {
  KS_SHARED_SET(self->prepared, find_features(self));
  const KsSelection *selection =
      ks_highlights_get_selection(ks_session_get_highlights(self->session));
  ks_lane_cancel(self->lane);
  if (selection) {
    g_autoptr(Request) request = ks_shared_new(sizeof *request, clear_request);
    *request = (Request){ks_shared_ref(self->prepared), ks_shared_ref(selection)};
    ks_lane_submit(self->lane, summarise, request, KS_REPLACE_NOW);
    return;
  }
  GtkWidget *hint = ks_label_new("Click a point to see its row and its nearest neighbours. Draw a "
                                 "box or a lasso to see what sets a group apart.",
                                 "dim-label inspector", 1);
  g_object_set(hint, "name", "hint", "valign", GTK_ALIGN_START, NULL);
  adw_bin_set_child(self->page, hint);
}

static void follow_features(KsInspector *self) {
  if (self->session && find_features(self) != self->prepared)
    refresh(self);
}

GtkWidget *ks_inspector_new(KsSession *session) {
  KsInspector *self = g_object_new(KS_TYPE_INSPECTOR, NULL);
  self->session = g_object_ref(session);
  self->lane = ks_lane_new(ks_session_get_runner(session), FALSE, on_update, self);
  KS_FOLLOW(ks_session_get_highlights(session), "selection-changed", refresh, self);
  KS_FOLLOW(session, "active-changed", follow_features, self);
  KS_FOLLOW(session, "data-changed", follow_features, self);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  self->namer = ks_namer_new(session);
  self->page = g_object_new(ADW_TYPE_BIN, "vexpand", TRUE, NULL);
  gtk_box_append(GTK_BOX(box), self->namer);
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->page));
  adw_bin_set_child(ADW_BIN(self), box);
  refresh(self);
  return GTK_WIDGET(self);
}

void ks_inspector_begin_naming(GtkWidget *inspector, gboolean corrects) {
  ks_namer_begin(KS_INSPECTOR(inspector)->namer, corrects);
}

static void ks_inspector_dispose(GObject *object) {
  KsInspector *self = KS_INSPECTOR(object);
  g_clear_pointer(&self->lane, ks_lane_close);
  if (self->session)
    ks_highlights_set_marks(ks_session_get_highlights(self->session), NULL);
  g_clear_object(&self->session);
  g_clear_pointer(&self->prepared, ks_shared_unref);
  G_OBJECT_CLASS(ks_inspector_parent_class)->dispose(object);
}

static void ks_inspector_class_init(KsInspectorClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_inspector_dispose;
}

static void ks_inspector_init(KsInspector *self) {}
