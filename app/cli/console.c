#include "app/cli/console.h"

#include "app/cli/command.h"
#include "app/cli/progress.h"

void ks_console_print_notes(const char *subject, GStrv notes) {
  for (char **note = notes; note && *note; note++)
    g_printerr("%s: %s\n", subject, *note);
}

void ks_console_note_unused(const char *subject, const KsSpec *spec) {
  for (const KsParameter *const *each = spec->method->parameters; *each; each++) {
    const KsParameter *parameter = *each;
    if (!ks_spec_is_given(spec, parameter->name) || ks_spec_applies(spec, parameter))
      continue;
    g_auto(GStrv) choices = g_strsplit(parameter->is, "|", -1);
    g_autofree char *needed = g_strjoinv(" or ", choices);
    g_printerr("%s: %s has no effect unless %s is %s.\n", subject, parameter->name, parameter->when,
               needed);
  }
}

gboolean ks_console_score(const KsEmbedding *embedding, const char *subject, KsScores *scores,
                          GError **error) {
  g_auto(KsProgressLine) line = ks_progress_line_start(subject);
  g_autoptr(KsContext) context = ks_progress_line_new_context(&line);
  return ks_score_embedding(context, embedding, scores) || ks_context_propagate(context, error);
}

gboolean ks_console_score_baselines(const KsProblem *problem, KsBaselines *baselines,
                                    GError **error) {
  g_auto(KsProgressLine) line = ks_progress_line_start("original space");
  g_autoptr(KsContext) context = ks_progress_line_new_context(&line);
  return ks_score_baselines(context, problem, baselines) || ks_context_propagate(context, error);
}

gboolean ks_console_run(const char *subject, gboolean (*work)(KsContext *context, gpointer data),
                        gpointer data, GError **error) {
  g_auto(KsProgressLine) line = ks_progress_line_start(subject);
  g_autoptr(KsContext) context = ks_progress_line_new_context(&line);
  return work(context, data) || ks_context_propagate(context, error);
}

void ks_console_print_error(const char *subject, const GError *error) {
  g_autofree char *message = g_utf8_make_valid(error->message, -1);
  g_printerr("%s: %s\n", subject ? subject : KS_CLI_NAME, message);
  if (g_error_matches(error, KS_ERROR, KS_ERROR_TOO_LARGE))
    g_printerr("--sample N keeps N random rows.\n");
  else if (ks_exit_status(error) == 2)
    g_printerr("See “%s --help”.\n", g_get_prgname());
}
