#include "app/desktop/actions.h"

#include "app/desktop/export.h"
#include "datasets/writers/rows.h"
#include "ui/tools/sketch-view.h"
#include "ui/widgets/notice-bar.h"
#include "ui/widgets/support.h"

#define TOOL "paint"

/* NULL unless it is on show. */
static KsPaintedStudy *get_painting(KsWindow *window) {
  KsPaintedStudy *painting = ks_studies_get_painting(ks_window_get_studies(window));
  return painting && ks_painted_study_get_study(painting) == ks_window_get_study(window) ? painting
                                                                                         : NULL;
}

static void refresh(KsWindow *window) {
  KsPaintedStudy *painting = get_painting(window);
  gboolean is_blank = painting && !ks_painted_study_is_shown(painting);
  ks_window_enable(window, "leave-painting", painting != NULL);
  ks_window_enable(window, "save-painting", painting && !is_blank);
  ks_window_cover(window, is_blank ? "Paint Some Points" : NULL,
                  "The panels need at least " G_STRINGIFY(
                      KS_SKETCH_MINIMUM_POINTS) ", and the supervised methods need two classes.");
}

static void follow_study(KsWindow *window) {
  static const KsNoticeButton buttons[] = {
      {"Back to the Data", "win.leave-painting", "Open → Paint Points brings the painting back"},
      {NULL}};
  KsPaintedStudy *painting = get_painting(window);
  if (painting) {
    GtkWidget *bar = ks_notice_bar_new("painting-bar", buttons);
    ks_notice_bar_show(bar, "Your other work is kept while you paint.");
    ks_window_add_bar(window, bar);
    g_signal_handlers_disconnect_by_data(painting, window);
    KS_FOLLOW(painting, "changed", refresh, window);
  }
  refresh(window);
}

static void on_paint(GSimpleAction *action, GVariant *unused, gpointer window) {
  KsDock *dock = ks_window_get_dock(window, KS_DOCK_BESIDE);
  ks_studies_show_painting(ks_window_get_studies(window));
  if (!ks_dock_get_tool(dock, TOOL))
    ks_dock_show(dock, TOOL, "Paint Points",
                 ks_sketch_view_new(ks_window_get_session(window),
                                    ks_painted_study_get_sketch(get_painting(window))));
}

static void on_leave(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_studies_leave_painting(ks_window_get_studies(window));
}

static gboolean write_painting(const KsPrepared *unused, gconstpointer subject, const char *path,
                               GError **error) {
  KsSketchCopy *copy = (KsSketchCopy *)subject;
  if (!ks_table_write(copy->table, path, error))
    return FALSE;
  g_atomic_int_set(&copy->written, TRUE);
  return TRUE;
}

static void on_save(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const char *const endings[] = {".csv", NULL};
  static const KsExportKind kind = {"Save the Painting", "the painting", endings, write_painting};
  ks_export_start(window, &kind, ks_painted_study_copy(get_painting(window)), ".csv");
}

static void on_discard(KsWindow *window, const char *response, GtkWindow *dialog) {
  /* The dialog outlives the window, and GTK would follow a stale pointer to it. */
  gtk_window_set_transient_for(dialog, NULL);
  ks_painted_study_let_go(ks_studies_get_painting(ks_window_get_studies(window)));
  gtk_window_close(GTK_WINDOW(window));
}

static gboolean on_close_request(KsWindow *window) {
  KsPaintedStudy *painting = ks_studies_get_painting(ks_window_get_studies(window));
  /* A workspace of the painting asks for itself. */
  if (!painting || !ks_painted_study_is_unsaved(painting) ||
      ks_document_get_path(ks_study_get_document(ks_painted_study_get_study(painting))))
    return GDK_EVENT_PROPAGATE;
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
      GTK_WINDOW(window), "Discard the Painting?",
      "Its points are not saved. To keep them, use Save… in Open → Paint Points."));
  gtk_widget_set_name(GTK_WIDGET(dialog), "discard-painting");
  adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "discard", "_Discard", NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_close_response(dialog, "cancel");
  KS_FOLLOW(dialog, "response::discard", on_discard, window);
  gtk_window_present(GTK_WINDOW(dialog));
  return GDK_EVENT_STOP;
}

void ks_paint_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "paint", .activate = on_paint},
      {.name = "save-painting", .activate = on_save},
      {.name = "leave-painting", .activate = on_leave},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  g_signal_connect(window, "close-request", G_CALLBACK(on_close_request), NULL);
  ks_window_follow_study(window, follow_study);
}
