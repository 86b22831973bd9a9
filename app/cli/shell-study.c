#include "app/cli/shell-study.h"

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/progress.h"
#include "datasets/writers/target.h"

typedef struct {
  KsProgressLine line;
  GError *error;
  gboolean data_differs;
} Opening;

static void on_load_failed(Opening *opening, const GError *error) {
  opening->error = g_error_copy(error);
}

/* Once a workspace is open, its only trouble is data that has changed. */
static void on_trouble(Opening *opening, const char *heading, const char *message,
                       KsDocument *document) {
  if (ks_document_get_path(document))
    opening->data_differs = TRUE;
  else
    g_set_error_literal(&opening->error, KS_ERROR, KS_ERROR_DATA, message);
}

static void await_data(const KsShellStudy *shell, Opening *opening) {
  KsDocument *document = ks_study_get_document(shell->study);
  g_signal_connect_swapped(shell->session, "load-failed", G_CALLBACK(on_load_failed), opening);
  g_signal_connect_swapped(document, "trouble", G_CALLBACK(on_trouble), opening);
  while (ks_document_is_opening(document) || ks_session_is_loading(shell->session) ||
         ks_document_is_checking(document)) {
    g_main_context_iteration(NULL, TRUE);
    double fraction;
    const char *activity = ks_session_get_load_activity(shell->session, &fraction);
    if (activity)
      ks_progress_line_draw(&opening->line, activity, fraction);
  }
  g_signal_handlers_disconnect_by_data(shell->session, opening);
  g_signal_handlers_disconnect_by_data(document, opening);
  ks_progress_line_erase(&opening->line);
}

static void take_methods(const KsShellStudy *shell) {
  guint others = shell->arguments->method_count ? ks_session_count_panels(shell->session) : 0;
  for (gsize i = 0; i < shell->arguments->method_count; i++) {
    KsPanelState state = ks_method_argument_get_state(&shell->arguments->methods[i]);
    ks_session_add_panel_as(shell->session, &state);
  }
  for (guint i = 0; i < others; i++)
    ks_session_remove_panel(shell->session, ks_session_get_panel(shell->session, 0));
}

gboolean ks_shell_study_open(KsShellStudy *shell, const KsArguments *arguments, GError **error) {
  shell->runner = ks_runner_new();
  shell->study = ks_study_new_for_command(shell->runner);
  shell->session = ks_study_get_session(shell->study);
  shell->arguments = arguments;
  KsDocument *document = ks_study_get_document(shell->study);
  g_autoptr(KsView) given = ks_arguments_make_view(arguments);
  if (ks_workspace_is_path(arguments->data.source))
    ks_document_open(document, arguments->data.source, &(KsOverrides){given, arguments->given});
  else
    ks_document_open_data(document, &arguments->data);
  g_autofree char *name = g_filename_display_basename(arguments->data.source);
  Opening opening = {.line = ks_progress_line_start(name)};
  await_data(shell, &opening);
  if (opening.error) {
    g_propagate_error(error, opening.error);
    return FALSE;
  }
  const KsPrepared *prepared = ks_shell_study_get_prepared(shell);
  g_autofree char *data_name = g_filename_display_basename(prepared->split->options.source);
  ks_console_print_notes(data_name, prepared->notes);
  if (opening.data_differs)
    g_printerr("Warning: %s\n", KS_WORKSPACE_DATA_CHANGED);
  take_methods(shell);
  return TRUE;
}

void ks_shell_study_clear(KsShellStudy *shell) {
  if (!shell->study)
    return;
  ks_study_close(shell->study);
  g_object_unref(shell->study);
  ks_runner_join(shell->runner);
  ks_shared_unref(shell->runner);
}

gboolean ks_shell_study_check_output(const KsShellStudy *shell, const char *path, GError **error) {
  g_autoptr(GPtrArray) inputs = ks_study_list_inputs(shell->study);
  return !path || ks_target_check_all(&ks_shell_study_get_prepared(shell)->split->options, inputs,
                                      path, error);
}

char *ks_shell_study_name_panel(const KsShellStudy *shell, KsPanel *panel) {
  for (gsize i = 0; i < shell->arguments->method_count; i++)
    if (ks_session_get_panel(shell->session, i) == panel)
      return g_strdup(shell->arguments->methods[i].text);
  const char *file = ks_panel_get_file(panel);
  return file ? g_filename_display_basename(file) : ks_spec_to_string(ks_panel_get_spec(panel));
}

const KsScoredEmbedding *ks_shell_study_fit(const KsShellStudy *shell, KsPanel *panel,
                                            GError **error) {
  g_autofree char *name = ks_shell_study_name_panel(shell, panel);
  g_auto(KsProgressLine) line = ks_progress_line_start(name);
  const KsPanelStatus *status = ks_panel_get_status(panel);
  ks_console_note_unused(name, ks_panel_get_spec(panel));
  ks_cache_clear(ks_runner_get_cache(shell->runner));
  for (ks_panel_restart(panel); status->busy; g_main_context_iteration(NULL, TRUE))
    ks_progress_line_draw(&line, status->activity ? status->activity : "Fitting", status->fraction);
  ks_progress_line_erase(&line);
  if (status->error) {
    g_propagate_error(error, g_error_copy(status->error));
    return NULL;
  }
  if (ks_feature_choice_is_own(ks_panel_get_prepared(panel)->choice))
    ks_console_print_notes(name, ks_panel_get_prepared(panel)->notes);
  ks_console_print_notes(name, ks_panel_get_scored(panel)->embedding->notes);
  return ks_panel_get_scored(panel);
}

void ks_shell_study_finish_drawing(const KsShellStudy *shell) {
  for (guint i = 0; i < ks_session_count_panels(shell->session); i++) {
    const KsAddedRows *added = ks_panel_get_added(ks_session_get_panel(shell->session, i));
    while (added->busy || ks_colours_is_busy(ks_session_get_colours(shell->session)))
      g_main_context_iteration(NULL, TRUE);
    if (added->error)
      ks_console_print_error("added rows", added->error);
  }
}

KsPrepared *ks_shell_prepare(const KsArguments *arguments, GError **error) {
  g_auto(KsShellStudy) shell = {0};
  return ks_shell_study_open(&shell, arguments, error)
             ? ks_shared_ref(ks_shell_study_get_prepared(&shell))
             : NULL;
}

typedef struct {
  KsTableFunc func;
  const KsPrepared *prepared;
  gconstpointer settings;
  GString *csv;
} Tabulation;

static gboolean make_table(KsContext *context, gpointer data) {
  Tabulation *work = data;
  work->csv = work->func(context, work->prepared, work->settings);
  return work->csv != NULL;
}

gboolean ks_shell_put_table(const KsArguments *arguments, char **path, KsTableFunc tabulate,
                            gconstpointer settings, GError **error) {
  g_auto(KsShellStudy) shell = {0};
  if (!ks_command_take_table_path(arguments, path, error) ||
      !ks_shell_study_open(&shell, arguments, error) ||
      !ks_shell_study_check_output(&shell, *path, error))
    return FALSE;
  Tabulation work = {tabulate, ks_shell_study_get_prepared(&shell), settings, NULL};
  gboolean made = ks_console_run(work.prepared->split->dataset->name, make_table, &work, error);
  g_autoptr(GString) csv = work.csv;
  return made && ks_command_put_table(csv, *path, error);
}
