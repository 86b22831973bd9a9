#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/shell-study.h"
#include "datasets/loading/ids.h"
#include "datasets/writers/columns.h"
#include "datasets/writers/csv.h"
#include "engine/groups/clusters.h"

extern const KsCommand ks_command_cluster;

static GString *tabulate(KsContext *context, const KsPrepared *prepared, gconstpointer resolution) {
  const KsSplit *split = prepared->split;
  g_autoptr(KsLabels) clusters =
      ks_clusters_find(context, prepared->problem, *(const double *)resolution);
  if (!clusters)
    return NULL;
  const KsColumn *names = ks_ids_find_column(split->dataset);
  g_autofree guint32 *points = ks_split_order_points(split);
  GString *csv = g_string_new("row,name,cluster\n");
  for (gsize i = 0; i < split->points; i++) {
    ks_csv_add_number(csv, split->source_rows[points[i]] + 1);
    ks_csv_add_cell(csv, split->dataset, names, split->source_rows[points[i]]);
    ks_csv_add_number(csv, clusters->classes[points[i]] + 1);
    ks_csv_end_row(csv);
  }
  return csv;
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  g_autofree char *output = NULL, *typed = NULL;
  const GOptionEntry entries[] = {{"resolution", 0, 0, G_OPTION_ARG_FILENAME, &typed,
                                   "Higher gives more clusters (default: 0.5)", "R"},
                                  KS_TABLE_OPTION(&output),
                                  G_OPTION_ENTRY_NULL};
  double resolution = ks_parameter_resolution.initial;
  return ks_command_parse(&ks_command_cluster, argv, entries, &arguments, error) &&
         (!typed || ks_parameter_parse(&ks_parameter_resolution, typed, &resolution, error)) &&
         ks_shell_put_table(&arguments, &output, tabulate, &resolution, error);
}

const KsCommand ks_command_cluster = {
    .name = "cluster",
    .operands = "DATA|WORKSPACE",
    .summary = "Find clusters in the graph of each row’s nearest neighbours",
    .details = "It runs Leiden’s algorithm on the prepared features, and reads no label.\n"
               "The CSV columns are row, name and cluster, numbered from the largest.\n\n"
               "Example:\n  " KS_CLI_NAME " cluster digits --resolution 1",
    .takes_data = TRUE,
    .run = run,
};
