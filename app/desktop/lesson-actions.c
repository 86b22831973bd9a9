#include "app/desktop/actions.h"

#include "app/desktop/export.h"
#include "app/desktop/lesson-stage.h"
#include "ui/study/lessons/handout.h"
#include "ui/study/lessons/progress.h"
#include "ui/tools/step-dialog.h"
#include "ui/widgets/common/file-chooser.h"
#include "ui/widgets/common/support.h"
#include "ui/widgets/lessons/lesson-pane.h"
#include "ui/widgets/opening/recent-files.h"

static KsLessonPlayer *get_player(KsWindow *window) {
  return ks_studies_get_player(ks_window_get_studies(window));
}

static const KsLessonPlayerState *get_place(KsWindow *window) {
  return get_player(window) ? ks_lesson_player_get_state(get_player(window)) : NULL;
}

static void allow_actions(KsWindow *window) {
  const KsLessonPlayerState *place = get_place(window);
  ks_window_enable(window, "lesson-next", place && place->index + 1 < place->lesson->count);
  ks_window_enable(window, "lesson-previous", place && place->index > 0);
  ks_window_enable(window, "lesson-download", place && place->lacks_data && !place->loading);
  ks_window_enable(window, "lesson-retry", place != NULL);
  ks_window_enable(window, "lesson-leave", place != NULL);
  ks_window_enable(window, "lesson-step", place != NULL);
  ks_window_enable(window, "handout", place && place->ready);
}

/* The user may have begun to paint while the step's data loaded. */
static void on_step_ready(KsWindow *window) {
  const KsLessonPlayerState *place = get_place(window);
  if (place->name && place->index > 0)
    ks_lesson_progress_set(place->name, place->index);
  if (!ks_studies_shows_painting(ks_window_get_studies(window)))
    ks_lesson_stage_set(window, get_place(window)->step);
}

static void on_started(KsWindow *window, KsLessonPlayer *player) {
  KS_FOLLOW(player, "changed", allow_actions, window);
  KS_FOLLOW(player, "step-left", ks_lesson_stage_clear, window);
  KS_FOLLOW(player, "step-ready", on_step_ready, window);
  ks_window_set_pane(window, ks_lesson_pane_new(player));
}

static void on_left(KsWindow *window) {
  ks_window_set_pane(window, NULL);
  allow_actions(window);
}

static void on_read(KsWindow *window, const char *path) {
  ks_recent_files_add(path);
}

static void on_failed(KsWindow *window, const char *message) {
  ks_window_alert(window, "Could Not Open the Lesson", message);
}

static void on_lesson(GSimpleAction *action, GVariant *name, gpointer window) {
  /* The button that holds the name is given another as the lesson starts. */
  g_autofree char *copy = g_variant_dup_string(name, NULL);
  ks_studies_open_lesson(ks_window_get_studies(window), copy);
}

static void on_resume(GSimpleAction *action, GVariant *name, gpointer window) {
  gsize reached = ks_lesson_progress_get(g_variant_get_string(name, NULL));
  on_lesson(action, name, window);
  const KsLessonPlayerState *place = get_place(window);
  if (place && place->lesson && reached > 0 && reached < place->lesson->count - 1)
    ks_lesson_player_go_to(get_player(window), reached);
}

static void on_step(GSimpleAction *action, GVariant *index, gpointer window) {
  if ((gsize)g_variant_get_int32(index) < get_place(window)->lesson->count)
    ks_lesson_player_go_to(get_player(window), (gsize)g_variant_get_int32(index));
}

static gboolean write_handout(const KsPrepared *prepared, gconstpointer lesson, const char *path,
                              GError **error) {
  g_autoptr(KsContext) context = ks_context_new(NULL);
  return ks_handout_write(context, lesson, path) || ks_context_propagate(context, error);
}

static void on_handout(GSimpleAction *action, GVariant *unused, gpointer window) {
  static const char *const endings[] = {".pdf", NULL};
  static const KsExportKind kind = {"Save a Handout", "the handout", endings, write_handout};
  ks_export_start(window, &kind, get_place(window)->lesson, "-handout.pdf");
}

static void on_add_step(GSimpleAction *action, GVariant *unused, gpointer window) {
  if (ks_window_shows_data(window))
    ks_step_dialog_present(window);
}

static void on_file_chosen(GtkWindow *window, const char *path, gpointer unused) {
  ks_studies_open_lesson(ks_window_get_studies(KS_WINDOW(window)), path);
}

static void on_open(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_choose_file(window,
                 &(KsFileRequest){.title = "Open a Lesson", .action = GTK_FILE_CHOOSER_ACTION_OPEN},
                 on_file_chosen, NULL);
}

static void on_next(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_lesson_player_go_to(get_player(window), get_place(window)->index + 1);
}

static void on_previous(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_lesson_player_go_to(get_player(window), get_place(window)->index - 1);
}

static void on_retry(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_lesson_player_go_to(get_player(window), get_place(window)->index);
}

static void on_download(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_lesson_player_download(get_player(window));
}

static void on_leave(GSimpleAction *action, GVariant *unused, gpointer window) {
  ks_studies_leave_lesson(ks_window_get_studies(window));
}

void ks_lesson_actions_add(KsWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "lesson", .activate = on_lesson, .parameter_type = "s"},
      {.name = "lesson-resume", .activate = on_resume, .parameter_type = "s"},
      {.name = "lesson-step", .activate = on_step, .parameter_type = "i"},
      {.name = "handout", .activate = on_handout},
      {.name = "add-step", .activate = on_add_step},
      {.name = "open-lesson", .activate = on_open},
      {.name = "lesson-next", .activate = on_next},
      {.name = "lesson-previous", .activate = on_previous},
      {.name = "lesson-retry", .activate = on_retry},
      {.name = "lesson-download", .activate = on_download},
      {.name = "lesson-leave", .activate = on_leave},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  KsStudies *studies = ks_window_get_studies(window);
  KS_FOLLOW(studies, "lesson-started", on_started, window);
  KS_FOLLOW(studies, "lesson-left", on_left, window);
  KS_FOLLOW(studies, "lesson-read", on_read, window);
  KS_FOLLOW(studies, "lesson-failed", on_failed, window);
  allow_actions(window);
}
