#include "app/desktop/actions.h"

#include "app/desktop/export.h"
#include "datasets/writers/rows.h"
#include "ui/tools/painting-view.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/window/notice-bar.h"

#define TOOL "paint"

/* NULL unless it is on show. */
static KsPaintedStudy *get_painted(KsWindow *window) {
  KsPaintedStudy *painted = ks_studies_get_painted_study(ks_window_get_studies(window));
  return painted && ks_painted_study_get_study(painted) == ks_window_get_study(window) ? painted
                                                                                       : NULL;
}

static void refresh(KsWindow *window) {
  KsPaintedStudy *painted = get_painted(window);
  gboolean is_blank = painted && !ks_painted_study_is_shown(painted);
  ks_window_enable(window, "leave-painting", painted != NULL);
  ks_window_enable(window, "save-painting", painted && !is_blank);
  ks_window_cover(window, is_blank ? "Paint Some Points" : NULL,
                  "The panels need at least " G_STRINGIFY(
                      KS_PAINTING_MINIMUM_POINTS) ", and the supervised methods need two classes.");
}

static void follow_study(KsWindow *window) {
  static const KsNoticeButton buttons[] = {
      {"Back to the Data", "win.leave-painting", "Open → Paint Points brings the painting back"},
      {0}};
  KsPaintedStudy *painted = get_painted(window);
  if (painted) {
    GtkWidget *bar = ks_notice_bar_new("painting-bar", buttons);
    ks_notice_bar_show(bar, "Your other work is kept while you paint.");
    ks_window_add_bar(window, bar);
    g_signal_handlers_disconnect_by_data(painted, window);
    KS_FOLLOW(painted, "changed", refresh, window);
  }
  refresh(window);
}

static void on_paint(GSimpleAction *action, GVariant *unused, gpointer window) {
  KsDock *dock = ks_window_get_dock(window, KS_DOCK_BESIDE);
  ks_studies_show_painting(ks_window_get_studies(window));
  if (!ks_dock_get_tool(dock, TOOL))
    ks_dock_show(dock, TOOL, "Paint Points",
                 ks_painting_view_new(ks_window_get_session(window),
                                      ks_painted_study_get_painting(get_painted(window))));
}

static void on_leave(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_studies_leave_painting(ks_window_get_studies(window));
}

static gboolean write_painting(const KsPrepared *unused, gconstpointer subject, const char *path,
                               GError **error) {
  KsPaintingCopy *copy = (KsPaintingCopy *)subject;
  if (!ks_table_write(copy->table, path, error))
    return FALSE;
  g_atomic_int_set(&copy->written, TRUE);
  return TRUE;
}

static void on_save(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const char *const endings[] = {".csv", NULL};
  static const KsExportKind kind = {"Save the Painting", "the painting", endings, write_painting};
  ks_export_start(window, &kind, ks_painted_study_copy(get_painted(window)), ".csv");
}

static void on_discard(KsWindow *window, const char *response, GtkWindow *dialog) {
  /* The dialog outlives the window, and GTK would follow a stale pointer to it. */
  gtk_window_set_transient_for(dialog, NULL);
  ks_painted_study_discard(ks_studies_get_painted_study(ks_window_get_studies(window)));
  gtk_window_close(GTK_WINDOW(window));
}

static gboolean on_close_request(KsWindow *window) {
  KsPaintedStudy *painted = ks_studies_get_painted_study(ks_window_get_studies(window));
  /* A workspace of the painting asks for itself. */
  if (!painted || !ks_painted_study_is_unsaved(painted) ||
      ks_document_get_path(ks_study_get_document(ks_painted_study_get_study(painted))))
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
