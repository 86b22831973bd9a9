#include "app/desktop/actions.h"
#include "app/desktop/command-text.h"
#include "app/desktop/export.h"
#include "datasets/writers/axes.h"
#include "datasets/writers/coordinates.h"
#include "datasets/writers/file.h"
#include "datasets/writers/rows.h"
#include "ui/tools/animation-dialog.h"
#include "ui/tools/figure-dialog.h"
#include "ui/tools/figure-texture.h"
#include "ui/tools/score-pane.h"
#include "ui/widgets/common/support.h"

#include <string.h>

static const char *const csv_only[] = {".csv", NULL};

static gboolean write_figure(const KsPrepared *prepared, gconstpointer picture, const char *path,
                             GError **error) {
  return ks_figure_write(&((const KsCapturedFigure *)picture)->figure, path, error);
}

static gboolean write_coordinates(const KsPrepared *prepared, gconstpointer coordinates,
                                  const char *path, GError **error) {
  return ks_coordinates_write(prepared->split, coordinates, NULL, path, error);
}

static gboolean write_loadings(const KsPrepared *prepared, gconstpointer embedding,
                               const char *path, GError **error) {
  return ks_loadings_write(prepared->recipe, embedding, path, error);
}

static gboolean write_eigenvalues(const KsPrepared *prepared, gconstpointer eigenvalues,
                                  const char *path, GError **error) {
  return ks_eigenvalues_write(eigenvalues, path, error);
}

static gboolean write_selection(const KsPrepared *prepared, gconstpointer selection,
                                const char *path, GError **error) {
  return ks_rows_write(prepared, ((const KsSelection *)selection)->flags, path, error);
}

/* The active panel's, if it is of the open data; otherwise NULL. */
static const KsEmbedding *get_embedding(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  return ks_session_get_embedding(session, ks_session_get_active(session));
}

static const KsSelection *get_selection(KsWindow *window) {
  return ks_highlights_get_selection(ks_session_get_highlights(ks_window_get_session(window)));
}

static gboolean is_for_panel(GSimpleAction *action) {
  return strstr(g_action_get_name(G_ACTION(action)), "-panel-") != NULL;
}

static void on_figure_chosen(GtkWindow *window, const KsCapturedFigure *picture,
                             const char *ending) {
  static const char *const endings[] = {".png", ".svg", ".pdf", NULL};
  static const KsExportKind kind = {"Export Figure", "the figure", endings, write_figure};
  gboolean alone = picture->figure.count == 1;
  g_autofree char *suffix =
      g_strconcat("-", alone ? picture->panels->spec.method->name : "figure", ending, NULL);
  ks_export_start(KS_WINDOW(window), &kind, picture, suffix);
}

static void on_export_figure(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_figure_dialog_present(window, ks_window_get_session(window), is_for_panel(action),
                           on_figure_chosen);
}

static void export_from_panel(KsWindow *window, const KsExportKind *kind, gconstpointer values,
                              const char *name) {
  g_autofree char *suffix =
      g_strdup_printf("-%s-%s.csv", get_embedding(window)->spec.method->name, name);
  ks_export_start_for_panel(window, kind, values, suffix);
}

static void on_export_coordinates(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const char title[] = "Export Coordinates as .csv or .npy";
  static const char *const endings[] = {".csv", ".npy", NULL};
  static const KsExportKind whole = {title, "the coordinates", endings, write_coordinates};
  static const KsExportKind early = {title, "the unfinished fit’s coordinates", endings,
                                     write_coordinates};
  const KsEmbedding *embedding = get_embedding(window);
  const KsPlane *plane = ks_panel_get_plane(ks_session_get_active(ks_window_get_session(window)));
  gboolean is_flat = g_str_equal(g_action_get_name(G_ACTION(action)), "export-plane");
  g_autoptr(KsDense) coordinates = is_flat ? ks_plane_project(plane, embedding->coordinates, FALSE)
                                           : ks_shared_ref(embedding->coordinates);
  export_from_panel(window, embedding->finished && !embedding->preview ? &whole : &early,
                    coordinates, is_flat ? "plane" : "coordinates");
}

static void on_export_loadings(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const KsExportKind kind = {"Export Loadings", "the loadings", csv_only, write_loadings};
  export_from_panel(window, &kind, get_embedding(window), "loadings");
}

static void on_export_eigenvalues(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const KsExportKind kind = {"Export Eigenvalues", "the eigenvalues", csv_only,
                                    write_eigenvalues};
  export_from_panel(window, &kind, get_embedding(window)->eigenvalues, "eigenvalues");
}

static void on_export_selection(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const KsExportKind kind = {"Export Selected Rows", "the selected rows", csv_only,
                                    write_selection};
  ks_export_start(window, &kind, get_selection(window), "-selection.csv");
}

static gboolean write_scores(const KsPrepared *prepared, gconstpointer sheet, const char *path,
                             GError **error) {
  return ks_score_sheet_write(sheet, path, error);
}

static void on_export_scores(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const KsExportKind kind = {"Export Scores as .csv, .md or .tex", "the scores",
                                    ks_score_sheet_endings, write_scores};
  GtkWidget *pane = ks_dock_get_tool(ks_window_get_dock(window, KS_DOCK_BELOW), "scores");
  g_autoptr(KsScoreSheet) sheet = pane ? ks_score_pane_make_sheet(pane) : NULL;
  if (sheet)
    ks_export_start(window, &kind, sheet, "-scores.csv");
}

static gboolean write_animation(const KsPrepared *prepared, gconstpointer subject, const char *path,
                                GError **error) {
  const KsRecording *recording = subject;
  return ks_file_save(path, recording->bytes->data, recording->bytes->len, error);
}

