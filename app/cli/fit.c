#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/shell-study.h"
#include "datasets/models/model-file.h"
#include "datasets/writers/file.h"
#include "engine/core/fairness.h"
#include "ui/plot/captions.h"

extern const KsCommand ks_command_fit;

typedef struct {
  KsPanel *panel;
  const char *path;
} Saving;

static gboolean save(KsContext *context, gpointer data) {
  const Saving *saving = data;
  g_autoptr(KsSavedModel) saved = ks_saved_model_learn(
      context, ks_panel_get_prepared(saving->panel), ks_panel_get_scored(saving->panel)->embedding);
  return saved && ks_model_file_write(saved, saving->path, &context->error);
}

static void describe(const KsScoredEmbedding *scored, const char *name) {
  g_autofree char *errors =
      ks_caption_errors(scored->errors, scored->embedding->problem->labels->kind);
  if (*errors)
    g_printerr("%s: %s\n", name, errors);
  if (ks_spec_find(&scored->embedding->spec, "variant") &&
      !ks_spec_is_fair(&scored->embedding->spec))
    g_printerr("%s: This form has seen every training label, so its confidences may be too high.\n",
               name);
  if (ks_model_holds_rows(scored->embedding->model))
    g_printerr("%s: %s\n", name, KS_MODEL_HOLDS_ROWS);
}

static gboolean fit(const KsArguments *arguments, const char *path, GError **error) {
  g_auto(KsShellStudy) shell = {0};
  if (!ks_shell_study_open(&shell, arguments, error) ||
      !ks_shell_study_check_output(&shell, path, error))
    return FALSE;
  KsPanel *panel = ks_session_get_active(shell.session);
  g_autofree char *name = ks_shell_study_name_panel(&shell, panel);
  const KsScoredEmbedding *scored = ks_shell_study_fit(&shell, panel, error);
  if (!scored || !ks_console_run(name, save, &(Saving){panel, path}, error))
    return FALSE;
  describe(scored, name);
  return TRUE;
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The .ksmodel file to write", "FILE"},
      G_OPTION_ENTRY_NULL,
  };
  if (!ks_command_parse(&ks_command_fit, argv, entries, &arguments, error) ||
      !ks_command_check_one_method(&ks_command_fit, &arguments, error))
    return FALSE;
  if (!ks_path_has_ending(output, KS_MODEL_SUFFIX))
    return ks_data_fail(error, KS_ERROR_USAGE,
                        "fit needs --output, with a name that ends in " KS_MODEL_SUFFIX);
  return ks_command_check_output(&arguments, output, error) && fit(&arguments, output, error);
}

const KsCommand ks_command_fit = {
    .name = "fit",
    .operands = "DATA|WORKSPACE --method SPEC --output FILE.ksmodel",
    .summary = "Fit a method, and save it as a model for new rows",
    .details = "The model holds how the columns were prepared and what the method learnt.\n"
               "Kernel and neighbour methods must also keep the training rows in it.\n"
               "For a WORKSPACE without --method, its active panel is used.\n\n"
               "Example:\n  " KS_CLI_NAME " fit iris --method spca --output iris.ksmodel",
    .takes_data = TRUE,
    .takes_methods = TRUE,
    .run = run,
};
