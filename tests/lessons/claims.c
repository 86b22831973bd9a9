#include "tests/lessons/claims.h"

#include "tests/support/named-data.h"

#include <string.h>

static void forget_data(KsClaims *claims) {
  g_clear_pointer(&claims->prepared, ks_shared_unref);
  for (gsize i = 0; i < KS_MAXIMUM_PANELS; i++)
    g_clear_pointer(&claims->fits[i], ks_shared_unref);
}

static void clear_claims(gpointer data) {
  KsClaims *claims = data;
  forget_data(claims);
  ks_context_free(claims->context);
  ks_shared_unref(claims->lesson);
}

static KsClaims *open_step(const char *lesson, gsize number, gboolean offline) {
  g_autoptr(GError) error = NULL;
  g_autoptr(KsClaims) claims = ks_shared_new(sizeof *claims, clear_claims);
  claims->context = ks_context_new(NULL);
  claims->lesson = ks_lesson_load_bundled(lesson, &error);
  g_assert_no_error(error);
  g_assert_true(number >= 1 && number <= claims->lesson->count);
  const KsLessonStep *step = &claims->lesson->steps[number - 1];
  claims->step = step = offline ? step->offline : step;
  g_assert_nonnull(step);
  for (gsize i = 0; i < step->view->panel_count; i++)
    claims->panels[i] = step->view->panels[i].spec;
  claims->experiment = step->experiment;
  claims->prepared = ks_test_prepare(&step->view->options);
  return claims->prepared ? g_steal_pointer(&claims) : NULL;
}

KsClaims *ks_claims_open(const char *lesson, gsize step) {
  return open_step(lesson, step, FALSE);
}

KsClaims *ks_claims_open_offline(const char *lesson, gsize step) {
  return open_step(lesson, step, TRUE);
}

void ks_claims_try(KsClaims *claims, double value) {
  const KsLessonStep *step = claims->step;
  const char *name = step->try_parameter;
  g_assert_nonnull(name);
  if (step->try_panel >= 0) {
    ks_spec_set(&claims->panels[step->try_panel], name, value);
  } else if (step->has_experiment && ks_spec_find(&claims->experiment, name)) {
    ks_spec_set(&claims->experiment, name, value);
  } else {
    g_auto(KsDataOptions) options = {0};
    ks_data_options_copy(&options, &step->view->options);
    if (g_str_equal(name, "holdout"))
      options.holdout = value;
    else
      options.shuffle_labels = value != 0;
    forget_data(claims);
    claims->prepared = ks_test_prepare(&options);
  }
}

const KsEmbedding *ks_claims_fit(KsClaims *claims, gsize panel) {
  g_assert_true(panel >= 1 && panel <= claims->step->view->panel_count);
  const KsSpec *spec = &claims->panels[panel - 1];
  KsEmbedding **fit = &claims->fits[panel - 1];
  if (!*fit || !ks_spec_equal(&(*fit)->spec, spec)) {
    ks_shared_unref(*fit);
    *fit = ks_fit_run(claims->context, claims->prepared->problem, spec);
    g_assert_no_error(claims->context->error);
  }
  return *fit;
}

KsScores ks_claims_score(KsClaims *claims, gsize panel) {
  KsScores scores = KS_NO_SCORES;
  gboolean scored = ks_score_embedding(claims->context, ks_claims_fit(claims, panel), &scores);
  g_assert_no_error(claims->context->error);
  g_assert_true(scored);
  return scores;
}

double ks_claims_measure_error(KsClaims *claims, gsize panel) {
  const KsEmbedding *fit = ks_claims_fit(claims, panel);
  KsErrors errors = KS_NO_ERRORS;
  gboolean scored = ks_score_errors(claims->context, fit->problem, fit->coordinates, &errors);
  g_assert_no_error(claims->context->error);
  g_assert_true(scored);
  return errors.training;
}

static void keep_findings(const KsFindings *findings, gpointer data) {
  KS_SHARED_SET(*(KsFindings **)data, findings);
}

KsFindings *ks_claims_run_experiment(KsClaims *claims) {
  g_assert_true(claims->step->has_experiment);
  const KsExperiment *experiment = ks_experiment_of(&claims->experiment);
  KsFindings *findings = NULL;
  KsTrial trial = {
      .context = claims->context,
      .settings = claims->experiment,
      .seed = claims->prepared->split->options.seed,
      .prepared = experiment->uses_data ? claims->prepared : NULL,
      .show = keep_findings,
      .data = &findings,
  };
  if (experiment->uses_embedding && experiment->uses_embedding(&trial.settings))
    trial.embedding = ks_claims_fit(claims, claims->step->view->active + 1);
  gboolean ran = experiment->run(&trial);
  g_assert_no_error(claims->context->error);
  g_assert_true(ran);
  g_assert_nonnull(findings);
  return findings;
}

gboolean ks_claims_says(const KsClaims *claims, const char *phrase) {
  const KsLessonStep *step = claims->step;
  return strstr(step->text, phrase) || (step->look_for && strstr(step->look_for, phrase));
}
