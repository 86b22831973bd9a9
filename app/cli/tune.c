#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/progress.h"
#include "app/cli/shell-study.h"
#include "engine/scores/score-list.h"
#include "ui/study/tuning.h"

#include <math.h>

extern const KsCommand ks_command_tune;

typedef struct {
  KsTuning *tuning;
  GError *error;
  gboolean done;
} Waiting;

static void on_update(const KsUpdate *update, gpointer data) {
  Waiting *waiting = data;
  if (update->result)
    KS_SHARED_SET(waiting->tuning, update->result);
  if (update->error && !waiting->error)
    waiting->error = g_error_copy(update->error);
  waiting->done = !update->busy;
}

static KsTuning *tune(const KsShellStudy *shell, KsPanel *panel, const KsParameter *parameter,
                      GError **error) {
  Waiting waiting = {0};
  g_auto(KsProgressLine) line = ks_progress_line_start(parameter->name);
  KsLane *lane = ks_lane_new(shell->runner, FALSE, on_update, &waiting);
  ks_lane_tune(lane, ks_panel_get_problem(panel), ks_panel_get_spec(panel), parameter);
  for (; !waiting.done; g_main_context_iteration(NULL, TRUE))
    ks_progress_line_draw(
        &line, "Cross-validating",
        waiting.tuning ? (double)waiting.tuning->done / (double)waiting.tuning->values.count : 0);
  ks_lane_close(lane);
  if (waiting.error) {
    g_propagate_error(error, waiting.error);
    g_clear_pointer(&waiting.tuning, ks_shared_unref);
  }
  return waiting.tuning;
}

static void print_table(const KsTuning *tuning, const KsParameter *parameter, KsLabelKind kind) {
  g_autoptr(KsTextTable) table = ks_text_table_new();
  const char *const headings[] = {parameter->name, "training", "validation", "standard error", ""};
  for (gsize i = 0; i < G_N_ELEMENTS(headings); i++)
    ks_text_table_add(table, "%s", headings[i]);
  for (gsize i = 0; i < tuning->values.count; i++) {
    const KsErrors *errors = &tuning->errors[i];
    const double figures[] = {errors->training, errors->held_out, errors->standard_error};
    g_autofree char *value = ks_parameter_format(parameter, tuning->values.at[i]);
    ks_text_table_add(table, "%s", value);
    for (gsize k = 0; k < G_N_ELEMENTS(figures); k++) {
      g_autofree char *text = ks_score_format(KS_SCORE_TRAINING, kind, figures[k]);
      ks_text_table_add(table, "%s", isnan(errors->held_out) ? "-" : text);
    }
    ks_text_table_add(table, "%s", tuning->best == (gssize)i ? "best" : "");
  }
  ks_text_table_print(table, "rrrrl");
}

static void print_json(const KsTuning *tuning, const KsParameter *parameter, KsSpec spec) {
  g_autoptr(JsonObject) root = json_object_new();
  ks_spec_set(&spec, parameter->name, tuning->values.at[tuning->best]);
  g_autofree char *method = ks_spec_to_string(&spec);
  json_object_set_string_member(root, "method", method);
  json_object_set_string_member(root, "parameter", parameter->name);
  ks_json_set_value(root, "best", parameter, tuning->values.at[tuning->best]);
  json_object_set_int_member(root, "folds", KS_FOLDS);
  json_object_set_int_member(root, "rows", (gint64)tuning->rows);
  JsonArray *results = ks_json_add_array(root, "results");
  for (gsize i = 0; i < tuning->values.count; i++) {
    const KsErrors *errors = &tuning->errors[i];
    JsonObject *result = ks_json_add_element(results);
    ks_json_set_value(result, "value", parameter, tuning->values.at[i]);
    ks_json_set_number(result, "training_error", errors->training);
    ks_json_set_number(result, "validation_error", errors->held_out);
    ks_json_set_number(result, "standard_error",
                       isnan(errors->held_out) ? NAN : errors->standard_error);
  }
  ks_json_print(root);
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  g_autofree char *name = NULL;
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
      {"parameter", 0, 0, G_OPTION_ARG_STRING, &name,
       "What to tune (default: the method’s main slider)", "NAME"},
      KS_JSON_OPTION(&json),
      G_OPTION_ENTRY_NULL,
  };
  g_auto(KsShellStudy) shell = {0};
  if (!ks_command_parse(&ks_command_tune, argv, entries, &arguments, error) ||
      !ks_command_check_one_method(&ks_command_tune, &arguments, error) ||
      !ks_shell_study_open(&shell, &arguments, error))
    return FALSE;
  KsPanel *panel = ks_session_get_active(shell.session);
  const KsParameter *parameter = ks_spec_choose_slider(ks_panel_get_spec(panel), name, error);
  /* Only a fit prepares a panel's own features. */
  if (!parameter || (!ks_panel_get_problem(panel) && !ks_shell_study_fit(&shell, panel, error)))
    return FALSE;
  g_autoptr(KsTuning) tuning = tune(&shell, panel, parameter, error);
  if (tuning && json)
    print_json(tuning, parameter, *ks_panel_get_spec(panel));
  else if (tuning)
    print_table(tuning, parameter, ks_panel_get_problem(panel)->labels->kind);
  return tuning != NULL;
}

const KsCommand ks_command_tune = {
    .name = "tune",
    .operands = "DATA|WORKSPACE --method SPEC",
    .summary = "Choose a parameter by cross-validation",
    .details = "It tries values along the parameter’s slider, in five folds of the training rows.\n"
               "Held-out rows play no part.\n\n"
               "Example:\n  " KS_CLI_NAME " tune wine --method kspca",
    .takes_data = TRUE,
    .takes_methods = TRUE,
    .run = run,
};
