#include "app/cli/command.h"
#include "app/cli/shell-study.h"
#include "datasets/table/reporting.h"
#include "datasets/writers/axes.h"
#include "datasets/writers/columns.h"
#include "datasets/writers/coordinates.h"
#include "datasets/writers/file.h"

extern const KsCommand ks_command_embed;

typedef struct {
  const char *output, *with, *loadings; /* Each may be NULL. */
  gboolean plane;
} Request;

static gboolean write_loadings(KsPanel *panel, const char *path, GError **error) {
  const KsEmbedding *embedding = ks_panel_get_scored(panel)->embedding;
  const KsRecipe *recipe = ks_panel_get_prepared(panel)->recipe;
  if (embedding->problem->shape.only_distances)
    return ks_data_fail(error, KS_ERROR_DATA,
                        "Loadings weigh features, and the data is only distances between rows");
  if (!embedding->loadings)
    return ks_data_fail(error, KS_ERROR_USAGE,
                        "%s has no loadings, for its axes are not linear in the features",
                        embedding->spec.method->title);
  if (recipe->words || recipe->scale == KS_SCALE_UNIT ||
      ks_model_get_number(embedding->model, "unit_rows") != 0)
    g_printerr("The loadings apply to rows %s unit length.\n",
               recipe->words ? "of tf-idf weights at" : "at");
  if (recipe->counts.applies)
    g_printerr("The loadings apply to the prepared counts, as “info” describes them.\n");
  return ks_loadings_write(recipe, embedding, path, error);
}

static gboolean embed(const KsArguments *arguments, Request request, GError **error) {
  g_auto(KsShellStudy) shell = {0};
  if (!ks_shell_study_open(&shell, arguments, error) ||
      !ks_shell_study_check_output(&shell, request.output, error) ||
      !ks_shell_study_check_output(&shell, request.loadings, error))
    return FALSE;
  const KsSplit *split = ks_shell_study_get_prepared(&shell)->split;
  KsPanel *panel = ks_session_get_active(shell.session);
  g_autoptr(GPtrArray) appended = ks_appended_columns_find(split->dataset, request.with, error);
  const KsScoredEmbedding *scored = appended ? ks_shell_study_fit(&shell, panel, error) : NULL;
  if (!scored || (request.loadings && !write_loadings(panel, request.loadings, error)))
    return FALSE;
  g_autoptr(KsDense) coordinates =
      request.plane
          ? ks_plane_project(ks_panel_get_plane(panel), scored->embedding->coordinates, FALSE)
          : ks_shared_ref(scored->embedding->coordinates);
  if (request.output)
    return ks_coordinates_write(split, coordinates, appended, request.output, error);
  g_autoptr(GString) csv = ks_coordinates_format_csv(split, coordinates, appended);
  return ks_command_put_table(csv, NULL, error);
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  g_autofree char *output = NULL, *with = NULL, *loadings = NULL;
  gboolean plane = FALSE;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
       "Write a .csv or .npy file (default: standard output)", "FILE"},
      KS_WITH_OPTION(&with),
      {"plane", 0, 0, G_OPTION_ARG_NONE, &plane,
       "Write only the two coordinates of the plane that the panel shows", NULL},
      {"loadings", 0, 0, G_OPTION_ARG_FILENAME, &loadings,
       "Also write a linear method’s loadings, means and scales to a .csv file", "FILE"},
      G_OPTION_ENTRY_NULL,
  };
  if (!ks_command_parse(&ks_command_embed, argv, entries, &arguments, error) ||
      !ks_command_check_one_method(&ks_command_embed, &arguments, error))
    return FALSE;
  if (g_strcmp0(output, "-") == 0)
    g_clear_pointer(&output, g_free);
  if (with && ks_path_has_ending(output, ".npy"))
    return ks_data_fail(error, KS_ERROR_USAGE, "--with needs CSV: a .npy file holds only numbers");
  if (loadings && g_strcmp0(loadings, output ? output : "-") == 0)
    return ks_data_fail(error, KS_ERROR_USAGE, "--loadings needs a file of its own");
  return (!output || (ks_coordinates_check_path(output, error) &&
                      ks_command_check_output(&arguments, output, error))) &&
         ks_command_take_table_path(&arguments, &loadings, error) &&
         embed(&arguments, (Request){output, with, loadings, plane}, error);
}

const KsCommand ks_command_embed = {
    .name = "embed",
    .operands = "DATA|WORKSPACE --method SPEC",
    .summary = "Write the coordinates that a method gives each row",
    .details = "DATA is a file or a name from “" KS_CLI_NAME " datasets”.\n"
               "“" KS_CLI_NAME " methods” lists the methods and their parameters.\n"
               "For a WORKSPACE without --method, its active panel is used.\n"
               "The CSV columns are row, label, split, dim1, dim2 and so on, in input order.\n\n"
               "Example:\n  " KS_CLI_NAME " embed iris --method spca:dims=3 --output iris-3d.csv",
    .takes_data = TRUE,
    .takes_methods = TRUE,
    .run = run,
};
