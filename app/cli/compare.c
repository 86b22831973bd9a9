#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/report.h"
#include "app/cli/shell-study.h"
#include "engine/core/fairness.h"
#include "ui/study/captured-figure.h"
#include "ui/study/score-sheet.h"

#include <math.h>

extern const KsCommand ks_command_compare;

typedef struct {
  char *figure, *table; /* NULL for none. */
  int width;
  double repeats, millimetres, dpi, font_size; /* 0 leaves each to the workspace. */
  gboolean json;
} Request;

static void clear_request(Request *request) {
  g_free(request->figure);
  g_free(request->table);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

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
  if (!isnan(scores.errors.held_out) && !ks_spec_places_by_neighbours(&embedding->spec))
    result->losses = ks_score_losses(context, embedding);
  if (ks_embedding_has_more_axes(embedding))
    ks_score_plane_errors(context, embedding, ks_panel_get_plane(panel), &result->plane_errors);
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
  ks_shared_unref(result->losses);
  g_clear_error(&result->error);
}

static void rank(const KsProblem *problem, KsResult *results, gsize count) {
  g_autofree const double **losses = g_new0(const double *, count);
  g_autofree KsStanding *standings = g_new0(KsStanding, count);
  for (gsize i = 0; i < count; i++)
    losses[i] = results[i].losses ? results[i].losses->values + problem->train->rows : NULL;
  ks_standings_find(losses, count, problem->test->rows, 0, standings);
  for (gsize i = 0; i < count; i++)
    results[i].standing = standings[i];
}

static gboolean repeat(KsContext *context, gpointer session) {
  g_autoptr(KsContest) contest =
      ks_contest_new(session, ks_session_get_appearance(session).figure.repeats);
  g_autoptr(KsRepeats) comparison = NULL;
  for (gsize round = 0; round < contest->rounds; round++) {
    g_autoptr(KsRepeats) next = ks_repeats_extend(context, contest, comparison);
    if (!next)
      return FALSE;
    KS_SHARED_SET(comparison, next);
  }
  if (comparison)
    ks_session_keep_repeats(session, comparison);
  return TRUE;
}

static void take_style(KsSession *session, const Request *request) {
  KsAppearance appearance = ks_session_get_appearance(session);
  KsFigureStyle *style = &appearance.figure;
  style->repeats = request->repeats > 0 ? (guint)request->repeats : style->repeats;
  style->width = request->millimetres > 0 ? request->millimetres : style->width;
  style->dpi = request->dpi > 0 ? request->dpi : style->dpi;
  style->font_size = request->font_size > 0 ? request->font_size : style->font_size;
  if (style->width == 0 && request->dpi + request->font_size > 0)
    style->width = ks_figure_sizes[KS_FIGURE_WIDTH].initial;
  ks_session_set_appearance(session, appearance);
}

static gboolean write_figure(const KsShellStudy *shell, const Request *request, GError **error) {
  ks_shell_study_finish_drawing(shell);
  g_autoptr(KsCapturedFigure) picture = ks_captured_figure_new(
      shell->session, ks_session_get_maximised(shell->session) != NULL, request->width);
  return ks_figure_write(&picture->figure, request->figure, error);
}

static gboolean write_table(KsSession *session, const KsResult *results,
                            const KsBaselines *baselines, const char *path, GError **error) {
  g_autoptr(KsContest) contest = ks_contest_new(session, 0);
  gsize count = contest->count;
  g_autofree KsSheetLine *lines = g_new0(KsSheetLine, count + 2);
  for (gsize i = 0; i < count; i++)
    lines[i] = (KsSheetLine){contest->contenders[i].name,
                             results[i].embedding ? results[i].embedding->coordinates->columns : 0,
                             results[i].scores, results[i].seconds, results[i].standing};
  KsLabelKind kind = contest->prepared->problem->labels->kind;
  for (int guessing = 0; kind != KS_LABELS_NONE && guessing < 2; guessing++, count++) {
    lines[count] = (KsSheetLine){guessing ? "Guessing" : "Original space", 0, KS_NO_SCORES, NAN,
                                 KS_STANDING_NONE};
    lines[count].scores.errors = guessing ? baselines->guessing : baselines->original;
  }
  g_autoptr(KsScoreSheet) sheet =
      ks_score_sheet_new(kind, lines, count, ks_session_get_repeats(session));
  return ks_score_sheet_write(sheet, path, error);
}

