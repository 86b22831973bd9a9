#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/shell-study.h"
#include "datasets/writers/file.h"
#include "ui/study/animation.h"
#include "ui/study/values.h"

extern const KsCommand ks_command_animate;

typedef struct {
  const KsAnimation *animation;
  const char *path;
} Request;

static gboolean refuse(const char *message, GError **error) {
  g_set_error_literal(error, KS_ERROR, KS_ERROR_USAGE, message);
  return FALSE;
}

static gboolean parse_range(const char *text, const KsSpec *spec, KsAnimationPlan *plan,
                            GError **error) {
  g_auto(GStrv) parts = g_strsplit_set(text, "=:", -1);
  if (g_strv_length(parts) != 3)
    return refuse("--vary takes PARAMETER=FROM:TO, as in bandwidth=0.2:5", error);
  plan->parameter = ks_spec_choose_slider(spec, g_strstrip(parts[0]), error);
  return plan->parameter &&
         ks_parameter_parse(plan->parameter, g_strstrip(parts[1]), &plan->range.minimum, error) &&
         ks_parameter_parse(plan->parameter, g_strstrip(parts[2]), &plan->range.maximum, error);
}

static gboolean record(KsContext *context, gpointer data) {
  const Request *request = data;
  g_autoptr(KsRecording) recording = ks_animation_record(context, request->animation);
  return recording && ks_file_save(request->path, recording->bytes->data, recording->bytes->len,
                                   &context->error);
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  g_autofree char *output = NULL, *vary = NULL;
  gboolean tour = FALSE, steps = FALSE;
  const GOptionEntry entries[] = {
      {"vary", 0, 0, G_OPTION_ARG_FILENAME, &vary, "Sweep a parameter", "NAME=FROM:TO"},
      {"tour", 0, 0, G_OPTION_ARG_NONE, &tour, "Glide through all the axes", NULL},
      {"steps", 0, 0, G_OPTION_ARG_NONE, &steps, "Show the optimisation", NULL},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write a .gif or .webm file", "FILE"},
      G_OPTION_ENTRY_NULL,
  };
  if (!ks_command_parse(&ks_command_animate, argv, entries, &arguments, error) ||
      !ks_command_check_one_method(&ks_command_animate, &arguments, error))
    return FALSE;
  if ((vary != NULL) + tour + steps != 1)
    return refuse("animate needs one of --vary, --tour and --steps", error);
  if (!ks_path_has_ending(output, ".gif") && !ks_path_has_ending(output, ".webm"))
    return refuse("animate needs --output, with a name that ends in .gif or .webm", error);
  KsAnimationPlan plan = {vary   ? KS_ANIMATE_SLIDER
                          : tour ? KS_ANIMATE_TOUR
                                 : KS_ANIMATE_STEPS,
                          .format =
                              ks_path_has_ending(output, ".gif") ? KS_MOVIE_GIF : KS_MOVIE_WEBM};
  g_auto(KsShellStudy) shell = {0};
  if (!ks_shell_study_open(&shell, &arguments, error) ||
      !ks_shell_study_check_output(&shell, output, error))
    return FALSE;
  KsPanel *panel = ks_session_get_active(shell.session);
  if ((vary && !parse_range(vary, ks_panel_get_spec(panel), &plan, error)) ||
      !ks_shell_study_fit(&shell, panel, error) ||
      !ks_animation_check(shell.session, plan.subject, error))
    return FALSE;
  ks_shell_study_finish_drawing(&shell);
  g_autoptr(KsAnimation) animation = ks_animation_new(shell.session, plan);
  return ks_console_run("animation", record, &(Request){animation, output}, error);
}

const KsCommand ks_command_animate = {
    .name = "animate",
    .operands = "DATA|WORKSPACE --method SPEC --output FILE",
    .summary = "Record a slider’s sweep, a tour or an optimisation",
    .details =
        "Give one of --vary, --tour and --steps.\n"
        "For a WORKSPACE without --method, its active panel is used.\n\n"
        "Example:\n  " KS_CLI_NAME " animate iris --method pca:dims=4 --tour --output iris.gif",
    .takes_data = TRUE,
    .takes_methods = TRUE,
    .run = run,
};