static void on_recorded(GtkWindow *window, const KsRecording *recording) {
  static const char *const gif[] = {".gif", NULL}, *const webm[] = {".webm", NULL};
  static const KsExportKind kinds[] = {
      {"Export Animation", "the animation", gif, write_animation},
      {"Export Animation", "the animation", webm, write_animation}};
  ks_export_start(KS_WINDOW(window), &kinds[recording->format], recording,
                  recording->format == KS_MOVIE_GIF ? "-animation.gif" : "-animation.webm");
}

static void on_export_animation(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_animation_dialog_present(window, ks_window_get_session(window), on_recorded);
}

static void on_picture_drawn(GObject *source, GAsyncResult *result, gpointer data) {
  g_autofree GWeakRef *reference = data;
  g_autoptr(KsWindow) window = g_weak_ref_get(reference);
  g_weak_ref_clear(reference);
  g_autoptr(GError) error = NULL;
  g_autoptr(GdkTexture) texture = ks_captured_figure_draw_finish(result, &error);
  if (window && texture) {
    gdk_clipboard_set_texture(gtk_widget_get_clipboard(GTK_WIDGET(window)), texture);
    ks_window_toast(window, "Copied the picture");
  } else if (window) {
    ks_window_alert(window, "Could Not Copy the Picture", error->message);
  }
}

static void on_copy_picture(GSimpleAction *action, GVariant *unused, gpointer window) {
  g_autoptr(KsCapturedFigure) picture =
      ks_captured_figure_new(ks_window_get_session(window), is_for_panel(action), 0);
  GWeakRef *reference = g_new(GWeakRef, 1);
  g_weak_ref_init(reference, window);
  ks_captured_figure_draw_async(picture, NULL, on_picture_drawn, reference);
}

static void on_copy_command(GSimpleAction *action, GVariant *unused, gpointer window) {
  const KsSplit *split = ks_session_get_prepared(ks_window_get_session(window))->split;
  if (split->label && split->label->origin != KS_COLUMN_READ) {
    ks_window_toast(window,
                    "The label is your own column: save a workspace, and give that to a command");
    return;
  }
  if (split->options.table) {
    ks_window_toast(window, "A command needs a file: save the painting and open that");
    return;
  }
  g_autofree char *line = ks_command_text_new(ks_window_get_session(window));
  if (!g_utf8_validate(line, -1, NULL)) {
    ks_window_alert(window, "Could Not Copy the Command Line",
                    "A file’s path is not valid UTF-8, so the clipboard cannot hold it.");
    return;
  }
  gdk_clipboard_set_text(gtk_widget_get_clipboard(window), line);
  ks_window_toast(window, "Copied the command line");
}

static void refresh(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  gboolean open = ks_window_shows_data(window) && ks_session_count_panels(session) > 0;
  const KsEmbedding *embedding = open ? get_embedding(window) : NULL;
  ks_window_enable(window, "export-figure", open);
  ks_window_enable(window, "copy-picture", open);
  ks_window_enable(window, "copy-command", open);
  ks_window_enable(window, "export-panel-figure", embedding != NULL);
  ks_window_enable(window, "copy-panel-picture", embedding != NULL);
  ks_window_enable(window, "export-animation", embedding != NULL);
  ks_window_enable(window, "export-coordinates", embedding != NULL);
  ks_window_enable(window, "export-plane", embedding && ks_embedding_has_more_axes(embedding));
  ks_window_enable(window, "export-loadings", embedding && embedding->loadings && embedding->model);
  ks_window_enable(window, "export-eigenvalues", embedding && embedding->eigenvalues);
  ks_window_enable(window, "export-selection", open && get_selection(window));
}

static void follow_panels(KsWindow *window, guint position, guint removed, guint added) {
  for (guint i = position; i < position + added; i++) {
    KsPanel *panel = ks_session_get_panel(ks_window_get_session(window), i);
    /* A panel that has only moved is followed already. */
    g_signal_handlers_disconnect_by_func(panel, refresh, window);
    KS_FOLLOW(panel, "picture-changed", refresh, window);
  }
  refresh(window);
}

static void follow_study(KsWindow *window) {
  KsSession *session = ks_window_get_session(window);
  KS_FOLLOW(session, "data-changed", refresh, window);
  KS_FOLLOW(session, "active-changed", refresh, window);
  KS_FOLLOW(ks_session_get_highlights(session), "selection-changed", refresh, window);
  KS_FOLLOW(ks_session_get_panels(session), "items-changed", follow_panels, window);
  follow_panels(window, 0, 0, ks_session_count_panels(session));
}

void ks_export_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "export-figure", .activate = on_export_figure},
      {.name = "export-panel-figure", .activate = on_export_figure},
      {.name = "copy-picture", .activate = on_copy_picture},
      {.name = "copy-panel-picture", .activate = on_copy_picture},
      {.name = "export-coordinates", .activate = on_export_coordinates},
      {.name = "export-plane", .activate = on_export_coordinates},
      {.name = "export-loadings", .activate = on_export_loadings},
      {.name = "export-eigenvalues", .activate = on_export_eigenvalues},
      {.name = "export-selection", .activate = on_export_selection},
      {.name = "export-scores", .activate = on_export_scores},
      {.name = "export-animation", .activate = on_export_animation},
      {.name = "copy-command", .activate = on_copy_command},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  g_signal_connect(window, "cover-changed", G_CALLBACK(refresh), NULL);
  ks_window_follow_study(window, follow_study);
}
