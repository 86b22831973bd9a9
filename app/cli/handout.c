#include "ui/study/lessons/handout.h"
#include "app/cli/command.h"
#include "app/cli/console.h"
#include "datasets/table/reporting.h"
#include "datasets/writers/file.h"

extern const KsCommand ks_command_handout;

typedef struct {
  const KsLesson *lesson;
  const char *path;
} Request;

static gboolean write_handout(KsContext *context, gpointer data) {
  const Request *request = data;
  return ks_handout_write(context, request->lesson, request->path);
}

static KsLesson *open_lesson(const char *name, GError **error) {
  if (ks_lesson_is_path(name))
    return ks_lesson_load(name, error);
  g_auto(GStrv) bundled = ks_lesson_list_bundled();
  guint64 number = 0;
  if (g_ascii_string_to_unsigned(name, 10, 1, g_strv_length(bundled), &number, NULL))
    return ks_lesson_load_bundled(bundled[number - 1], error);
  if (g_strv_contains((const char *const *)bundled, name))
    return ks_lesson_load_bundled(name, error);
  ks_data_fail(error, KS_ERROR_USAGE,
               "LESSON is a .kslesson file, or a bundled lesson’s number from 1 to %u",
               g_strv_length(bundled));
  return NULL;
}

static gboolean run(char **argv, GError **error) {
  g_auto(KsArguments) arguments = {0};
  g_autofree char *output = NULL;
  g_auto(GStrv) names = NULL;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write a .pdf file", "FILE"},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &names, NULL, NULL},
      G_OPTION_ENTRY_NULL};
  if (!ks_command_parse(&ks_command_handout, argv, entries, &arguments, error))
    return FALSE;
  if (!names || g_strv_length(names) != 1 || !ks_path_has_ending(output, ".pdf"))
    return ks_data_fail(error, KS_ERROR_USAGE,
                        "handout needs one LESSON, and --output with a name that ends in .pdf");
  g_autoptr(KsLesson) lesson =
      ks_file_check_savable(output, error) ? open_lesson(names[0], error) : NULL;
  return lesson && ks_console_run("handout", write_handout, &(Request){lesson, output}, error);
}

const KsCommand ks_command_handout = {
    .name = "handout",
    .operands = "LESSON --output FILE",
    .summary = "Write a lesson’s text and figures to a PDF",
    .details = "LESSON is a .kslesson file, or the number of a bundled lesson.\n\n"
               "Example:\n  " KS_CLI_NAME " handout 1 --output variance.pdf",
    .run = run,
};
