#include "datasets/groups/markers.h"
#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/shell-study.h"

extern const KsCommand ks_command_markers;

static GString *tabulate(KsContext *context, const KsPrepared *prepared, gconstpointer top) {
  g_auto(KsComparison) comparison = {0};
  g_autoptr(KsMarkers) markers =
      ks_comparison_of_label(prepared->split, &comparison, &context->error)
          ? ks_markers_find(context, prepared, &comparison)
          : NULL;
  return markers ? ks_markers_format_csv(markers, (gsize) * (const double *)top) : NULL;
}

static gboolean run(char **argv, GError **error) {
  static const KsParameter count = {
      .name = "--top", .type = KS_PARAMETER_INTEGER, .allowed = {1, G_MAXINT32}};
  g_auto(KsArguments) arguments = {0};
  g_autofree char *output = NULL, *typed = NULL;
  const GOptionEntry entries[] = {{"top", 0, 0, G_OPTION_ARG_FILENAME, &typed,
                                   "Only each class’s best N features (default: all)", "N"},
                                  KS_TABLE_OPTION(&output),
                                  G_OPTION_ENTRY_NULL};
  double top = 0;
  return ks_command_parse(&ks_command_markers, argv, entries, &arguments, error) &&
         (!typed || ks_parameter_parse(&count, typed, &top, error)) &&
         ks_shell_put_table(&arguments, &output, tabulate, &top, error);
}

const KsCommand ks_command_markers = {
    .name = "markers",
    .operands = "DATA|WORKSPACE",
    .summary = "Rank the features that tell each class from the rest",
    .details = "The CSV columns are group, feature, auc, mean, mean_others, nonzero and\n"
               "nonzero_others, and p_value if the classes come from the file.\n\n"
               "Example:\n  " KS_CLI_NAME " markers wine --top 3",
    .takes_data = TRUE,
    .run = run,
};
