#include "ui/study/experiments/hsic.h"

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/output.h"
#include "app/cli/shell-study.h"

extern const KsCommand ks_command_hsic;

/* The experiment's parameters that are also options. */
enum { KERNEL, BANDWIDTH, DEGREE, LABEL_KERNEL, PERMUTATIONS, SETTINGS };

typedef struct {
  char *texts[SETTINGS], *figure;
  gboolean json;
} Options;

static void clear_options(Options *options) {
  for (int i = 0; i < SETTINGS; i++)
    g_free(options->texts[i]);
  g_free(options->figure);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static gboolean parse(char **argv, KsArguments *arguments, Options *options, KsSpec *settings,
                      GError **error) {
  char **texts = options->texts;
  const GOptionEntry entries[] = {
      [KERNEL] = {"kernel", 0, 0, G_OPTION_ARG_STRING, &texts[KERNEL],
                  "gaussian (the default), laplacian, linear, polynomial or cosine", "K"},
      [BANDWIDTH] = {"bandwidth", 0, 0, G_OPTION_ARG_STRING, &texts[BANDWIDTH],
                     "The kernel’s width, in median distances between rows (1)", "B"},
      [DEGREE] = {"degree", 0, 0, G_OPTION_ARG_STRING, &texts[DEGREE],
                  "The polynomial kernel’s degree (2)", "D"},
      [LABEL_KERNEL] = {"label-kernel", 0, 0, G_OPTION_ARG_STRING, &texts[LABEL_KERNEL],
                        "delta (the default for classes), gaussian (for numbers) or linear", "L"},
      [PERMUTATIONS] = {"permutations", 0, 0, G_OPTION_ARG_STRING, &texts[PERMUTATIONS],
                        "How many times to shuffle the labels: 199 or more (499)", "N"},
      {"figure", 0, 0, G_OPTION_ARG_FILENAME, &options->figure,
       "Draw the histogram in a .png, .svg or .pdf file", "FILE"},
      KS_JSON_OPTION(&options->json),
      G_OPTION_ENTRY_NULL,
  };
  if (!ks_command_parse(&ks_command_hsic, argv, entries, arguments, error))
    return FALSE;
  for (int i = 0; i < SETTINGS; i++) {
    const char *name = entries[i].long_name;
    double value;
    if (!texts[i])
      continue;
    if (!ks_parameter_parse(ks_spec_find(settings, name), texts[i], &value, error))
      return FALSE;
    ks_spec_set(settings, name, value);
  }
  return ks_command_check_figure(arguments, options->figure, error);
}

static void print_json(const KsHsicTest *test) {
  g_autoptr(JsonObject) root = json_object_new();
  ks_json_set_number(root, "hsic", test->observed);
  ks_json_set_number(root, "p_value", ks_hsic_test_get_p_value(test));
  json_object_set_int_member(root, "permutations", test->shuffled->len);
  json_object_set_int_member(root, "rows", (gint64)test->hsic->count);
  json_object_set_boolean_member(root, "sampled", test->hsic->sampled);
  ks_json_print(root);
}

static void print_text(const KsHsicTest *test) {
  g_print("HSIC     %.6g\n"
          "p-value  %.4g (%zu of %u shuffles reached it)\n"
          "Rows     %zu\n",
          test->observed, ks_hsic_test_get_p_value(test), ks_hsic_test_count_reaching(test),
          test->shuffled->len, test->hsic->count);
}

typedef struct {
  KsTrial trial;
  KsHsicTest *test;
  KsFindings *findings;
} Work;

static gboolean run_test(KsContext *context, gpointer data) {
  Work *work = data;
  work->trial.context = context;
  work->test = ks_hsic_trial_run(&work->trial);
  return work->test != NULL;
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  g_auto(Options) options = {0};
  KsSpec settings = ks_spec_new(&ks_experiment_hsic.about);
  if (!parse(argv, &arguments, &options, &settings, error))
    return FALSE;
  ks_console_note_unused("hsic", &settings);
  g_autoptr(KsPrepared) prepared = ks_shell_prepare(&arguments, error);
  if (!prepared)
    return FALSE;
  Work work = {.trial = {.settings = settings,
                         .seed = prepared->problem->seed,
                         .prepared = prepared,
                         .show = ks_findings_keep,
                         .data = &work.findings}};
  gboolean done = ks_console_run("hsic", run_test, &work, error);
  g_autoptr(KsHsicTest) test = work.test;
  g_autoptr(KsFindings) findings = work.findings;
  if (!done)
    return FALSE;
  if (test->hsic->sampled)
    g_printerr("hsic: Tested a random sample of %zu labelled rows, chosen by --seed\n",
               test->hsic->count);
  (options.json ? print_json : print_text)(test);
  return !options.figure || ks_findings_write(findings, options.figure, error);
}

const KsCommand ks_command_hsic = {
    .name = "hsic",
    .operands = "DATA",
    .summary = "Test whether the labels depend on the data, linearly or not",
    .details = "DATA is a file or a name from “" KS_CLI_NAME " datasets”.\n"
               "HSIC is tr(KHLH)/(n − 1)² over the labelled training rows; above " G_STRINGIFY(
                   KS_HSIC_ROWS) " it uses a sample.\n"
                                 "The p-value is the share of shuffles that reach it, counting the "
                                 "labels as given "
                                 "as one.\n\n"
                                 "Example:\n  " KS_CLI_NAME " hsic parabola --figure parabola.png",
    .takes_data = TRUE,
    .run = run,
};
