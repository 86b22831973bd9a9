#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/report.h"
#include "engine/methods/registry.h"
#include "ui/plot/figure.h"

#include <math.h>

static gboolean add_first_view(KsArguments *arguments, const KsShape *shape, GError **error) {
  KsSpec specs[KS_FIRST_VIEW_PANELS];
  gsize count = ks_first_view(shape, specs);
  for (gsize i = 0; i < count; i++) {
    g_autofree char *text = ks_spec_to_string(&specs[i]);
    if (!ks_arguments_add_method(arguments, text, error))
      return FALSE;
  }
  return TRUE;
}

/* Methods share no stages here, so that each one's time is its whole cost. */
static KsResult run_method(const KsPrepared *prepared, const KsMethodArgument *method) {
  KsResult result = {method->text, .seconds = NAN, .scores = KS_NO_SCORES};
  g_autoptr(GTimer) timer = g_timer_new();
  g_autoptr(KsSnapshot) snapshot = ks_console_fit(prepared, method, &result.error);
  g_timer_stop(timer);
  KsScores scores;
  if (snapshot && ks_console_score(snapshot, method->text, &scores, &result.error)) {
    result.snapshot = g_steal_pointer(&snapshot);
    result.seconds = method->file ? NAN : g_timer_elapsed(timer, NULL);
    result.scores = scores;
  } else {
    ks_console_print_error(method->text, result.error);
  }
  return result;
}

static void clear_result(gpointer data) {
  KsResult *result = data;
  ks_shared_unref(result->snapshot);
  g_clear_error(&result->error);
}

static gboolean write_figure(const KsPrepared *prepared, const KsArguments *arguments,
                             const KsResult *results, const char *path, int width, GError **error) {
  g_autofree KsFigurePanel *panels = g_new(KsFigurePanel, arguments->method_count);
  for (gsize i = 0; i < arguments->method_count; i++)
    panels[i] = (KsFigurePanel){
        .spec = arguments->methods[i].spec,
        .snapshot = results[i].snapshot,
        .failure = results[i].error ? results[i].error->message : NULL,
        .errors = results[i].scores.errors,
    };
  return ks_figure_write(&(KsFigure){prepared, panels, arguments->method_count, .width = width},
                         path, error);
}

static gboolean compare(const KsPrepared *prepared, const KsArguments *arguments,
                        const char *figure, int width, gboolean json, GError **error) {
  gsize count = arguments->method_count, failures = 0;
  g_autoptr(GArray) owner = g_array_new(FALSE, TRUE, sizeof(KsResult));
  g_array_set_clear_func(owner, clear_result);
  KsResult *results = (KsResult *)g_array_set_size(owner, count)->data;
  for (gsize i = 0; i < count; i++) {
    results[i] = run_method(prepared, &arguments->methods[i]);
    failures += results[i].error != NULL;
  }
  KsBaselines baselines;
  if (!ks_console_score_baselines(prepared->problem, &baselines, error))
    return FALSE;
  (json ? ks_report_print_json : ks_report_print_table)(prepared->problem, &baselines, results,
                                                        count);
  /* A figure of nothing must not replace an earlier one. */
  if (figure && failures < count &&
      !write_figure(prepared, arguments, results, figure, width, error))
    return FALSE;
  if (failures)
    g_set_error(error, KS_ERROR, KS_ERROR_DATA, "%zu of %zu %s failed", failures, count,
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
  if (figure &&
      !(ks_figure_check_path(figure, error) && ks_command_check_output(&arguments, figure, error)))
    return FALSE;
  g_autoptr(KsPrepared) prepared = ks_console_prepare(&arguments.data, error);
  return prepared &&
         (arguments.method_count || add_first_view(&arguments, &prepared->problem->shape, error)) &&
         compare(prepared, &arguments, figure, width, json, error);
}

const KsCommand ks_command_compare = {
    .name = "compare",
    .operands = "DATA",
    .summary = "Run methods side by side, and score or draw them",
    .details =
        "DATA is a file or a name from “" KS_CLI_NAME " datasets”.\n"
        "Repeat --method for each method; without it, the window's first view is run.\n\n"
        "Scores:\n"
        "  error       Training rows whose nearest neighbour in the plot has another class\n"
        "  held out    The same for rows left out of the fit (--holdout or --test)\n"
        "  trust       1 if neighbours in the plot are close in the data\n"
        "  continuity  1 if neighbours in the data are close in the plot\n"
        "  Shepard     1 if the plot keeps the order of all distances\n"
        "  HSIC        How much the plot and the labels depend on each other; 0 if not at all\n\n"
        "Example:\n  " KS_CLI_NAME " compare digits --method pca --method ukdr --holdout 0.2",
    .takes_data = TRUE,
    .takes_methods = TRUE,
    .run = run,
};
