#include "app/desktop/actions.h"
#include "app/desktop/export.h"
#include "app/desktop/workspace-actions.h"
#include "ui/model/sketch-table.h"
#include "ui/tools/sketch-view.h"
#include "ui/widgets/support.h"

#define STATE_KEY "painting"
#define TOOL "paint"

#define PACE_MILLISECONDS 50
/* A slow panel holds the others back for no longer than this. */
#define PATIENCE_MICROSECONDS 400000

typedef struct {
  KsSketch *sketch;
  GBytes *sent; /* The session's latest copy of it. */
  gint64 sent_time;
  guint timer; /* Runs while there is a change to send. */
} State;

static State *get_state(KsWindow *window) {
  return g_object_get_data(G_OBJECT(window), STATE_KEY);
}

static void free_state(gpointer data) {
  State *state = data;
  g_object_unref(state->sketch);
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
  const KsDataOptions *now = ks_session_get_options(session);

  g_auto(KsDataOptions) options = {.holdout = now->test_file ? KS_WINDOW_HOLDOUT : now->holdout,
                                   .seed = now->seed};
  if (carry_on)
    ks_data_options_copy(&options, now);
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

static void on_sketch_changed(KsWindow *window) {
  State *state = get_state(window);
  if (!has_enough(window) || !get_shown(window))
    ks_window_cover(window, "Paint Some Points",
                    "The panels need at least " G_STRINGIFY(
                        KS_SKETCH_MINIMUM_POINTS) ", and the supervised methods need two classes.");
  ks_action_enable(window, "save-painting", has_enough(window) && get_shown(window));
  if (has_enough(window) && !state->timer)
    state->timer = g_timeout_add(PACE_MILLISECONDS, on_timer, window);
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
      on_sketch_changed(window);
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
    stop_sending(window);
    send_sketch(window, TRUE);
  } else if (!has_enough(window) || !get_shown(window) || get_shown(window) != state->sent) {
    on_sketch_changed(window);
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

static gboolean write_painting(const KsPrepared *unused, gconstpointer subject, const char *path,
                               GError **error) {
  gsize size;
  const char *text = g_bytes_get_data(((const KsDataOptions *)subject)->content, &size);
  return g_file_set_contents(path, text, (gssize)size, error);
}

static void on_save(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const char *const endings[] = {".csv", NULL};
  static const KsExportKind kind = {"Save the Painting", "the painting", endings, write_painting};
  KsDataOptions *options =
      ks_data_options_share(ks_session_get_options(ks_window_get_session(window)));
  /* The panels may be a stroke behind. */
  ks_sketch_fill_options(get_state(window)->sketch, options);
  ks_export_start(window, &kind, options, ".csv");
  ks_shared_unref(options);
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
  g_signal_connect(window, "unrealize", G_CALLBACK(stop_sending), NULL);
}
