#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/report.h"
#include "app/cli/shell-study.h"
#include "ui/study/captured-figure.h"

#include <math.h>

extern const KsCommand ks_command_compare;

typedef struct {
  const char *figure; /* NULL for none. */
  int width;
  gboolean json;
} Request;

static gboolean score_panel(KsPanel *panel, KsResult *result) {
  const KsEmbedding *embedding = ks_panel_get_scored(panel)->embedding;
  g_autoptr(KsContext) context = ks_context_new(NULL);
  KsScores scores;
  KsBaselines own = {.original = KS_NO_ERRORS};
  gboolean has_own = ks_feature_choice_is_own(ks_panel_get_prepared(panel)->choice);
  if (!ks_console_score(embedding, result->method, &scores, &result->error) ||
      (has_own && !ks_console_score_baselines(embedding->problem, &own, &result->error)))
    return FALSE;
  result->embedding = ks_shared_ref(embedding);
  result->seconds = ks_panel_get_scored(panel)->seconds;
  result->scores = scores;
  result->plane_errors = scores.errors;
  result->own_features = has_own;
  result->original = own.original;
  if (ks_embedding_has_more_axes(embedding))
    ks_score_plane_errors(context, embedding, ks_panel_get_axes(panel), &result->plane_errors);
  return TRUE;
}

static KsResult run_panel(const KsShellStudy *shell, KsPanel *panel) {
  KsResult result = {ks_shell_study_name_panel(shell, panel), .seconds = NAN,
                     .scores = KS_NO_SCORES, .plane_errors = KS_NO_ERRORS};
  if (!ks_shell_study_fit(shell, panel, &result.error) || !score_panel(panel, &result))
    ks_console_print_error(result.method, result.error);
  return result;
}

static void clear_result(gpointer data) {
  KsResult *result = data;
  g_free((char *)result->method);
  ks_shared_unref(result->embedding);
  g_clear_error(&result->error);
}

static gboolean write_figure(const KsShellStudy *shell, Request request, GError **error) {
  ks_shell_study_finish_drawing(shell);
  g_autoptr(KsCapturedFigure) picture = ks_captured_figure_new(
      shell->session, ks_session_get_maximised(shell->session) != NULL, request.width);
  return ks_figure_write(&picture->figure, request.figure, error);
}

static gboolean compare(const KsShellStudy *shell, Request request, GError **error) {
  const KsProblem *problem = ks_shell_study_get_prepared(shell)->problem;
  guint count = ks_session_count_panels(shell->session), failures = 0;
  g_autoptr(GArray) owner = g_array_new(FALSE, TRUE, sizeof(KsResult));
  g_array_set_clear_func(owner, clear_result);
  KsResult *results = (KsResult *)g_array_set_size(owner, count)->data;
  for (guint i = 0; i < count; i++) {
    results[i] = run_panel(shell, ks_session_get_panel(shell->session, i));
    failures += results[i].error != NULL;
  }
  KsBaselines baselines;
  if (!ks_console_score_baselines(problem, &baselines, error))
    return FALSE;
  (request.json ? ks_report_print_json : ks_report_print_table)(problem, &baselines, results,
                                                                count);
  /* A figure of nothing must not replace an earlier one. */
  if (request.figure && failures < count && !write_figure(shell, request, error))
    return FALSE;
  if (failures)
    g_set_error(error, KS_ERROR, KS_ERROR_DATA, "%u of %u %s failed", failures, count,
                count == 1 ? "method" : "methods");
  return failures == 0;
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  g_autofree char *figure = NULL, *width_text = NULL;
  int width;
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
      {"figure", 0, 0, G_OPTION_ARG_FILENAME, &figure,
       "Draw the plots in a .png, .svg or .pdf file", "FILE"},
      {"figure-width", 0, 0, G_OPTION_ARG_STRING, &width_text,
       "Its width: pixels for PNG, points for SVG and PDF", "N"},
      KS_JSON_OPTION(&json),
      G_OPTION_ENTRY_NULL,
  };
  if (!ks_command_parse(&ks_command_compare, argv, entries, &arguments, error) ||
      !ks_figure_parse_width(width_text, &width, error))
    return FALSE;
  if (width && !figure) {
    g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "--figure-width needs --figure");
    return FALSE;
  }
  g_auto(KsShellStudy) shell = {0};
  return ks_command_check_figure(&arguments, figure, error) &&
         ks_shell_study_open(&shell, &arguments, error) &&
         ks_shell_study_check_output(&shell, figure, error) &&
         compare(&shell, (Request){figure, width, json}, error);
}

const KsCommand ks_command_compare = {
    .name = "compare",
    .operands = "DATA|WORKSPACE",
    .summary = "Run methods side by side, and score or draw them",
    .details =
        "DATA is a file or a name from “" KS_CLI_NAME " datasets”.\n"
        "Repeat --method for each method; without it, the window's first view is run.\n"
        "WORKSPACE is a .kscope file: options override its own, and --method replaces its "
        "panels.\n\n"
        "Scores:\n"
        "  error       Training rows whose nearest neighbour in the plot has another class\n"
        "  held out    The same for rows left out of the fit (--holdout or --test)\n"
        "  R²          For a numeric label, the share of held-out variance that is predicted\n"
        "  trust       1 if neighbours in the plot are close in the data\n"
        "  continuity  1 if neighbours in the data are close in the plot\n"
        "  Shepard     1 if the plot keeps the order of all distances\n"
        "  HSIC        How much the plot and the labels depend on each other; 0 if not at all\n\n"
        "Example:\n  " KS_CLI_NAME " compare digits --method pca --method ukdr --holdout 0.2",
    .takes_data = TRUE,
    .takes_methods = TRUE,
    .run = run,
};
