#include "engine/theory/convergence.h"

#include "datasets/table/local-numbers.h"
#include "engine/routines/spectral/kernel-choice.h"
#include "ui/plot/captions.h"
#include "ui/study/experiments/experiment.h"
#include "ui/study/experiments/pace.h"

#include <math.h>

#define SIZES KS_CONVERGENCE_SIZES
/* The smaller sizes feel the estimate's bias, which falls as 1/m, so the slope is read from here.
 */
#define SLOPE_FROM 3

static const KsParameter delta = {
    .name = "delta",
    .title = "Risk δ",
    .help = "The share of samples that may err by more than the curve shows.",
    .initial = 0.05,
    .allowed = {0.01, 0.5},
    .scale = KS_SLIDER_LOG,
};

static const KsParameter draws = {
    .name = "draws",
    .title = "Draws",
    .help = "How many samples are drawn at each size.",
    .type = KS_PARAMETER_INTEGER,
    .initial = 100,
    .allowed = {20, 10000},
    .slider = {20, 1000},
    .scale = KS_SLIDER_LOG,
};

static const KsAxis size_axis = {.title = "Sample size m", .logarithmic = TRUE};

static void add_estimates(KsFindings *findings, const KsConvergence *convergence,
                          const KsSpread *spreads, double risk) {
  double low[SIZES], median[SIZES], high[SIZES], truth[SIZES];
  for (gsize i = 0; i < SIZES; i++) {
    low[i] = spreads[i].low;
    median[i] = spreads[i].median;
    high[i] = spreads[i].high;
    truth[i] = convergence->truth;
  }
  KsChart *chart =
      ks_findings_add_chart(findings, "The estimate", size_axis, (KsAxis){.title = "HSIC"});
  g_autofree char *band = g_strdup_printf("Middle %.3g%%", 100 * (1 - risk));
  const double *sizes = convergence->sizes;
  ks_chart_add(chart, KS_SERIES_CURVE_WITH_POINTS, "Median", 0, sizes, median, SIZES);
  ks_chart_add(chart, KS_SERIES_DASHED, band, 0, sizes, high, SIZES);
  ks_chart_add(chart, KS_SERIES_DASHED, NULL, 0, sizes, low, SIZES);
  ks_chart_add(chart, KS_SERIES_LINE, "True", KS_SERIES_INK, sizes, truth, SIZES);
}

static void add_errors(KsFindings *findings, const double *sizes, const KsSpread *spreads,
                       double risk) {
  double errors[SIZES], player[SIZES];
  for (gsize i = 0; i < SIZES; i++) {
    errors[i] = spreads[i].error;
    player[i] = spreads[0].error * sqrt(sizes[0] / sizes[i]);
  }
  KsChart *chart = ks_findings_add_chart(findings, "Its error", size_axis,
                                         (KsAxis){.title = "Error", .logarithmic = TRUE});
  g_autofree char *name = g_strdup_printf("%.3g%% quantile", 100 * (1 - risk));
  ks_chart_add(chart, KS_SERIES_CURVE_WITH_POINTS, name, 1, sizes, errors, SIZES);
  ks_chart_add(chart, KS_SERIES_DASHED, "Slope −½", KS_SERIES_INK, sizes, player, SIZES);
}

static char *describe(const KsSpec *settings, const KsConvergence *convergence,
                      const KsSpread *spreads) {
  const KsHsic *hsic = convergence->hsic;
  const double *sizes = convergence->sizes;
  double slope = log(spreads[SIZES - 1].error / spreads[SLOPE_FROM].error) /
                 log(sizes[SIZES - 1] / sizes[SLOPE_FROM]);
  GString *text = g_string_new(NULL);
  g_autofree char *rows = ks_count_format(hsic->count);
  g_string_printf(text, "Drawn with replacement from %s%s training rows, whose true HSIC is %.3g.",
                  hsic->sampled ? "a sample of " : "", rows, convergence->truth);
  if (isfinite(slope))
    g_string_append_printf(text, " From m = %.0f on, the error has slope %s%.2f.",
                           sizes[SLOPE_FROM], slope < 0 ? "−" : "", fabs(slope));
  gboolean bounded = ks_spec_is(settings, "kernel", "gaussian|laplacian") &&
                     !(ks_spec_is(settings, "label-kernel", "linear") &&
                       hsic->problem->labels->kind == KS_LABELS_NUMBER);
  g_string_append(text, bounded ? " Theorem 5 promises the rate 1/√m, a slope of −½, and gives no "
                                  "constant."
                                : " Theorem 5 covers only kernels between 0 and 1, such as the "
                                  "Gaussian.");
  return g_string_free(text, FALSE);
}

static void show(const KsTrial *trial, const KsConvergence *convergence) {
  double risk = ks_spec_get(&trial->settings, "delta");
  KsSpread spreads[SIZES];
  for (gsize i = 0; i < SIZES; i++)
    spreads[i] = ks_convergence_get_spread(convergence, i, risk);
  g_autoptr(KsFindings) findings = ks_findings_new();
  add_estimates(findings, convergence, spreads, risk);
  add_errors(findings, convergence->sizes, spreads, risk);
  findings->reading = describe(&trial->settings, convergence, spreads);
  trial->show(findings, trial->data);
}

static gboolean run(const KsTrial *trial) {
  const KsProblem *problem = trial->prepared->problem;
  KsSpec settings = ks_hsic_settings_from(&trial->settings);
  g_autoptr(KsHsic) hsic =
      ks_hsic_new(trial->context, problem->train, problem->train_labels, &settings, trial->seed);
  g_autoptr(KsConvergence) convergence = hsic ? ks_convergence_new(trial->context, hsic) : NULL;
  if (!convergence)
    return FALSE;
  int wanted = (int)ks_spec_get(&trial->settings, "draws");
  KsPace pace = ks_pace_start();
  for (int done = 1; done <= wanted; done++) {
    if (!ks_convergence_step(trial->context, convergence))
      return FALSE;
    ks_context_report(trial->context, "Drawing samples", (double)done / wanted);
    if (done == wanted || ks_pace_is_due(pace)) {
      show(trial, convergence);
      pace = ks_pace_start();
    }
  }
  return TRUE;
}

const KsExperiment ks_experiment_convergence = {
    .about = {.name = "convergence",
              .title = "HSIC Convergence",
              .summary = "How quickly does HSIC on a sample near its true value? Theorem 5 in "
                         "Ashtiani and Ghodsi’s paper on KSPCA gives a rate.",
              .parameters =
                  (const KsParameter *const[]){&ks_parameter_kernel, &ks_parameter_hsic_bandwidth,
                                               &ks_parameter_kernel_degree,
                                               &ks_parameter_label_kernel, &delta, &draws, NULL}},
    .uses_data = TRUE,
    .run = run,
};
