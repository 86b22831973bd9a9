#include "app/desktop/actions.h"
#include "app/desktop/export.h"
#include "app/desktop/workspace-actions.h"
#include "datasets/writers/file.h"
#include "ui/model/sketch-table.h"
#include "ui/tools/sketch-view.h"
#include "ui/widgets/support.h"

#define STATE_KEY "painting"
#define TOOL "paint"

#define PACE_MILLISECONDS 50
/* A slow panel holds the others back for no longer than this. */
#define PATIENCE_MICROSECONDS 400000

/* A table on its way to a file. */
typedef struct {
  GBytes *table;
  int written; /* Set by the worker. */
} Copy;

typedef struct {
  KsSketch *sketch;
  Copy *copy;    /* Since the last stroke, or NULL. */
  gboolean kept; /* A workspace or an open file has it as it is, or the user let it go. */
  GBytes *sent;  /* The session's latest copy of it. */
  gint64 sent_time;
  guint timer; /* Runs while there is a change to send. */
} State;

static State *get_state(KsWindow *window) {
  return g_object_get_data(G_OBJECT(window), STATE_KEY);
}

static void free_state(gpointer data) {
  State *state = data;
  g_object_unref(state->sketch);
  ks_shared_unref(state->copy);
  g_clear_pointer(&state->sent, g_bytes_unref);
  g_free(state);
}

static gboolean is_canvas_open(KsWindow *window) {
  return ks_dock_get_tool(ks_window_get_dock(window, KS_DOCK_BESIDE), TOOL) != NULL;
}

static gboolean has_enough(KsWindow *window) {
  return ks_sketch_get_points(get_state(window)->sketch)->len >= KS_SKETCH_MINIMUM_POINTS;
}

/* The painting as the panels have it, or NULL if they show other data. */
static GBytes *get_shown(KsWindow *window) {
  const KsPrepared *prepared = ks_session_get_prepared(ks_window_get_session(window));
  return prepared ? prepared->options.content : NULL;
}

static void stop_sending(KsWindow *window) {
  g_clear_handle_id(&get_state(window)->timer, g_source_remove);
}

/* `carry_on` keeps the open data's options and panels, as they suit the painting. */
static void send_sketch(KsWindow *window, gboolean carry_on) {
  State *state = get_state(window);
  KsSession *session = ks_window_get_session(window);
  g_auto(KsDataOptions) options = ks_window_get_lasting_options(window);
  if (carry_on)
    ks_data_options_copy(&options, ks_session_get_options(session));
  ks_sketch_fill_options(state->sketch, &options);
  g_clear_pointer(&state->sent, g_bytes_unref);
  state->sent = g_bytes_ref(options.content);
  state->sent_time = g_get_monotonic_time();
  if (carry_on)
    ks_session_set_options(session, &options);
  else
    ks_document_open_data(ks_window_get_document(window), &options);
}

static gboolean is_any_panel_behind(KsSession *session) {
  for (guint i = 0; i < ks_session_count_panels(session); i++)
    if (ks_panel_get_status(ks_session_get_panel(session, i))->holding)
      return TRUE;
  return FALSE;
}

static gboolean on_timer(gpointer window) {
  State *state = get_state(window);
  KsSession *session = ks_window_get_session(window);
  if (ks_session_is_loading(session) ||
      (is_any_panel_behind(session) &&
       g_get_monotonic_time() - state->sent_time < PATIENCE_MICROSECONDS))
    return G_SOURCE_CONTINUE;
  state->timer = 0;
  if (has_enough(window))
    send_sketch(window, get_shown(window) != NULL);
  return G_SOURCE_REMOVE;
}

static void catch_up(KsWindow *window) {
  State *state = get_state(window);
  if (!has_enough(window) || !get_shown(window))
    ks_window_cover(window, "Paint Some Points",
                    "The panels need at least " G_STRINGIFY(
                        KS_SKETCH_MINIMUM_POINTS) ", and the supervised methods need two classes.");
  ks_action_enable(window, "save-painting", has_enough(window) && get_shown(window));
  if (has_enough(window) && !state->timer)
    state->timer = g_timeout_add(PACE_MILLISECONDS, on_timer, window);
}

static void on_sketch_changed(KsWindow *window) {
  get_state(window)->kept = FALSE;
  g_clear_pointer(&get_state(window)->copy, ks_shared_unref);
  catch_up(window);
}

static void on_data_changed(KsWindow *window) {
  ks_action_enable(window, "save-painting", has_enough(window) && get_shown(window));
  if (!get_shown(window)) {
    stop_sending(window);
    if (is_canvas_open(window))
      ks_dock_close(ks_window_get_dock(window, KS_DOCK_BESIDE));
  } else if (is_canvas_open(window) && has_enough(window)) {
    ks_window_cover(window, NULL, NULL);
    /* Leaving a lesson may bring back an earlier copy. */
    if (get_shown(window) != get_state(window)->sent)
      catch_up(window);
  }
}

