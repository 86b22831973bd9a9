/* A command is one file, and one line in the list in main.c. */
#pragma once

#include "app/arguments.h"

#define KS_CLI_NAME "kernelscope-cli"

typedef struct {
  const char *name;
  const char *operands; /* What follows the name in the usage line. */
  const char *summary;  /* One line. */
  const char *details;  /* Ends its help, with an example. */
  gboolean takes_model, takes_data, takes_methods;
  /* `argv` starts with the command's name. */
  gboolean (*run)(char **argv, GError **error);
} KsCommand;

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

/* Refuses any but one --method. A workspace needs none, for its active panel stands in. */
gboolean ks_command_check_one_method(const KsCommand *command, const KsArguments *arguments,
                                     GError **error);

#define KS_TABLE_OPTION(path)                                                                      \
  {                                                                                                \
    "output", 'o', 0, G_OPTION_ARG_FILENAME, path, "Write a .csv file (default: standard output)", \
        "FILE"                                                                                     \
  }
#define KS_WITH_OPTION(list)                                                                       \
  {                                                                                                \
    "with", 0, 0, G_OPTION_ARG_FILENAME, list, "Append these columns; “name” is the row’s name",   \
        "A,B"                                                                                      \
  }

/* Checks the path of KS_TABLE_OPTION, and makes it NULL for standard output. */
gboolean ks_command_take_table_path(const KsArguments *arguments, char **path, GError **error);

/* Writes a table there. */
gboolean ks_command_put_table(const GString *csv, const char *path, GError **error);
