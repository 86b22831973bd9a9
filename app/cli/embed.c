#include "app/cli/command.h"
#include "app/cli/console.h"
#include "datasets/writers/embedding.h"

static gboolean embed(const KsArguments *arguments, const char *output, GError **error) {
  g_autoptr(KsPrepared) prepared = ks_console_prepare(&arguments->data, error);
  g_autoptr(KsSnapshot) snapshot =
      prepared ? ks_console_fit(prepared, arguments->methods, error) : NULL;
  if (!snapshot)
    return FALSE;
  if (output)
    return ks_embedding_write(prepared, snapshot->coordinates, output, error);
  g_autofree char *csv = ks_embedding_format_csv(prepared, snapshot->coordinates);
  g_print("%s", csv);
  return TRUE;
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
       "Write a .csv or .npy file (default: standard output)", "FILE"},
      G_OPTION_ENTRY_NULL,
  };
  if (!ks_command_parse(&ks_command_embed, argv, entries, &arguments, error))
    return FALSE;
  if (arguments.method_count != 1) {
    g_set_error(error, KS_ERROR, KS_ERROR_USAGE,
                "embed needs exactly one --method, as in --method pca");
    return FALSE;
  }
  if (!output || g_str_equal(output, "-"))
    return embed(&arguments, NULL, error);
  return ks_embedding_check_path(output, error) &&
         ks_command_check_output(&arguments, output, error) && embed(&arguments, output, error);
}

const KsCommand ks_command_embed = {
    .name = "embed",
    .operands = "DATA --method SPEC",
    .summary = "Write the coordinates that a method gives each row",
    .details = "DATA is a file or a name from “" KS_CLI_NAME " datasets”.\n"
               "“" KS_CLI_NAME " methods” lists the methods and their parameters.\n"
               "The CSV columns are row, label, split, dim1, dim2 and so on, in input order.\n\n"
               "Example:\n  " KS_CLI_NAME " embed iris --method spca:dims=3 --output iris-3d.csv",
    .takes_data = TRUE,
    .takes_methods = TRUE,
    .run = run,
};
