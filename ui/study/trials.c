#include "ui/study/trials.h"

#include "engine/core/random.h"
#include "engine/scores/score-list.h"

#include <math.h>

#define LEVEL 0.05
#define BINS 16

static const double axis_counts[] = {1, 2, 3, 4, 5, 6, 8, 10, 14, 20};

static void clear_outcome(gpointer data) {
  KsOutcome *outcome = data;
  ks_shared_unref(outcome->charts[0]);
  ks_shared_unref(outcome->charts[1]);
  ks_shared_unref(outcome->comparison);
  g_free(outcome->verdict);
  g_free(outcome->note);
}

KsOutcome *ks_outcome_new_for_repeats(const KsRepeats *comparison) {
  KsOutcome *outcome = ks_shared_new(sizeof *outcome, clear_outcome);
  gsize done = comparison->errors->columns, rounds = comparison->contest->rounds;
  *outcome =
      (KsOutcome){{ks_repeats_chart(comparison, FALSE), ks_repeats_chart(comparison, TRUE)},
                  done < rounds ? g_strdup_printf("Fitting split %zu of %zu…", done + 1, rounds)
                                : ks_repeats_give_verdict(comparison),
                  ks_repeats_describe(comparison),
                  done < rounds ? NULL : ks_shared_ref(comparison),
                  NAN};
  return outcome;
}

gboolean ks_trial_repeat(KsTask *task, gconstpointer request) {
  const KsContest *contest = request;
  g_autoptr(KsRepeats) comparison = NULL;
  for (gsize round = 0; round < contest->rounds; round++) {
    g_autoptr(KsRepeats) next = ks_repeats_extend(ks_task_get_context(task), contest, comparison);
    if (!next)
      return FALSE;
    KS_SHARED_SET(comparison, next);
    g_autoptr(KsOutcome) outcome = ks_outcome_new_for_repeats(comparison);
    ks_task_publish(task, outcome);
  }
  return TRUE;
}

static KsAxis make_error_axis(const KsContest *contest) {
  gboolean are_shares = contest->prepared->problem->labels->kind == KS_LABELS_CLASS;
  return (KsAxis){are_shares ? "Held-out error" : "Held-out RMSE", .percent = are_shares};
}

static void publish_curves(KsTask *task, const KsContest *contest, const KsDense *errors,
                           gsize done) {
  g_autoptr(KsOutcome) outcome = ks_shared_new(sizeof *outcome, clear_outcome);
  outcome->charts[0] =
      ks_chart_new((KsAxis){"Number of axes", .whole = TRUE}, make_error_axis(contest));
  for (gsize i = 0; i < contest->count; i++)
    if (!contest->contenders[i].is_file)
      ks_chart_add(outcome->charts[0], KS_SERIES_CURVE_WITH_POINTS, contest->contenders[i].name,
                   (int)i, axis_counts, ks_dense_row(errors, i), done);
  outcome->verdict = done < errors->columns
                         ? g_strdup_printf("Fitting %.0f axes…", axis_counts[done])
                         : g_strdup("Where a curve still falls after two axes, the picture hides "
                                    "what its method found.");
  outcome->note = g_strdup("Each method is refitted with each number of axes that it allows, on "
                           "one split. Choosing by this chart uses up the held-out rows.");
  ks_task_publish(task, outcome);
}

gboolean ks_trial_add_axes(KsTask *task, gconstpointer request) {
  const KsContest *contest = request;
  KsContext *context = ks_task_get_context(task);
  g_autoptr(KsPrepared) shared = ks_contest_get_tested(context, contest);
  g_autoptr(KsDense) errors = ks_dense_new(contest->count, G_N_ELEMENTS(axis_counts));
  g_autoptr(GError) failure = NULL;
  for (gsize step = 0; shared && step < errors->columns; step++) {
    for (gsize i = 0; i < contest->count; i++) {
      KsSpec spec = contest->contenders[i].spec;
      const KsParameter *dims = ks_spec_find(&spec, "dims");
      double count = axis_counts[step], *error = &ks_dense_row(errors, i)[step];
      *error = NAN;
      if (contest->contenders[i].is_file || count > (dims ? dims->allowed.maximum : 2) ||
          count < (dims ? dims->allowed.minimum : 2))
        continue;
      if (dims)
        ks_spec_set(&spec, "dims", count);
      g_autoptr(KsPrepared) own =
          ks_prepared_get_for_panel(context, shared, contest->contenders[i].features);
      if (!ks_contest_score(context, own ? own->problem : NULL, &spec, error, &failure))
        return FALSE;
    }
    publish_curves(task, contest, errors, step + 1);
  }
  return shared != NULL;
}