static gboolean compare(const KsShellStudy *shell, const Request *request, GError **error) {
  take_style(shell->session, request);
  if (!ks_console_run("repeats", repeat, shell->session, error))
    return FALSE;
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
  rank(problem, results, count);
  (request->json ? ks_report_print_json : ks_report_print_table)(
      problem, &baselines, results, count, ks_session_get_repeats(shell->session));
  /* A figure or a table of nothing must not replace an earlier one. */
  if (failures < count && ((request->figure && !write_figure(shell, request, error)) ||
                           (request->table && !write_table(shell->session, results, &baselines,
                                                           request->table, error))))
    return FALSE;
  if (failures)
    g_set_error(error, KS_ERROR, KS_ERROR_DATA, "%u of %u %s failed", failures, count,
                count == 1 ? "method" : "methods");
  return failures == 0;
}

static gboolean parse_number(const char *flag, KsParameter limits, const char *text, double *number,
                             GError **error) {
  limits.name = flag;
  return !text || ks_parameter_parse(&limits, text, number, error);
}

static gboolean parse(char **argv, KsArguments *arguments, Request *request, GError **error) {
  g_autofree char *width = NULL, *repeats = NULL, *millimetres = NULL, *dpi = NULL,
                  *font_size = NULL;
  const GOptionEntry entries[] = {
      {"repeats", 0, 0, G_OPTION_ARG_STRING, &repeats,
       "Refit on this many splits, for means with intervals", "N"},
      {"table", 0, 0, G_OPTION_ARG_FILENAME, &request->table,
       "Write the scores to a .csv, .md or .tex file", "FILE"},
      {"figure", 0, 0, G_OPTION_ARG_FILENAME, &request->figure,
       "Draw the plots in a .png, .svg or .pdf file", "FILE"},
      {"figure-width", 0, 0, G_OPTION_ARG_STRING, &width,
       "Scale it to this width: pixels for PNG, points for SVG and PDF", "N"},
      {"figure-mm", 0, 0, G_OPTION_ARG_STRING, &millimetres,
       "Lay it out for print, this many millimetres wide", "MM"},
      {"figure-dpi", 0, 0, G_OPTION_ARG_STRING, &dpi, "A PNG’s pixels to the inch (default: 300)",
       "N"},
      {"font-size", 0, 0, G_OPTION_ARG_STRING, &font_size,
       "The size of its text in points (default: 7)", "N"},
      KS_JSON_OPTION(&request->json),
      G_OPTION_ENTRY_NULL,
  };
  if (!ks_command_parse(&ks_command_compare, argv, entries, arguments, error) ||
      !ks_figure_parse_width(width, &request->width, error) ||
      !parse_number("--repeats", ks_parameter_repeats, repeats, &request->repeats, error) ||
      !parse_number("--figure-mm", ks_figure_sizes[KS_FIGURE_WIDTH], millimetres,
                    &request->millimetres, error) ||
      !parse_number("--figure-dpi", ks_figure_sizes[KS_FIGURE_DPI], dpi, &request->dpi, error) ||
      !parse_number("--font-size", ks_figure_sizes[KS_FIGURE_FONT], font_size, &request->font_size,
                    error))
    return FALSE;
  if (request->figure || !(width || millimetres || dpi || font_size))
    return TRUE;
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "--%s needs --figure",
              width         ? "figure-width"
              : millimetres ? "figure-mm"
              : dpi         ? "figure-dpi"
                            : "font-size");
  return FALSE;
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  g_auto(Request) request = {0};
  g_auto(KsShellStudy) shell = {0};
  return parse(argv, &arguments, &request, error) &&
         ks_command_check_figure(&arguments, request.figure, error) &&
         (!request.table || ks_score_sheet_check_path(request.table, error)) &&
         ks_shell_study_open(&shell, &arguments, error) &&
         ks_shell_study_check_output(&shell, request.figure, error) &&
         ks_shell_study_check_output(&shell, request.table, error) &&
         compare(&shell, &request, error);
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
