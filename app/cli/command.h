/* A command is one file, and one line in the list in main.c. */
#pragma once

#include "app/arguments.h"

#define KS_CLI_NAME "kernelscope-cli"

typedef struct {
  const char *name;
  const char *operands; /* What follows the name in the usage line. */
  const char *summary;  /* One line. */
  const char *details;  /* Ends its help, with an example. */
  gboolean takes_data, takes_methods;
  /* `argv` starts with the command's name. */
  gboolean (*run)(char **argv, GError **error);
} KsCommand;

extern const KsCommand ks_command_bound, ks_command_compare, ks_command_datasets, ks_command_embed,
    ks_command_hsic, ks_command_info, ks_command_methods;

#define KS_JSON_OPTION(flag)                                                                       \
  { "json", 0, 0, G_OPTION_ARG_NONE, flag, "Print JSON", NULL }

/* Reads the command's own options into `entries`, and the rest into `arguments`.
 * For --help it prints the help and exits. */
gboolean ks_command_parse(const KsCommand *command, char **argv, const GOptionEntry *entries,
                          KsArguments *arguments, GError **error);

/* Runs a command that takes only --json, and prints a list. */
gboolean ks_command_list(const KsCommand *command, char **argv, void (*print_text)(void),
                         void (*print_json)(void), GError **error);

/* Refuses, before the work starts, an output that cannot be written or is one of the inputs. */
gboolean ks_command_check_output(const KsArguments *arguments, const char *path, GError **error);

/* The same for a figure, whose ending must also name a format. NULL, for no figure, passes. */
gboolean ks_command_check_figure(const KsArguments *arguments, const char *path, GError **error);
