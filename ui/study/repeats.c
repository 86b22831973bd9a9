#include "ui/study/repeats.h"

#include "engine/core/fairness.h"
#include "engine/scores/score-list.h"

#include <math.h>
#include <string.h>

#define KEPT "kept-comparison"

const KsParameter ks_parameter_repeats = {
    .name = "--repeats", .type = KS_PARAMETER_INTEGER, .initial = 10, .allowed = {2, 1000}};

static void clear_comparison(gpointer data) {
  KsRepeats *comparison = data;
  ks_shared_unref(comparison->contest);
  ks_shared_unref(comparison->errors);
  g_free(comparison->estimates);
  g_free(comparison->differences);
  g_free(comparison->standings);
  g_clear_error(&comparison->failure);
}

static void judge(KsRepeats *comparison, double ratio) {
  const KsDense *errors = comparison->errors;
  gboolean are_shares = comparison->contest->prepared->problem->labels->kind == KS_LABELS_CLASS;
  g_autofree const double **competing = g_new0(const double *, errors->rows);
  for (gsize i = 0; i < errors->rows; i++) {
    KsEstimate *estimate = &comparison->estimates[i];
    *estimate = ks_estimate_over_splits(ks_dense_row(errors, i), NULL, errors->columns, ratio);
    estimate->low = estimate->low < 0 ? 0 : estimate->low;
    estimate->high = are_shares && estimate->high > 1 ? 1 : estimate->high;
    /* Rows that are placed by their neighbours in the data say nothing of the picture. */
    if (!isnan(estimate->mean) &&
        !ks_spec_places_by_neighbours(&comparison->contest->contenders[i].spec))
      competing[i] = ks_dense_row(errors, i);
  }
  comparison->best =
      ks_standings_find(competing, errors->rows, errors->columns, ratio, comparison->standings);
  for (gsize i = 0; i < errors->rows; i++) {
    comparison->differences[i] = (KsEstimate){NAN, NAN, NAN};
    if (comparison->best >= 0)
      comparison->differences[i] = ks_estimate_over_splits(
          ks_dense_row(errors, i), competing[comparison->best], errors->columns, ratio);
  }
}

KsRepeats *ks_repeats_extend(KsContext *context, const KsContest *contest,
                             const KsRepeats *previous) {
  gsize done = previous ? previous->errors->columns : 0, count = contest->count;
  g_autoptr(KsPrepared) shared = ks_contest_split(context, contest, done);
  if (!shared)
    return NULL;
  g_autoptr(KsRepeats) next = ks_shared_new(sizeof *next, clear_comparison);
  *next = (KsRepeats){ks_shared_ref(contest),    ks_dense_new(count, done + 1),
                      g_new0(KsEstimate, count), g_new0(KsEstimate, count),
                      g_new0(KsStanding, count), .holdout = shared->split->options.holdout};
  next->failure = previous && previous->failure ? g_error_copy(previous->failure) : NULL;
  for (gsize i = 0; i < count; i++) {
    const KsContender *contender = &contest->contenders[i];
    double *errors = ks_dense_row(next->errors, i);
    if (previous)
      memcpy(errors, ks_dense_row(previous->errors, i), done * sizeof *errors);
    errors[done] = NAN;
    if (contender->is_file || (done > 0 && isnan(errors[done - 1])))
      continue;
    g_autoptr(KsPrepared) own = ks_prepared_get_for_panel(context, shared, contender->features);
    if (!ks_contest_score(context, own ? own->problem : NULL, &contender->spec, &errors[done],
                          &next->failure))
      return NULL;
  }
  judge(next, (double)MAX(shared->problem->test->rows, 1) / (double)shared->problem->train->rows);
  return g_steal_pointer(&next);
}

char *ks_estimate_format(KsEstimate estimate, KsLabelKind kind) {
  if (isnan(estimate.mean + estimate.low))
    return NULL;
  g_autofree char *mean = ks_score_format(KS_SCORE_HELD_OUT, kind, estimate.mean);
  g_autofree char *low = ks_score_format(KS_SCORE_HELD_OUT, kind, fabs(estimate.low));
  g_autofree char *high = ks_score_format(KS_SCORE_HELD_OUT, kind, estimate.high);
  return g_strdup_printf("%s (%s%s to %s)", mean, estimate.low < 0 ? "−" : "", low, high);
}

