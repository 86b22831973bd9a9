#include "app/desktop/actions.h"

#include "app/desktop/export.h"
#include "datasets/models/model-file.h"
#include "datasets/models/model-table.h"
#include "datasets/options/remedy.h"
#include "datasets/table/local-numbers.h"
#include "datasets/writers/csv.h"
#include "ui/plot/captions.h"
#include "ui/study/restore.h"
#include "ui/widgets/common/file-chooser.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/window/notice-bar.h"

/* The active panel's fit, if it has settled and has a model; or NULL. */
static const KsEmbedding *get_fit(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  const KsEmbedding *embedding = ks_session_get_embedding(session, ks_session_get_active(session));
  return embedding && embedding->model && !embedding->preview && ks_window_shows_data(window)
             ? embedding
             : NULL;
}

static gboolean write_model(const KsPrepared *prepared, gconstpointer embedding, const char *path,
                            GError **error) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(KsSavedModel) saved = ks_saved_model_learn(context, prepared, embedding);
  return saved ? ks_model_file_write(saved, path, error) : ks_context_propagate(context, error);
}

static void choose_model_file(KsWindow *window) {
  static const char *const endings[] = {KS_MODEL_SUFFIX, NULL};
  static const KsExportKind kind = {"Save Model", "the model", endings, write_model};
  const KsEmbedding *embedding = get_fit(window);
  g_autofree char *suffix =
      embedding ? g_strconcat("-", embedding->spec.method->name, KS_MODEL_SUFFIX, NULL) : NULL;
  if (embedding)
    ks_export_start_for_panel(window, &kind, embedding, suffix);
}

static void on_save_model(GSimpleAction *action, GVariant *unused, gpointer window) {
  if (!ks_model_holds_rows(get_fit(window)->model)) {
    choose_model_file(window);
    return;
  }
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
      adw_message_dialog_new(window, "This Model Contains Your Data", KS_MODEL_HOLDS_ROWS));
  gtk_widget_set_name(GTK_WIDGET(dialog), "model-holds-rows");
  adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "save", "_Save…", NULL);
  adw_message_dialog_set_default_response(dialog, "save");
  adw_message_dialog_set_close_response(dialog, "cancel");
  KS_FOLLOW(dialog, "response::save", choose_model_file, window);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void on_rows_chosen(GtkWindow *window, const char *path, gpointer unused) {
  KsSession *session = ks_window_get_session(KS_WINDOW(window));
  /* The same file may have changed since. */
  ks_session_set_added(session, NULL);
  ks_session_set_added(session, path);
}

static void on_add_rows(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_choose_file(
      window,
      &(KsFileRequest){.title = "Add Rows to Every Panel", .action = GTK_FILE_CHOOSER_ACTION_OPEN},
      on_rows_chosen, NULL);
}

static void on_remove_added(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_session_set_added(ks_window_get_session(window), NULL);
}

/* As the active panel placed them, or NULL. */
static const KsNewRows *get_added(KsSession *session) {
  KsPanel *panel = ks_session_get_active(session);
  const KsAddedPoints *points = panel ? ks_panel_get_added(panel)->points : NULL;
  return points ? points->rows : NULL;
}

static gboolean write_added(const KsPrepared *unused, gconstpointer rows, const char *path,
                            GError **error) {
  g_autoptr(GString) csv = ks_new_rows_format_csv(rows, NULL);
  return ks_csv_write(csv, path, error);
}

static void on_export_added(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const char *const endings[] = {".csv", NULL};
  static const KsExportKind kind = {"Export Places and Predictions", "the predictions", endings,
                                    write_added};
  ks_export_start(window, &kind, get_added(ks_window_get_session(window)), "-predictions.csv");
}

static void refresh(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  ks_window_enable(window, "save-model", get_fit(window) != NULL);
  ks_window_enable(window, "add-rows", ks_window_shows_data(window));
  ks_window_enable(window, "remove-added", ks_session_get_added(session) != NULL);
  ks_window_enable(window, "export-added", get_added(session) != NULL);
}

static char *describe_added(KsSession *session) {
  KsPanel *panel = ks_session_get_active(session);
  const KsAddedRows *added = ks_panel_get_added(panel);
  g_autofree char *name = g_filename_display_basename(ks_session_get_added(session));
  g_autofree char *method =
      ks_panel_get_file(panel) ? g_strdup("the model") : ks_caption_title(ks_panel_get_spec(panel));
  if (added->error)
    return ks_message_drop_flags(added->error->message);
  if ((ks_panel_get_file(panel) && !added->busy && !added->points) ||
      ks_panel_get_status(panel)->error)
    return g_strdup_printf("The active panel has no model to place %s by", name);
  if (!added->points)
    return g_strdup_printf("Placing the rows of %s…", name);
  const KsNewRows *rows = added->points->rows;
  g_autofree char *count = ks_count_format(rows->count),
                  *odd = ks_count_format(rows->unusual_count);
  g_autofree char *unusual =
      rows->unusual_count ? g_strdup_printf(" · %s crossed out as unusual", odd) : g_strdup("");
  return g_strdup_printf("◈ %s %s added from %s%s · predicted by %s", count,
                         rows->count == 1 ? "row" : "rows", name, unusual, method);
}

static void show_bar(GtkWidget *bar) {
  GtkRoot *window = gtk_widget_get_root(bar);
  KsSession *session = window ? ks_window_get_session(KS_WINDOW(window)) : NULL;
  if (!session)
    return;
  g_autofree char *text = ks_session_get_added(session) && ks_session_get_active(session)
                              ? describe_added(session)
                              : NULL;
  ks_notice_bar_show(bar, text);
  refresh(KS_WINDOW(window));
}

static void show_offer(GtkWidget *bar) {
  GtkRoot *window = gtk_widget_get_root(bar);
  KsSession *session = window ? ks_window_get_session(KS_WINDOW(window)) : NULL;
  const KsPrepared *prepared = session ? ks_session_get_prepared(session) : NULL;
  ks_notice_bar_show(bar, prepared && ks_dataset_is_model(prepared->split->dataset) &&
                                  !ks_session_get_added(session)
                              ? "This saved model can place new rows"
                              : NULL);
}

static void add_offer(KsWindow *window) {
  static const KsNoticeButton buttons[] = {{"Add Rows…", "win.add-rows", NULL}, {0}};
  GtkWidget *bar = ks_notice_bar_new("model-bar", buttons);
  ks_window_add_bar(window, bar);
  ks_session_follow_view(ks_window_get_session(window), G_CALLBACK(show_offer), bar);
  show_offer(bar);
}

static void follow_study(KsWindow *window) {
  static const KsNoticeButton buttons[] = {
      {"Export…", "win.export-added", "Export the Active Panel’s Places and Predictions"},
      {"Remove", "win.remove-added", "Take the Added Rows off the Panels"},
      {0}};
  KsSession *session = ks_window_get_session(window);
  GtkWidget *bar = ks_notice_bar_new("added-bar", buttons);
  ks_window_add_bar(window, bar);
  ks_session_follow_view(session, G_CALLBACK(show_bar), bar);
  KS_FOLLOW(session, "active-changed", show_bar, bar);
  show_bar(bar);
  add_offer(window);
}

void ks_model_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "save-model", .activate = on_save_model},
      {.name = "add-rows", .activate = on_add_rows},
      {.name = "remove-added", .activate = on_remove_added},
      {.name = "export-added", .activate = on_export_added},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  g_signal_connect(window, "cover-changed", G_CALLBACK(refresh), NULL);
  ks_window_follow_study(window, follow_study);
}
