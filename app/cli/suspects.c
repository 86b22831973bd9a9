#include "engine/groups/suspects.h"
#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/shell-study.h"
#include "datasets/loading/ids.h"
#include "datasets/writers/columns.h"
#include "datasets/writers/csv.h"

extern const KsCommand ks_command_suspects;

static GString *tabulate(KsContext *context, const KsPrepared *prepared, gconstpointer unused) {
  const KsSplit *split = prepared->split;
  g_autoptr(KsSuspects) suspects = ks_suspects_find(context, prepared->problem);
  if (!suspects)
    return NULL;
  const KsColumn *names = ks_ids_find_column(split->dataset);
  GString *csv = g_string_new("row,name,label,suggested,score\n");
  for (const KsSuspect *each = suspects->entries; each < suspects->entries + suspects->count;
       each++) {
    ks_csv_add_number(csv, split->source_rows[each->point] + 1);
    ks_csv_add_cell(csv, split->dataset, names, split->source_rows[each->point]);
    ks_csv_add_text(csv, split->class_names[split->labels->classes[each->point]]);
    ks_csv_add_text(csv, split->class_names[each->suggested]);
    ks_csv_add_rounded(csv, each->score, "%.6g");
    ks_csv_end_row(csv);
  }
  return csv;
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {KS_TABLE_OPTION(&output), G_OPTION_ENTRY_NULL};
  return ks_command_parse(&ks_command_suspects, argv, entries, &arguments, error) &&
         ks_shell_put_table(&arguments, &output, tabulate, NULL, error);
}

const KsCommand ks_command_suspects = {
    .name = "suspects",
    .operands = "DATA|WORKSPACE",
    .summary = "Rank the rows whose label their neighbours doubt",
    .details = "The CSV columns are row, name, label, suggested and score, most doubtful first.\n"
               "Above a score of 0.5, more of a row’s neighbourhood has the suggested class than "
               "its own.\n\n"
               "Example:\n  " KS_CLI_NAME " suspects digits --output suspects.csv",
    .takes_data = TRUE,
    .run = run,
};