KsChart *ks_repeats_chart(const KsRepeats *comparison, gboolean of_differences) {
  const KsContest *contest = comparison->contest;
  gboolean are_shares = contest->prepared->problem->labels->kind == KS_LABELS_CLASS;
  g_autofree char *title =
      g_strdup_printf("Held-out %s over %zu splits, with 95%% interval",
                      are_shares ? "error" : "RMSE", comparison->errors->columns);
  KsChart *chart = ks_chart_new(
      (KsAxis){of_differences ? "Difference from the best" : title, .percent = are_shares},
      (KsAxis){.title = ""});
  chart->row_names = g_new0(char *, contest->count + 1);
  if (of_differences)
    ks_chart_add(chart, KS_SERIES_RULE, NULL, KS_SERIES_INK, (const double[]){0}, NULL, 1);
  for (gsize i = 0; i < contest->count; i++) {
    KsEstimate estimate = (of_differences ? comparison->differences : comparison->estimates)[i];
    KsStanding standing = comparison->standings[i];
    const double ends[] = {estimate.low, estimate.high}, row[] = {-(double)i - 1, -(double)i - 1};
    chart->row_names[i] = g_strconcat(contest->contenders[i].name,
                                      !standing                      ? ""
                                      : standing == KS_STANDING_BEST ? " (best)"
                                                                     : " (tied)",
                                      NULL);
    ks_chart_add(chart, KS_SERIES_SPANS, NULL, standing ? 0 : KS_SERIES_INK, ends, row, 2);
    ks_chart_add(chart, KS_SERIES_POINTS, NULL, standing ? 0 : KS_SERIES_INK, &estimate.mean, row,
                 1);
  }
  return chart;
}

char *ks_repeats_give_verdict(const KsRepeats *comparison) {
  const KsContest *contest = comparison->contest;
  if (comparison->best < 0)
    return g_strdup("No panel can be compared on fresh splits.");
  g_autoptr(GString) names = g_string_new(NULL);
  for (gsize i = 0; i < contest->count; i++)
    if (comparison->standings[i] == KS_STANDING_TIED && i != (gsize)comparison->best)
      g_string_append_printf(names, "%s%s", names->len ? " or " : "", contest->contenders[i].name);
  g_autofree char *error = ks_estimate_format(comparison->estimates[comparison->best],
                                              contest->prepared->problem->labels->kind);
  const char *name = contest->contenders[comparison->best].name;
  if (!error)
    return g_strdup("One split cannot tell.");
  return names->len
             ? g_strdup_printf("%s has %s, and cannot be told from %s.", name, error, names->str)
             : g_strdup_printf("%s %s %s.", name,
                               comparison->standings[comparison->best] ? "is reliably best, with"
                                                                       : "has",
                               error);
}

char *ks_repeats_describe(const KsRepeats *comparison) {
  return g_strdup_printf(
      "Each of %zu splits holds out %.0f%% of the rows, and scores all of a method’s axes. The "
      "95%% intervals allow for the splits’ overlap (Nadeau and Bengio).%s%s",
      comparison->errors->columns, 100 * comparison->holdout,
      comparison->failure ? " Left out: " : "",
      comparison->failure ? comparison->failure->message : "");
}

/* It holds the data, which must go when the session's does. */
static void forget(KsSession *session) {
  g_signal_handlers_disconnect_by_func(session, forget, NULL);
  g_object_set_data(G_OBJECT(session), KEPT, NULL);
}

void ks_session_keep_repeats(KsSession *session, const KsRepeats *comparison) {
  g_object_set_data_full(G_OBJECT(session), KEPT, ks_shared_ref(comparison), ks_shared_unref);
  g_signal_connect(session, "data-changed", G_CALLBACK(forget), NULL);
}

const KsRepeats *ks_session_get_repeats(KsSession *session) {
  const KsRepeats *kept = g_object_get_data(G_OBJECT(session), KEPT);
  return kept && ks_contest_is_current(kept->contest, session) ? kept : NULL;
}
