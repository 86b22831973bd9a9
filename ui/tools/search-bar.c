#include "ui/tools/search-bar.h"

#include "datasets/preparation/search.h"
#include "datasets/table/local-numbers.h"
#include "ui/study/selecting.h"
#include "ui/widgets/common/support.h"

struct _KsSearchBar {
  AdwBin parent_instance;
  KsSession *session;
  KsLane *lane; /* NULL once the window has gone. */
  GtkWidget *bar, *entry, *count;
  char *searched;     /* The entry's text at the last search. */
  gboolean selecting; /* The selection is this search's. */
};

G_DEFINE_FINAL_TYPE(KsSearchBar, ks_search_bar, ADW_TYPE_BIN)

typedef struct {
  KsPrepared *prepared;
  char *query;
} Request;
KS_DEFINE_SHARED(Request)

typedef struct {
  KsSelection *points;
  KsMatch match;
} Result;
KS_DEFINE_SHARED(Result)

static void clear_request(gpointer data) {
  Request *request = data;
  ks_shared_unref(request->prepared);
  g_free(request->query);
}

static void clear_result(gpointer data) {
  ks_shared_unref(((Result *)data)->points);
}

static gboolean run(KsTask *task, gconstpointer data) {
  const Request *request = data;
  g_autoptr(Result) result = ks_shared_new(sizeof *result, clear_result);
  guint8 *flags =
      ks_search(ks_task_get_context(task), request->prepared, request->query, &result->match);
  if (!flags)
    return FALSE;
  result->points =
      ks_selection_new_take(flags, ks_problem_count_points(request->prepared->problem));
  ks_task_publish(task, result);
  return TRUE;
}

static char *describe(const Result *result, gsize shown) {
  static const char *const ways[] = {[KS_MATCH_LABEL_OR_NAME] = "with this label or name",
                                     [KS_MATCH_ROW_NUMBER] = "by number",
                                     [KS_MATCH_CELL] = "with this value",
                                     [KS_MATCH_PART] = "containing this text"};
  if (!result->points)
    return g_strdup("No rows match");
  gsize size = result->points->size;
  g_autofree char *count = ks_count_format(size);
  g_autofree char *hidden = ks_count_format(size - shown);
  g_autofree char *aside = shown < size ? g_strdup_printf(" (%s hidden)", hidden) : g_strdup("");
  return g_strdup_printf("%s %s %s%s", count, size == 1 ? "row" : "rows", ways[result->match],
                         aside);
}

static void on_update(const KsUpdate *update, gpointer data) {
  KsSearchBar *self = data;
  const Result *result = update->result;
  if (!result)
    return;
  const KsSelection *points = result->points;
  gsize shown = 0;
  if (points)
    shown = ks_session_select_take(self->session, g_memdup2(points->flags, points->count));
  else
    ks_highlights_set_selection(ks_session_get_highlights(self->session), NULL);
  self->selecting = TRUE;
  g_autofree char *text = describe(result, shown);
  gtk_label_set_text(GTK_LABEL(self->count), text);
}

/* The count speaks of a selection that is no more. */
static void forget(KsSearchBar *self) {
  self->selecting = FALSE;
  gtk_label_set_text(GTK_LABEL(self->count), "");
}

static void stop(KsSearchBar *self) {
  if (self->lane)
    ks_lane_cancel(self->lane);
  forget(self);
}

static void search(KsSearchBar *self) {
  const KsPrepared *prepared = ks_session_get_prepared(self->session);
  if (!self->lane || !prepared)
    return;
  ks_lane_cancel(self->lane);
  g_free(self->searched);
  self->searched = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry)));
  g_autoptr(Request) request = ks_shared_new(sizeof *request, clear_request);
  *request = (Request){ks_shared_ref(prepared), g_strstrip(g_strdup(self->searched))};
  if (*request->query) {
    ks_lane_submit(self->lane, run, request, KS_REPLACE_NOW);
    return;
  }
  /* Closing the bar empties it too, but keeps what was found. */
  if (self->selecting && gtk_search_bar_get_search_mode(GTK_SEARCH_BAR(self->bar)))
    ks_highlights_set_selection(ks_session_get_highlights(self->session), NULL);
  forget(self);
}

/* The entry reports a pause even after Enter, when a second search would undo what was done since.
 */
static void on_typing_paused(KsSearchBar *self) {
  if (g_strcmp0(self->searched, gtk_editable_get_text(GTK_EDITABLE(self->entry))) != 0)
    search(self);
}

static void on_toggled(KsSearchBar *self) {
  if (gtk_search_bar_get_search_mode(GTK_SEARCH_BAR(self->bar)))
    gtk_widget_grab_focus(self->entry);
}

GtkWidget *ks_search_bar_new(KsSession *session) {
  KsSearchBar *self = g_object_new(KS_TYPE_SEARCH_BAR, NULL);
  self->session = g_object_ref(session);
  self->lane = ks_lane_new(ks_session_get_runner(session), FALSE, on_update, self);
  KS_FOLLOW(session, "data-changed", stop, self);
  KS_FOLLOW(ks_session_get_highlights(session), "selection-changed", forget, self);
  return GTK_WIDGET(self);
}

static void ks_search_bar_dispose(GObject *object) {
  g_clear_pointer(&KS_SEARCH_BAR(object)->lane, ks_lane_close);
  G_OBJECT_CLASS(ks_search_bar_parent_class)->dispose(object);
}

static void ks_search_bar_finalize(GObject *object) {
  g_object_unref(KS_SEARCH_BAR(object)->session);
  g_free(KS_SEARCH_BAR(object)->searched);
  G_OBJECT_CLASS(ks_search_bar_parent_class)->finalize(object);
}

static void ks_search_bar_class_init(KsSearchBarClass *class) {
  G_OBJECT_CLASS(class)->dispose = ks_search_bar_dispose;
  G_OBJECT_CLASS(class)->finalize = ks_search_bar_finalize;
}

static void ks_search_bar_init(KsSearchBar *self) {
  self->entry = g_object_new(GTK_TYPE_SEARCH_ENTRY, "name", "search", "placeholder-text",
                             "Label, name, text or #row", "width-request", 320, NULL);
  ks_widget_set_accessible_name(self->entry, "Search the Rows");
  self->count = ks_label_new(NULL, "dim-label numeric", 0);
  g_object_set(self->count, "name", "search-count", "margin-start", 12, NULL);
  /* A fixed width keeps the entry still as the count changes. */
  g_object_set(self->count, "max-width-chars", 1, "width-request", 300, NULL);
  GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_box_append(GTK_BOX(line), self->entry);
  gtk_box_append(GTK_BOX(line), self->count);
  self->bar = g_object_new(GTK_TYPE_SEARCH_BAR, "child", line, "show-close-button", TRUE, NULL);
  gtk_search_bar_connect_entry(GTK_SEARCH_BAR(self->bar), GTK_EDITABLE(self->entry));
  adw_bin_set_child(ADW_BIN(self), self->bar);
  KS_FOLLOW(self->entry, "search-changed", on_typing_paused, self);
  KS_FOLLOW(self->entry, "activate", search, self);
  KS_FOLLOW(self->bar, "notify::search-mode-enabled", on_toggled, self);
  /* GTK leaves its close button without a name, and offers no way to it but the widget tree. */
  GtkWidget *close = self->bar;
  while (close && !GTK_IS_BUTTON(close))
    close = gtk_widget_get_last_child(close);
  if (close)
    ks_widget_set_accessible_name(close, "Close the Search");
}
