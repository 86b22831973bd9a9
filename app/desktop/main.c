#include "app/desktop/application.h"
#include "app/desktop/welcome.h"
#include "app/desktop/window-size.h"
#include "ui/study/lessons/lesson.h"

#include <locale.h>

static gboolean parse(int argc, char **argv, KsArguments *arguments, gboolean *version,
                      GError **error) {
  const GOptionEntry entries[] = {
      {"version", 0, 0, G_OPTION_ARG_NONE, version, "Show the version", NULL},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = g_option_context_new("[DATA | WORKSPACE | LESSON]");
  g_option_context_set_summary(
      context,
      "See high-dimensional data in two dimensions, by several methods "
      "side by side.\nDATA is a name that “kernelscope-cli datasets” "
      "lists, a file or a folder.\nWORKSPACE is a .kscope file, and LESSON a .kslesson file.");
  g_option_context_add_main_entries(context, entries, NULL);
  ks_arguments_add_threads_option(context);
  ks_arguments_add_method_option(arguments, context);
  ks_arguments_add_data_options(arguments, context);
  if (!g_option_context_parse(context, &argc, &argv, error))
    return FALSE;
  if (argc > 2 || arguments->method_count > KS_MAXIMUM_PANELS) {
    g_set_error_literal(error, KS_ERROR, KS_ERROR_USAGE,
                        argc > 2
                            ? "Give one data set at most"
                            : "The window has room for " G_STRINGIFY(KS_MAXIMUM_PANELS) " methods");
    return FALSE;
  }
  if (argc == 2 && ks_lesson_is_path(argv[1]) && (arguments->method_count || arguments->given)) {
    g_set_error_literal(error, KS_ERROR, KS_ERROR_USAGE,
                        "A lesson chooses its own methods and data options");
    return FALSE;
  }
  if (argc == 2) {
    /* Some file managers pass a file:// URI. */
    arguments->data.source = g_filename_from_uri(argv[1], NULL, NULL);
    if (!arguments->data.source)
      arguments->data.source = g_strdup(argv[1]);
  }
  return TRUE;
}

static void on_activate(KsApplication *application, const KsArguments *arguments) {
  KsWindow *window = ks_application_open_window(application, arguments);
  if (!arguments->data.source)
    ks_welcome_offer(window);
}

int main(int argc, char **argv) {
  (void)setlocale(LC_ALL, "");
  g_set_prgname("kernelscope");
  g_set_application_name("Kernelscope");
  g_auto(KsArguments) arguments = {0};
  g_autoptr(GError) error = NULL;
  gboolean version = FALSE;
  if (!parse(argc, argv, &arguments, &version, &error)) {
    g_printerr("kernelscope: %s\n", error->message);
    return ks_exit_status(error);
  }
  if (version) {
    g_print("kernelscope " KS_VERSION "\n");
    return 0;
  }
  if (!gtk_init_check()) {
    g_printerr("kernelscope: There is no display to open a window on. For a picture of the same "
               "comparison, run: kernelscope-cli compare DATA --figure comparison.png\n");
    return 1;
  }
  g_autoptr(KsRunner) runner = ks_runner_new();
  g_autoptr(KsApplication) application = ks_application_new(runner);
  ks_window_size_remember(GTK_APPLICATION(application));
  g_signal_connect(application, "activate", G_CALLBACK(on_activate), &arguments);
  int status = g_application_run(G_APPLICATION(application), 0, NULL);
  ks_runner_join(runner);
  return status;
}
