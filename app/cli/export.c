#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/shell-study.h"
#include "datasets/table/reporting.h"
#include "datasets/writers/file.h"
#include "datasets/writers/h5ad.h"
#include "datasets/writers/rows.h"

extern const KsCommand ks_command_export;

/* A panel that fails is left out, so that the user's columns are still written. */
static gboolean export(const KsArguments *arguments, const char *output, GError **error) {
  g_auto(KsShellStudy) shell = {0};
  if (!ks_shell_study_open(&shell, arguments, error) ||
      !ks_shell_study_check_output(&shell, output, error))
    return FALSE;
  g_autoptr(GPtrArray) embeddings = g_ptr_array_new();
  for (guint i = 0; i < ks_session_count_panels(shell.session); i++) {
    KsPanel *panel = ks_session_get_panel(shell.session, i);
    g_autoptr(GError) failure = NULL;
    g_autofree char *name = ks_shell_study_name_panel(&shell, panel);
    const KsScoredEmbedding *scored = ks_shell_study_fit(&shell, panel, &failure);
    if (scored)
      g_ptr_array_add(embeddings, scored->embedding);
    else
      ks_console_print_error(name, failure);
  }
  const KsSplit *split = ks_shell_study_get_prepared(&shell)->split;
  g_autoptr(GString) csv = output ? NULL : ks_whole_table_format(split, embeddings, error);
  return (output ? ks_whole_table_write(split, embeddings, output, error)
                 : csv && ks_command_put_table(csv, NULL, error)) &&
         (embeddings->len == ks_session_count_panels(shell.session) ||
          ks_data_fail(error, KS_ERROR_DATA,
                       "The table was written without the panels that failed"));
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {{"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
                                   "Write a .csv or .h5ad file (default: standard output)", "FILE"},
                                  G_OPTION_ENTRY_NULL};
  return ks_command_parse(&ks_command_export, argv, entries, &arguments, error) &&
         (ks_path_has_ending(output, KS_H5AD_SUFFIX)
              ? ks_command_check_output(&arguments, output, error)
              : ks_command_take_table_path(&arguments, &output, error)) &&
         export(&arguments, output, error);
}

const KsCommand ks_command_export = {
    .name = "export",
    .operands = "DATA|WORKSPACE [--method SPEC]...",
    .summary = "Write the whole table, with your own columns and the coordinates",
    .details = "Every cell is as it was read. Each panel adds columns such as pca_1 and pca_2.\n"
               "Without --method, the panels are the workspace’s or the first view’s.\n\n"
               "Example:\n  " KS_CLI_NAME " export study.kscope --output table.csv",
    .takes_data = TRUE,
    .takes_methods = TRUE,
    .run = run,
};
