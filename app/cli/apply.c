#include "app/cli/command.h"
#include "app/cli/console.h"
#include "datasets/models/model-file.h"
#include "datasets/models/new-rows.h"
#include "datasets/options/option-list.h"
#include "datasets/options/remedy.h"
#include "datasets/writers/columns.h"

extern const KsCommand ks_command_apply;

typedef struct {
  const KsArguments *arguments;
  const char *with;
  KsNewRows *rows;
  GPtrArray *appended;
} Work;

static gboolean place(KsContext *context, gpointer data) {
  Work *work = data;
  GError **error = &context->error;
  g_autoptr(KsSavedModel) saved = ks_model_file_open(work->arguments->model, context);
  g_autoptr(KsDataset) dataset =
      saved ? ks_new_rows_load(saved, &work->arguments->data, context, error) : NULL;
  work->appended = dataset ? ks_appended_columns_find(dataset, work->with, error) : NULL;
  work->rows = work->appended ? ks_new_rows_place(context, saved, dataset) : NULL;
  return work->rows != NULL;
}

static gboolean apply(const KsArguments *arguments, const char *with, const char *output,
                      GError **error) {
  g_autofree char *name = g_filename_display_basename(arguments->data.source);
  Work work = {arguments, with, NULL, NULL};
  gboolean placed = ks_console_run(name, place, &work, error);
  g_autoptr(KsNewRows) rows = work.rows;
  g_autoptr(GPtrArray) appended = work.appended;
  if (!placed)
    return FALSE;
  g_autoptr(GPtrArray) notes = ks_notes_fold(rows->notes);
  for (guint i = 0; i < notes->len; i++) {
    g_autofree char *note = ks_note_word_with_flag(notes->pdata[i]);
    g_printerr("%s: %s\n", name, note);
  }
  g_autoptr(GString) csv = ks_new_rows_format_csv(rows, appended);
  return ks_command_put_table(csv, output, error);
}

static gboolean check_options(const KsArguments *arguments, GError **error) {
  const KsOption *options = ks_option_list();
  for (gsize i = 0; options[i].name; i++)
    if (arguments->given >> i & 1 && !ks_option_is_import(&options[i]))
      return ks_data_fail(error, KS_ERROR_USAGE,
                          "apply takes no --%s: the model settles the label and the scale, and "
                          "every row is placed",
                          options[i].name);
  return TRUE;
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  g_autofree char *output = NULL, *with = NULL;
  const GOptionEntry entries[] = {KS_TABLE_OPTION(&output), KS_WITH_OPTION(&with),
                                  G_OPTION_ENTRY_NULL};
  return ks_command_parse(&ks_command_apply, argv, entries, &arguments, error) &&
         check_options(&arguments, error) &&
         ks_command_take_table_path(&arguments, &output, error) &&
         apply(&arguments, with, output, error);
}

const KsCommand ks_command_apply = {
    .name = "apply",
    .operands = "MODEL DATA",
    .summary = "Place new rows by a saved model, and predict their labels",
    .details = "MODEL is a .ksmodel file from “" KS_CLI_NAME " fit” or the window.\n"
               "Columns are matched by name, and DATA needs no label.\n"
               "The CSV columns are row, name, predicted, dim1, dim2 and so on, confidence,\n"
               "low and high for a numeric label, and unusual.\n\n"
               "Example:\n  " KS_CLI_NAME " apply iris.ksmodel new.csv --output predicted.csv",
    .takes_model = TRUE,
    .takes_data = TRUE,
    .run = run,
};
