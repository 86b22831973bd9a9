#include "app/desktop/lesson-actions.h"

#include "app/desktop/actions.h"
#include "app/desktop/lesson-stage.h"
#include "app/desktop/own-work.h"
#include "app/desktop/workspace-actions.h"
#include "ui/widgets/file-chooser.h"
#include "ui/widgets/lesson-pane.h"
#include "ui/widgets/recent-files.h"
#include "ui/widgets/support.h"

#define STATE_KEY "lesson"

typedef struct {
  KsGuide *guide; /* It and the work are NULL outside a lesson. */
  KsOwnWork *work;
  GCancellable *reading;
} State;

static State *get_state(KsWindow *window) {
  return g_object_get_data(G_OBJECT(window), STATE_KEY);
}

static const KsGuideState *get_place(KsWindow *window) {
  KsGuide *guide = get_state(window)->guide;
  return guide ? ks_guide_get_state(guide) : NULL;
}

gboolean ks_window_has_lesson(KsWindow *window) {
  return get_place(window) != NULL;
}

gboolean ks_window_is_lesson_data(KsWindow *window, const char *source) {
  const KsGuideState *place = get_place(window);
  for (gsize i = 0; place && i < place->lesson->count; i++)
    for (const KsLessonStep *step = &place->lesson->steps[i]; step; step = step->offline)
      if (g_strcmp0(step->view->options.source, source) == 0)
        return TRUE;
  return FALSE;
}

static void allow_actions(KsWindow *window) {
  const KsGuideState *place = get_place(window);
  ks_action_enable(window, "lesson-next", place && place->index + 1 < place->lesson->count);
  ks_action_enable(window, "lesson-previous", place && place->index > 0);
  ks_action_enable(window, "lesson-download", place && place->lacks_data && !place->loading);
  ks_action_enable(window, "lesson-retry", place != NULL);
  ks_action_enable(window, "lesson-leave", place != NULL);
}

static void on_step_ready(KsWindow *window) {
  ks_lesson_stage_set(window, get_place(window)->step);
  ks_history_clear(ks_window_get_history(window));
}

static void start(KsWindow *window, const KsLesson *lesson, const char *name) {
  State *state = get_state(window);
  if (!state->guide) {
    state->work = ks_own_work_put_aside(window);
    state->guide = ks_guide_new(ks_window_get_session(window));
    KS_FOLLOW(state->guide, "changed", allow_actions, window);
    KS_FOLLOW(state->guide, "step-left", ks_lesson_stage_clear, window);
    KS_FOLLOW(state->guide, "step-ready", on_step_ready, window);
    ks_window_set_pane(window, ks_lesson_pane_new(state->guide));
  }
  ks_guide_start(state->guide, lesson, name);
}

static void stop_reading(State *state) {
  g_cancellable_cancel(state->reading);
  g_clear_object(&state->reading);
}

void ks_window_leave_lesson(KsWindow *window) {
  State *state = get_state(window);
  stop_reading(state);
  if (!state->guide)
    return;
  g_clear_object(&state->guide);
  ks_lesson_stage_clear(window);
  ks_window_set_pane(window, NULL);
  ks_window_put_legend_first(window, FALSE);
  ks_own_work_bring_back(state->work, window);
  g_clear_pointer(&state->work, ks_own_work_free);
  allow_actions(window);
}

static void refuse(KsWindow *window, const GError *error) {
  ks_window_alert(window, "Could Not Open the Lesson", error->message);
}

static void read_file(GTask *task, gpointer unused, gpointer path, GCancellable *cancellable) {
  GError *error = NULL;
  KsLesson *lesson = ks_lesson_load(path, &error);
  if (lesson)
    g_task_return_pointer(task, lesson, ks_shared_unref);
  else
    g_task_return_error(task, error);
}

/* The reading is cancelled when the window goes. */
static void on_read(GObject *unused, GAsyncResult *result, gpointer window) {
  g_autoptr(GError) error = NULL;
  g_autoptr(KsLesson) lesson = g_task_propagate_pointer(G_TASK(result), &error);
  const char *path = g_task_get_task_data(G_TASK(result));
  if (lesson) {
    ks_recent_files_add(path);
    start(window, lesson, path);
  } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    refuse(window, error);
  }
}

static void open_file(KsWindow *window, const char *path) {
  State *state = get_state(window);
  stop_reading(state);
  state->reading = g_cancellable_new();
  g_autoptr(GTask) task = g_task_new(NULL, state->reading, on_read, window);
  g_task_set_task_data(task, g_canonicalize_filename(path, NULL), g_free);
  g_task_run_in_thread(task, read_file);
}

void ks_window_open_lesson(KsWindow *window, const char *name) {
  if (ks_lesson_is_path(name)) {
    open_file(window, name);
    return;
  }
  stop_reading(get_state(window));
  g_autoptr(GError) error = NULL;
  g_autoptr(KsLesson) lesson = ks_lesson_load_bundled(name, &error);
  if (lesson)
    start(window, lesson, name);
  else
    refuse(window, error);
}

static void on_lesson(GSimpleAction *action, GVariant *name, gpointer window) {
  /* The button that holds the name is given another as the lesson starts. */
  g_autofree char *copy = g_variant_dup_string(name, NULL);
  ks_window_open_lesson(window, copy);
}

static void on_file_chosen(GtkWindow *window, const char *path, gpointer unused) {
  open_file(KS_WINDOW(window), path);
}

static void on_open(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_choose_file(window, &(KsFileRequest){"Open a Lesson", GTK_FILE_CHOOSER_ACTION_OPEN, NULL},
                 on_file_chosen, NULL);
}

static void on_next(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_guide_go_to(get_state(window)->guide, get_place(window)->index + 1);
}

static void on_previous(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_guide_go_to(get_state(window)->guide, get_place(window)->index - 1);
}

static void on_retry(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_guide_go_to(get_state(window)->guide, get_place(window)->index);
}

static void on_download(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_guide_download(get_state(window)->guide);
}

static void on_leave(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_window_leave_lesson(window);
}

static void free_state(gpointer data) {
  State *state = data;
  g_clear_object(&state->guide);
  g_clear_pointer(&state->work, ks_own_work_free);
  g_free(state);
}

void ks_lesson_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "lesson", .activate = on_lesson, .parameter_type = "s"},
      {.name = "open-lesson", .activate = on_open},
      {.name = "lesson-next", .activate = on_next},
      {.name = "lesson-previous", .activate = on_previous},
      {.name = "lesson-retry", .activate = on_retry},
      {.name = "lesson-download", .activate = on_download},
      {.name = "lesson-leave", .activate = on_leave},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  State *state = g_new0(State, 1);
  g_object_set_data_full(G_OBJECT(window), STATE_KEY, state, free_state);
  g_signal_connect_swapped(window, "unrealize", G_CALLBACK(stop_reading), state);
  allow_actions(window);
}