static void on_dock_changed(KsWindow *window) {
  if (!is_canvas_open(window))
    ks_window_cover(window, NULL, NULL);
}

static void open_canvas(KsWindow *window, const char *unused) {
  State *state = get_state(window);
  KsSession *session = ks_window_get_session(window);
  const KsPrepared *prepared = ks_session_get_prepared(session);
  if (!ks_session_get_options(session)->content) {
    ks_document_cancel_open(ks_window_get_document(window));
    ks_session_cancel_load(session);
  }
  ks_dock_show(ks_window_get_dock(window, KS_DOCK_BESIDE), TOOL, "Paint Points",
               ks_sketch_view_new(session, state->sketch));
  g_autoptr(GArray) saved =
      prepared && !get_shown(window) ? ks_sketch_read_table(prepared->dataset) : NULL;
  if (saved && saved->len >= KS_SKETCH_MINIMUM_POINTS) {
    ks_sketch_replace(state->sketch, saved);
    state->kept = TRUE;
    stop_sending(window);
    send_sketch(window, TRUE);
  } else if (!has_enough(window) || !get_shown(window) || get_shown(window) != state->sent) {
    catch_up(window);
  }
}

static void on_paint(GSimpleAction *action, GVariant *unused, gpointer window) {
  if (is_canvas_open(window))
    return;
  if (get_shown(window))
    open_canvas(window, NULL);
  else
    ks_window_leave_workspace(window, open_canvas, NULL);
}

static void clear_copy(gpointer data) {
  g_bytes_unref(((Copy *)data)->table);
}

static gboolean write_painting(const KsPrepared *unused, gconstpointer subject, const char *path,
                               GError **error) {
  Copy *copy = (Copy *)subject;
  gsize size;
  const char *text = g_bytes_get_data(copy->table, &size);
  if (!ks_file_save(path, text, size, error))
    return FALSE;
  g_atomic_int_set(&copy->written, TRUE);
  return TRUE;
}

static void on_save(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const char *const endings[] = {".csv", NULL};
  static const KsExportKind kind = {"Save the Painting", "the painting", endings, write_painting};
  State *state = get_state(window);
  /* Made afresh, for the panels may be a stroke behind. */
  g_auto(KsDataOptions) options = {.seed =
                                       ks_session_get_options(ks_window_get_session(window))->seed};
  ks_sketch_fill_options(state->sketch, &options);
  ks_shared_unref(state->copy);
  state->copy = ks_shared_new(sizeof(Copy), clear_copy);
  state->copy->table = g_bytes_ref(options.content);
  ks_export_start(window, &kind, state->copy, ".csv");
}

static void on_workspace_saved(KsWindow *window, gboolean succeeded) {
  State *state = get_state(window);
  if (succeeded && get_shown(window) == state->sent && !state->timer &&
      !ks_document_is_modified(ks_window_get_document(window)))
    state->kept = TRUE;
}

static void on_discard(KsWindow *window, const char *response, GtkWindow *dialog) {
  /* The dialog outlives the window, and GTK would follow a stale pointer to it. */
  gtk_window_set_transient_for(dialog, NULL);
  get_state(window)->kept = TRUE;
  gtk_window_close(GTK_WINDOW(window));
}

static gboolean on_close_request(KsWindow *window) {
  State *state = get_state(window);
  /* A workspace of the painting asks for itself. */
  if (!has_enough(window) || state->kept ||
      (state->copy && g_atomic_int_get(&state->copy->written)) ||
      (get_shown(window) && ks_document_get_path(ks_window_get_document(window))))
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

static void on_realize(KsWindow *window) {
  KS_FOLLOW(ks_window_get_document(window), "saved", on_workspace_saved, window);
}

static void on_unrealize(KsWindow *window) {
  stop_sending(window);
  g_signal_handlers_disconnect_by_func(ks_window_get_document(window), on_workspace_saved, window);
}

void ks_paint_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "paint", .activate = on_paint},
      {.name = "save-painting", .activate = on_save},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  State *state = g_new0(State, 1);
  state->sketch = ks_sketch_new();
  g_object_set_data_full(G_OBJECT(window), STATE_KEY, state, free_state);
  ks_action_enable(window, "save-painting", FALSE);
  KS_FOLLOW(state->sketch, "changed", on_sketch_changed, window);
  KS_FOLLOW(ks_window_get_session(window), "data-changed", on_data_changed, window);
  KS_FOLLOW(ks_window_get_dock(window, KS_DOCK_BESIDE), "changed", on_dock_changed, window);
  /* The window has no document until the workspace's actions are added. */
  g_signal_connect(window, "realize", G_CALLBACK(on_realize), NULL);
  g_signal_connect(window, "close-request", G_CALLBACK(on_close_request), NULL);
  g_signal_connect(window, "unrealize", G_CALLBACK(on_unrealize), NULL);
}
