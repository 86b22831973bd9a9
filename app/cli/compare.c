#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/report.h"
#include "ui/plot/colour-by.h"
#include "ui/plot/figure.h"

#include <math.h>

typedef struct {
  const char *path; /* NULL for no figure. */
  int width;
  const KsView *view;
} FigureRequest;

/* Puts a workspace's data options in the arguments, and its panels unless methods were given. */
static KsWorkspace *open_workspace(KsArguments *arguments, GError **error) {
  g_autoptr(KsView) given = ks_arguments_make_view(arguments);
  KsWorkspace *workspace =
      ks_workspace_read(arguments->data.source, &(KsOverrides){given, arguments->given}, error);
  if (!workspace)
    return NULL;
  KsView *view = workspace->view;
  ks_data_options_copy(&arguments->data, &view->options);
  if (arguments->method_count)
    ks_view_set_panels(view, NULL, 0);
  for (gsize i = 0; i < view->panel_count; i++)
    ks_arguments_add_panel(arguments, &view->panels[i]);
  return workspace;
}

static void add_first_view(KsArguments *arguments, const KsView *view, const KsShape *shape) {
  KsSpec specs[KS_FIRST_VIEW_PANELS];
  gsize count = ks_view_get_first_specs(view, shape, specs);
  for (gsize i = 0; i < count; i++) {
    KsPanelState panel = ks_panel_state_new(specs[i], NULL);
    ks_arguments_add_panel(arguments, &panel);
  }
}

/* Methods share no stages here, so that each one's time is its whole cost. */
static KsResult run_method(const KsPrepared *prepared, const KsMethodArgument *method,
                           const gsize *axes) {
  KsResult result = {method->text, .seconds = NAN, .scores = KS_NO_SCORES,
                     .plane_errors = KS_NO_ERRORS};
  g_autoptr(GTimer) timer = g_timer_new();
  g_autoptr(KsSnapshot) snapshot = ks_console_fit(prepared, method, &result.error);
  g_timer_stop(timer);
  KsScores scores;
  if (snapshot && ks_console_score(snapshot, method->text, &scores, &result.error)) {
    result.snapshot = g_steal_pointer(&snapshot);
    result.seconds = method->file ? NAN : g_timer_elapsed(timer, NULL);
    result.scores = scores;
    result.plane_errors = scores.errors;
    g_autoptr(KsContext) context = ks_context_new(NULL);
    if (ks_snapshot_has_more_axes(result.snapshot))
      ks_score_plane_errors(context, result.snapshot, axes, &result.plane_errors);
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

static KsFigurePanel describe_panel(const KsMethodArgument *method, const KsResult *result) {
  return (KsFigurePanel){
      .spec = method->spec,
      .snapshot = result->snapshot,
      .failure = result->error ? result->error->message : NULL,
      .errors = result->scores.errors,
      .plane_errors = result->plane_errors,
  };
}

static gboolean write_figure(const KsPrepared *prepared, const KsArguments *arguments,
                             const KsResult *results, const FigureRequest *request,
                             GError **error) {
  const KsView *view = request->view;
  KsAppearance appearance = ks_view_get_appearance(view, prepared->dataset);
  gboolean by_label = ks_appearance_get_colour_by(appearance, prepared) == KS_COLOUR_BY_LABEL;
  g_autoptr(KsContext) context = ks_context_new(NULL);
  g_autoptr(GPtrArray) colourings = g_ptr_array_new_with_free_func(ks_shared_unref);
  g_autofree KsFigurePanel *panels = g_new(KsFigurePanel, arguments->method_count);
  gsize count = 0;
  for (gsize i = 0; i < arguments->method_count; i++) {
    if (view->panel_count && view->maximised >= 0 && view->maximised != (gssize)i)
      continue;
    KsFigurePanel *panel = &panels[count++];
    *panel = describe_panel(&arguments->methods[i], &results[i]);
    panel->view = i < view->panel_count ? &view->panels[i] : NULL;
    if (by_label)
      continue;
    KsColouring *own =
        ks_colouring_new_for_appearance(context, appearance, prepared, panel->snapshot);
    if (!own) {
      g_propagate_error(error, g_steal_pointer(&context->error));
      return FALSE;
    }
    g_ptr_array_add(colourings, own);
    panel->colouring = own;
  }
  g_autoptr(KsColouring) classes = ks_colouring_new_for_label(prepared);
  g_autofree guint8 *hidden = ks_view_get_hidden(view, classes);
  g_autoptr(KsSelection) selection = ks_view_get_selection(view, prepared);
  KsFigure figure = {prepared,
                     panels,
                     count,
                     .colouring = classes,
                     .appearance = &appearance,
                     .hidden = hidden,
                     .selection = selection,
                     .width = request->width};
  return ks_figure_write(&figure, request->path, error);
}

static gboolean compare(const KsPrepared *prepared, const KsArguments *arguments,
                        const FigureRequest *figure, gboolean json, GError **error) {
  gsize count = arguments->method_count, failures = 0;
  g_autoptr(GArray) owner = g_array_new(FALSE, TRUE, sizeof(KsResult));
  g_array_set_clear_func(owner, clear_result);
  KsResult *results = (KsResult *)g_array_set_size(owner, count)->data;
  for (gsize i = 0; i < count; i++) {
    const KsView *view = figure->view;
    results[i] = run_method(prepared, &arguments->methods[i],
                            i < view->panel_count ? view->panels[i].axes : KS_FIRST_PLANE);
    failures += results[i].error != NULL;
  }
  KsBaselines baselines;
  if (!ks_console_score_baselines(prepared->problem, &baselines, error))
    return FALSE;
  (json ? ks_report_print_json : ks_report_print_table)(prepared->problem, &baselines, results,
                                                        count);
  /* A figure of nothing must not replace an earlier one. */
  if (figure->path && failures < count &&
      !write_figure(prepared, arguments, results, figure, error))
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
  g_autoptr(KsWorkspace) workspace = NULL;
  if (ks_workspace_is_path(arguments.data.source) &&
      !(workspace = open_workspace(&arguments, error)))
    return FALSE;
  if (!ks_command_check_figure(&arguments, figure, error))
    return FALSE;
  g_autoptr(KsPrepared) prepared = ks_console_prepare(&arguments.data, error);
  if (!prepared)
    return FALSE;
  g_autoptr(KsView) view = workspace ? ks_shared_ref(workspace->view) : ks_view_new();
  if (!arguments.method_count)
    add_first_view(&arguments, view, &prepared->problem->shape);
  if (workspace && !ks_workspace_matches(workspace, prepared->dataset))
    g_printerr("Warning: %s\n", KS_WORKSPACE_DATA_CHANGED);
  return compare(prepared, &arguments, &(FigureRequest){figure, width, view}, json, error);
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
