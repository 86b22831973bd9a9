#include "app/cli/command.h"

#include "datasets/catalogue/catalogue.h"
#include "datasets/writers/file.h"
#include "datasets/writers/target.h"
#include "engine/core/context.h"
#include "ui/plot/page.h"

#include <stdlib.h>

static GOptionContext *describe_command(const KsCommand *command, KsArguments *arguments) {
  g_autofree char *name = g_strconcat(KS_CLI_NAME " ", command->name, NULL);
  g_set_prgname(name);
  GOptionContext *context = g_option_context_new(command->operands);
  g_option_context_set_summary(context, command->summary);
  g_option_context_set_description(context, command->details);
  /* GLib's own --help would leave the groups out. */
  g_option_context_set_help_enabled(context, FALSE);
  if (command->takes_methods)
    ks_arguments_add_method_option(arguments, context);
  if (command->takes_data)
    ks_arguments_add_data_options(arguments, context);
  return context;
}

static gboolean take_operands(const KsCommand *command, GStrv operands, KsArguments *arguments,
                              GError **error) {
  guint count = operands ? g_strv_length(operands) : 0;
  guint wanted = (command->takes_model ? 1 : 0) + (command->takes_data ? 1 : 0);
  if (count > wanted) {
    g_autofree char *extra = g_filename_display_name(operands[wanted]);
    g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "Unexpected argument “%s”", extra);
  } else if (count < wanted) {
    g_set_error(error, KS_ERROR, KS_ERROR_USAGE,
                "%s needs %sDATA: a file, or a name such as " KS_DEFAULT_DATASET, command->name,
                command->takes_model ? "MODEL, a .ksmodel file, and " : "");
  } else if (count) {
    arguments->model = command->takes_model ? g_strdup(operands[0]) : NULL;
    arguments->data.source = g_strdup(operands[count - 1]);
  }
  return count == wanted;
}

gboolean ks_command_parse(const KsCommand *command, char **argv, const GOptionEntry *entries,
                          KsArguments *arguments, GError **error) {
  gboolean help = FALSE;
  g_auto(GStrv) operands = NULL;
  const GOptionEntry common[] = {
      {"help", 'h', 0, G_OPTION_ARG_NONE, &help, "Show this help", NULL},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = describe_command(command, arguments);
  g_option_context_add_main_entries(context, entries, NULL);
  g_option_context_add_main_entries(context, common, NULL);
  ks_arguments_add_threads_option(context);
  g_auto(GStrv) unread = g_strdupv(argv);
  if (!g_option_context_parse_strv(context, &unread, error))
    return FALSE;
  if (help) {
    char *text = g_option_context_get_help(context, FALSE, NULL);
    g_print("%s", text);
    /* exit() runs no automatic cleanup. */
    g_free(text);
    g_strfreev(unread);
    g_option_context_free(context);
    exit(EXIT_SUCCESS);
  }
  return take_operands(command, operands, arguments, error);
}

gboolean ks_command_list(const KsCommand *command, char **argv, void (*print_text)(void),
                         void (*print_json)(void), GError **error) {
  g_auto(KsArguments) arguments = {0};
  gboolean json = FALSE;
  const GOptionEntry entries[] = {KS_JSON_OPTION(&json), G_OPTION_ENTRY_NULL};
  if (!ks_command_parse(command, argv, entries, &arguments, error))
    return FALSE;
  (json ? print_json : print_text)();
  return TRUE;
}

gboolean ks_command_check_output(const KsArguments *arguments, const char *path, GError **error) {
  return ks_target_check_input(arguments->model, path, error) &&
         ks_target_check(&arguments->data, path, error);
}

gboolean ks_command_check_figure(const KsArguments *arguments, const char *path, GError **error) {
  return !path ||
         (ks_figure_check_path(path, error) && ks_command_check_output(arguments, path, error));
}

gboolean ks_command_check_one_method(const KsCommand *command, const KsArguments *arguments,
                                     GError **error) {
  if (arguments->method_count == 1 ||
      (arguments->method_count == 0 && ks_workspace_is_path(arguments->data.source)))
    return TRUE;
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "%s needs exactly one --method, as in --method pca",
              command->name);
  return FALSE;
}

gboolean ks_command_take_table_path(const KsArguments *arguments, char **path, GError **error) {
  if (g_strcmp0(*path, "-") == 0)
    g_clear_pointer(path, g_free);
  if (!*path || ks_path_has_ending(*path, ".csv"))
    return !*path || ks_command_check_output(arguments, *path, error);
  g_autofree char *name = g_filename_display_name(*path);
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE,
              "Cannot write a table to “%s”: the name must end in .csv", name);
  return FALSE;
}

gboolean ks_command_put_table(const GString *csv, const char *path, GError **error) {
  if (!path)
    g_print("%s", csv->str);
  return !path || ks_file_save(path, csv->str, csv->len, error);
}