static KsProblem *shuffle(const KsProblem *problem, guint64 round) {
  KsRandom random = ks_random_new(problem->seed, "permutation test", round);
  gsize training = problem->train->rows, points = ks_problem_count_points(problem);
  g_autofree guint32 *first = ks_random_permutation(&random, training);
  g_autofree guint32 *second = ks_random_permutation(&random, points - training);
  g_autofree guint32 *order = g_new(guint32, points);
  for (gsize point = 0; point < points; point++)
    order[point] = point < training ? first[point] : (guint32)training + second[point - training];
  g_autoptr(KsLabels) labels = ks_labels_select(problem->labels, order, points);
  return ks_problem_relabel(problem, labels);
}

/* The first error is under the true labels. */
static KsChart *chart_shuffles(const KsContest *contest, const double *errors, gsize done) {
  KsRange range = {errors[1], errors[1]};
  for (gsize i = 2; i <= done; i++)
    range = (KsRange){fmin(range.minimum, errors[i]), fmax(range.maximum, errors[i])};
  double span = fmax(range.maximum - range.minimum, fabs(range.maximum - errors[0]) / 4);
  double width = (span > 0 ? span : 0.01) / (BINS - 1), middles[BINS], counts[BINS] = {0};
  for (gsize bin = 0; bin < BINS; bin++)
    middles[bin] = range.minimum + width * (double)bin;
  for (gsize i = 1; i <= done; i++)
    counts[lround((errors[i] - range.minimum) / width)]++;
  KsChart *chart = ks_chart_new(make_error_axis(contest), (KsAxis){"Shuffles", .whole = TRUE});
  ks_chart_add(chart, KS_SERIES_BARS, "Shuffled labels", KS_SERIES_INK, middles, counts, BINS);
  ks_chart_add(chart, KS_SERIES_RULE, "True labels", 3, errors, NULL, 1);
  return chart;
}

static void publish_shuffles(KsTask *task, const KsContest *contest, const double *errors,
                             gsize done) {
  gsize as_good = 0;
  for (gsize i = 1; i <= done; i++)
    as_good += errors[i] <= errors[0] * (1 + 1e-9);
  g_autoptr(KsOutcome) outcome = ks_shared_new(sizeof *outcome, clear_outcome);
  g_autofree char *error =
      ks_score_format(KS_SCORE_HELD_OUT, contest->prepared->problem->labels->kind, errors[0]);
  outcome->p = (double)(as_good + 1) / (double)(done + 1);
  outcome->charts[0] = chart_shuffles(contest, errors, done);
  outcome->verdict =
      done < contest->rounds
          ? g_strdup_printf("Fitting shuffle %zu of %zu…", done + 1, contest->rounds)
          : g_strdup_printf("%s %zu of %zu shuffles did as well as %s’s %s (p = %.2g).",
                            outcome->p <= LEVEL ? "Yes." : "It may be chance.", as_good, done,
                            contest->contenders[contest->active].name, error, outcome->p);
  outcome->note = g_strdup("The labels are shuffled, and the active panel is fitted and scored "
                           "again. Settings that you chose by eye are not chosen again.");
  ks_task_publish(task, outcome);
}

gboolean ks_trial_permute(KsTask *task, gconstpointer request) {
  const KsContest *contest = request;
  const KsContender *contender = &contest->contenders[contest->active];
  KsContext *context = ks_task_get_context(task);
  if (!contender->spec.method->supervised)
    return ks_context_fail(
        context, KS_ERROR_DATA,
        "%s never sees the labels, so it cannot have fitted them. Click a panel that uses labels",
        contender->name);
  g_autoptr(KsPrepared) shared = ks_contest_get_tested(context, contest);
  g_autoptr(KsPrepared) own =
      shared ? ks_prepared_get_for_panel(context, shared, contender->features) : NULL;
  g_autofree double *errors = g_new0(double, contest->rounds + 1);
  g_autoptr(GError) failure = NULL;
  for (gsize round = 0; own && round <= contest->rounds; round++) {
    g_autoptr(KsProblem) problem =
        round ? shuffle(own->problem, round) : ks_shared_ref(own->problem);
    if (!ks_contest_score(context, problem, &contender->spec, &errors[round], &failure))
      return FALSE;
    if (!isfinite(errors[round]))
      return ks_context_fail(context, KS_ERROR_DATA, "%s",
                             failure ? failure->message : "No held-out row can be scored");
    if (round > 0)
      publish_shuffles(task, contest, errors, round);
  }
  return own != NULL;
}
