#include "app/cli/console.h"

#include "app/cli/command.h"
#include "datasets/loading/coordinates.h"

#include <unistd.h>

#define REDRAW_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define ERASE_LINE "\r\033[K"

/* A line that is rewritten in place, and erased when it goes out of scope. */
typedef struct {
  const char *subject;
  gint64 next_draw;
  gboolean drawn;
} Progress;

static Progress start_progress(const char *subject) {
  gboolean visible = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
  return (Progress){subject, visible ? g_get_monotonic_time() + REDRAW_INTERVAL : G_MAXINT64,
                    FALSE};
}

static void end_progress(Progress *progress) {
  if (progress->drawn)
    g_printerr(ERASE_LINE);
  progress->drawn = FALSE;
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Progress, end_progress)

static void draw_progress(gpointer data, const char *activity, double fraction) {
  Progress *progress = data;
  gint64 now = g_get_monotonic_time();
  if (now < progress->next_draw)
    return;
  progress->next_draw = now + REDRAW_INTERVAL;
  progress->drawn = TRUE;
  g_printerr(ERASE_LINE "%s: %s…", progress->subject, activity);
  if (fraction >= 0)
    g_printerr(" %.0f%%", 100 * fraction);
}

static void draw_load_progress(const char *activity, double fraction, gpointer data) {
  draw_progress(data, activity, fraction);
}

static KsContext *new_context(Progress *progress) {
  KsContext *context = ks_context_new(NULL);
  context->host.report = draw_progress;
  context->host_data = progress;
  return context;
}

static void print_notes(Progress *progress, GStrv notes) {
  end_progress(progress);
  for (char **note = notes; note && *note; note++)
    g_printerr("%s: %s\n", progress->subject, *note);
}

KsPrepared *ks_console_prepare(const KsDataOptions *options, GError **error) {
  g_autofree char *name = g_filename_display_basename(options->source);
  g_auto(Progress) progress = start_progress(name);
  const KsMonitor monitor = {.report = draw_load_progress, .data = &progress};
  g_autoptr(KsDataset) dataset = ks_dataset_load(options, &monitor, error);
  /* A sample is drawn after loading, so it is no remedy for a file that is too large to load. */
  if (!dataset && error && g_error_matches(*error, KS_ERROR, KS_ERROR_TOO_LARGE))
    (*error)->code = KS_ERROR_DATA;
  KsPrepared *prepared = dataset ? ks_prepare(dataset, options, &monitor, error) : NULL;
  if (prepared)
    print_notes(&progress, prepared->notes);
  return prepared;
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

KsSnapshot *ks_console_fit(const KsPrepared *prepared, const KsMethodArgument *method,
                           GError **error) {
  ks_console_note_unused(method->text, &method->spec);
  g_auto(Progress) progress = start_progress(method->text);
  g_autoptr(KsContext) context = new_context(&progress);
  KsSnapshot *snapshot = method->file
                             ? ks_coordinates_read(method->file, prepared, NULL, &context->error)
                             : ks_fit_run(context, prepared->problem, &method->spec);
  if (snapshot)
    print_notes(&progress, snapshot->notes);
  else
    ks_context_propagate(context, error);
  return snapshot;
}

gboolean ks_console_score(const KsSnapshot *snapshot, const char *subject, KsScores *scores,
                          GError **error) {
  g_auto(Progress) progress = start_progress(subject);
  g_autoptr(KsContext) context = new_context(&progress);
  return ks_score_snapshot(context, snapshot, scores) || ks_context_propagate(context, error);
}

gboolean ks_console_score_baselines(const KsProblem *problem, KsBaselines *baselines,
                                    GError **error) {
  g_auto(Progress) progress = start_progress("original space");
  g_autoptr(KsContext) context = new_context(&progress);
  return ks_score_baselines(context, problem, baselines) || ks_context_propagate(context, error);
}

gboolean ks_console_run(const char *subject, gboolean (*work)(KsContext *context, gpointer data),
                        gpointer data, GError **error) {
  g_auto(Progress) progress = start_progress(subject);
  g_autoptr(KsContext) context = new_context(&progress);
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
