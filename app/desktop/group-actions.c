#include "app/desktop/actions.h"
#include "app/desktop/export.h"
#include "datasets/groups/markers.h"
#include "datasets/table/local-numbers.h"
#include "datasets/writers/csv.h"
#include "datasets/writers/h5ad.h"
#include "datasets/writers/rows.h"
#include "ui/study/editing.h"
#include "ui/tools/data/data-pane.h"
#include "ui/tools/inspector.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/window/notice-bar.h"

static const char *const csv_only[] = {".csv", NULL};

static GtkWidget *open_tool(KsWindow *window, KsDockPlace place, const char *name) {
  g_action_group_change_action_state(G_ACTION_GROUP(window), name, g_variant_new_boolean(TRUE));
  return ks_dock_get_tool(ks_window_get_dock(window, place), name);
}

static void on_name(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_inspector_begin_naming(open_tool(window, KS_DOCK_BESIDE, "inspector"),
                            g_str_equal(g_action_get_name(G_ACTION(action)), "correct-label"));
}

static void on_find_clusters(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_group_page_find_clusters(open_tool(window, KS_DOCK_BELOW, "groups"));
}

static gboolean write_markers(const KsPrepared *unused, gconstpointer markers, const char *path,
                              GError **error) {
  g_autoptr(GString) csv = ks_markers_format_csv(markers, 0);
  return ks_csv_write(csv, path, error);
}

static void on_export_markers(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const KsExportKind kind = {"Export Markers", "the markers", csv_only, write_markers};
  gconstpointer markers = ks_marker_page_get_markers(open_tool(window, KS_DOCK_BELOW, "markers"));
  if (markers)
    ks_export_start(window, &kind, markers, "-markers.csv");
  else
    ks_window_toast(window, "There are no markers to export yet");
}

typedef struct {
  GPtrArray *embeddings;
} Finished;
KS_DEFINE_SHARED(Finished)

static void clear_finished(gpointer data) {
  g_ptr_array_unref(((Finished *)data)->embeddings);
}

static gboolean write_table(const KsPrepared *prepared, gconstpointer finished, const char *path,
                            GError **error) {
  return ks_whole_table_write(prepared->split, ((const Finished *)finished)->embeddings, path,
                              error);
}

static void on_export_table(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const char *const endings[] = {".csv", KS_H5AD_SUFFIX, NULL};
  static const KsExportKind kind = {"Export the Whole Table as .csv or .h5ad", "the table", endings,
                                    write_table};
  KsSession *session = ks_window_get_session(window);
  g_autoptr(Finished) finished = ks_shared_new(sizeof *finished, clear_finished);
  finished->embeddings = g_ptr_array_new_with_free_func(ks_shared_unref);
  for (guint i = 0; i < ks_session_count_panels(session); i++) {
    KsPanel *panel = ks_session_get_panel(session, i);
    const KsEmbedding *embedding = ks_session_get_embedding(session, panel);
    if (embedding && !ks_panel_get_status(panel)->busy)
      g_ptr_array_add(finished->embeddings, ks_shared_ref(embedding));
  }
  if (finished->embeddings->len < ks_session_count_panels(session))
    ks_window_toast(window, "Panels that have not finished are left out of the table");
  const char *format = ks_session_get_prepared(session)->split->dataset->reading.format;
  gboolean are_cells = g_strcmp0(format, "h5ad") == 0 || g_strcmp0(format, "10x") == 0;
  ks_export_start(window, &kind, finished, are_cells ? "-table" KS_H5AD_SUFFIX : "-table.csv");
}

static void on_clear_filter(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_session_set_filter(ks_window_get_session(window), NULL);
}

static void refresh(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  gboolean has_data = ks_window_shows_data(window);
  gboolean has_selection =
      has_data && ks_highlights_get_selection(ks_session_get_highlights(session));
  ks_window_enable(window, "name-selection", has_selection);
  ks_window_enable(window, "correct-label", has_selection && ks_session_can_correct(session));
  ks_window_enable(window, "find-clusters", has_data);
  ks_window_enable(window, "export-markers", has_data);
  ks_window_enable(window, "export-table", has_data);
}

/* Hidden rows must never go unnoticed, whichever pane is open. */
static void show_filter(GtkWidget *bar, KsSession *session) {
  const KsSelection *filtered = ks_session_get_filtered(session);
  g_autofree char *count = filtered ? ks_count_format(filtered->size) : NULL;
  g_autofree char *text =
      filtered ? g_strdup_printf("%s %s hidden, though still fitted, by the filter “%.200s”", count,
                                 filtered->size == 1 ? "row is" : "rows are",
                                 ks_session_get_filter(session))
               : NULL;
  g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
  ks_notice_bar_show(bar, valid);
}

static void follow_study(KsWindow *window) {
  static const KsNoticeButton buttons[] = {{"Show All", "win.clear-filter", NULL}, {0}};
  KsSession *session = ks_window_get_session(window);
  GtkWidget *bar = ks_notice_bar_new("filter-bar", buttons);
  ks_window_add_bar(window, bar);
  KS_FOLLOW(session, "style-changed", show_filter, bar);
  KS_FOLLOW(session, "data-changed", show_filter, bar);
  KS_FOLLOW(session, "data-changed", refresh, window);
  KS_FOLLOW(ks_session_get_highlights(session), "selection-changed", refresh, window);
  show_filter(bar, session);
  refresh(window);
}

void ks_group_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "name-selection", .activate = on_name},
      {.name = "correct-label", .activate = on_name},
      {.name = "find-clusters", .activate = on_find_clusters},
      {.name = "export-markers", .activate = on_export_markers},
      {.name = "export-table", .activate = on_export_table},
      {.name = "clear-filter", .activate = on_clear_filter},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  g_signal_connect(window, "cover-changed", G_CALLBACK(refresh), NULL);
  ks_window_follow_study(window, follow_study);
}
