#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/output.h"
#include "engine/core/memory.h"

#include <locale.h>
#include <stdio.h>

extern const KsCommand ks_command_apply, ks_command_bound, ks_command_cluster, ks_command_export,
    ks_command_markers, ks_command_suspects, ks_command_compare, ks_command_datasets,
    ks_command_embed, ks_command_fit, ks_command_hsic, ks_command_info, ks_command_methods,
    ks_command_tune, ks_command_animate, ks_command_handout;

static const KsCommand *const commands[] = {
    &ks_command_embed,    &ks_command_compare, &ks_command_tune,    &ks_command_animate,
    &ks_command_fit,      &ks_command_apply,   &ks_command_cluster, &ks_command_markers,
    &ks_command_suspects, &ks_command_export,  &ks_command_info,    &ks_command_hsic,
    &ks_command_bound,    &ks_command_handout, &ks_command_methods, &ks_command_datasets,
};

static void print_help(void) {
  g_print("Usage:\n  " KS_CLI_NAME " COMMAND [OPTION…]\n\n"
          "See high-dimensional data in a few dimensions.\n\nCommands:\n");
  g_autoptr(KsTextTable) table = ks_text_table_new();
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    ks_text_table_add(table, "  %s", commands[i]->name);
    ks_text_table_add(table, "%s", commands[i]->summary);
  }
  ks_text_table_print(table, "ll");
  g_print("\nOptions:\n"
          "  -h, --help  Show this help; after a command, show its options\n"
          "  --version   Show the version\n\n"
          "Examples:\n"
          "  " KS_CLI_NAME " compare digits --holdout 0.2 --figure digits.png\n"
          "  " KS_CLI_NAME " embed table.csv --label species --method kspca:bandwidth=0.5\n\n"
          "Exit status: 0 done, 1 bad data or a failed run, 2 bad usage.\n");
}

static gboolean refuse_command(const char *problem, GError **error) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    g_string_append_printf(names, "%s%s", i ? ", " : "", commands[i]->name);
  g_set_error(error, KS_ERROR, KS_ERROR_USAGE, "%s; choose from %s", problem, names->str);
  return FALSE;
}

static const KsCommand *find_command(const char *name) {
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_strcmp0(name, commands[i]->name) == 0)
      return commands[i];
  return NULL;
}

static gboolean dispatch(char **argv, GError **error) {
  if (!argv[0])
    return refuse_command("A command is needed", error);
  const KsCommand *command = find_command(argv[0]);
  if (command)
    return command->run(argv, error);
  if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[0])) {
    const KsCommand *subject = find_command(argv[1]);
    if (subject)
      return subject->run((char *[]){argv[1], (char[]){"--help"}, NULL}, error);
    print_help();
    return TRUE;
  }
  if (g_str_equal(argv[0], "--version")) {
    g_print(KS_CLI_NAME " " KS_VERSION "\n");
    return TRUE;
  }
  g_autofree char *problem = g_strdup_printf("There is no command “%s”", argv[0]);
  return refuse_command(problem, error);
}

static gboolean finish_output(GError **error) {
  if (fflush(stdout) == 0 && !ferror(stdout))
    return TRUE;
  g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_IO, "Cannot write to standard output");
  return FALSE;
}

int main(int argc, char **argv) {
  /* Output is the same in every locale: UTF-8, with decimal points. */
  (void)setlocale(LC_CTYPE, "C.UTF-8");
  g_set_prgname(KS_CLI_NAME);
  ks_memory_spare_addresses();
  g_autoptr(GError) error = NULL;
  if (dispatch(argv + MIN(argc, 1), &error) && finish_output(&error))
    return 0;
  ks_console_print_error(NULL, error);
  return ks_exit_status(error);
}
