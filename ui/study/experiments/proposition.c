/* UKDR's two objectives against each other, and their slope against the proposition's. */
#include "engine/theory/proposition.h"
#include "ui/study/experiments/experiment.h"

#include <math.h>

#define PROJECTIONS KS_PROPOSITION_PROJECTIONS
#define STOPS 5
#define SHOWING_MICROSECONDS 30000

static const double epsilons[STOPS] = {1e-4, 1e-3, 1e-2, 1e-1, 1};

static const KsParameter sigma = {
    .name = "sigma",
    .title = "Width σ",
    .help = "The width of the Gaussian kernel on the projected points.",
    .initial = 1,
    .allowed = {0.01, 2},
    .scale = KS_SLIDER_LOG,
};

static const KsParameter epsilon = {
    .name = "epsilon",
    .title = "Ridge ε",
    .help = "The regulariser of the conditional objective, which inverts G + nεI.",
    .initial = 0.01,
    .allowed = {1e-4, 1},
    .scale = KS_SLIDER_LOG,
};

/* A line through the points' centre, kept to the box that they fill. */
static void add_line(KsChart *chart, KsSeriesKind kind, const char *name, int colour,
                     const KsProposition *found, double slope) {
  double left = 0, right = 0, above = 0, below = 0;
  for (gsize i = 0; i < PROJECTIONS; i++) {
    left = fmin(left, found->hsic[i] - found->mean_hsic);
    right = fmax(right, found->hsic[i] - found->mean_hsic);
    above = fmax(above, found->conditional[i] - found->mean_conditional);
    below = fmin(below, found->conditional[i] - found->mean_conditional);
  }
  left = fmax(left, -above / fabs(slope));
  right = fmin(right, -below / fabs(slope));
  double x[] = {found->mean_hsic + left, found->mean_hsic + right};
  double y[] = {found->mean_conditional + slope * left, found->mean_conditional + slope * right};
  ks_chart_add(chart, kind, name, colour, x, y, 2);
}

static double get_ratio(const KsProposition *found) {
  return found->slope / found->predicted_slope;
}

static char *describe(const KsSpec *settings, const KsProposition *found) {
  g_autofree char *correlation = ks_rounded_format(found->correlation, 3);
  g_autofree char *slope = ks_rounded_format(found->slope, 3);
  g_autofree char *predicted = ks_rounded_format(found->predicted_slope, 3);
  g_autofree char *ratio = ks_rounded_format(get_ratio(found), 2);
  g_autofree char *condition = ks_rounded_format(
      ks_spec_get(settings, "sigma") / pow(ks_spec_get(settings, "epsilon"), 2), 2);
  return g_strdup_printf("The objectives correlate at %s. The fitted slope is %s against −(nε)⁻² = "
                         "%s, a ratio of %s. The proposition promises a ratio near 1 only when "
                         "σ/ε² is far below 1; here it is %s.",
                         correlation, slope, predicted, ratio, condition);
}

static void show(const KsTrial *trial, const KsProposition *found, const double *ratios,
                 gsize count) {
  g_autoptr(KsFindings) findings = ks_findings_new();
  KsAxis x = {.title = "HSIC objective (maximised)"}, y = {.title = "Conditional (minimised)"};
  KsChart *both = ks_findings_add_chart(findings, "A point for each projection", x, y);
  ks_chart_add(both, KS_SERIES_POINTS, NULL, 0, found->hsic, found->conditional, PROJECTIONS);
  add_line(both, KS_SERIES_LINE, "Fitted", 1, found, found->slope);
  add_line(both, KS_SERIES_DASHED, "Slope −(nε)⁻²", KS_SERIES_INK, found, found->predicted_slope);

  KsAxis ridge = {.title = "Ridge ε", .logarithmic = TRUE};
  KsAxis ratio = {.title = "Fitted ÷ predicted", .include = {0, 1}};
  KsChart *slopes = ks_findings_add_chart(findings, "When the slopes agree", ridge, ratio);
  ks_chart_add(slopes, KS_SERIES_CURVE_WITH_POINTS, "At this σ", 0, epsilons, ratios, count);
  double chosen = ks_spec_get(&trial->settings, "epsilon");
  ks_chart_add(slopes, KS_SERIES_RULE, "This ε", 1, &chosen, NULL, 1);
  ks_chart_add(slopes, KS_SERIES_DASHED, "Equal", KS_SERIES_INK,
               (double[]){epsilons[0], epsilons[STOPS - 1]}, (double[]){1, 1}, 2);
  findings->reading = describe(&trial->settings, found);
  trial->show(findings, trial->data);
}

static gboolean run(const KsTrial *trial) {
  double width = ks_spec_get(&trial->settings, "sigma"), ratios[STOPS];
  g_autoptr(KsProposition) found = ks_proposition_get(
      trial->context, width, ks_spec_get(&trial->settings, "epsilon"), trial->seed);
  if (!found)
    return FALSE;
  for (gsize i = 0; i < STOPS; i++) {
    gint64 start = g_get_monotonic_time();
    g_autoptr(KsProposition) stop =
        ks_proposition_get(trial->context, width, epsilons[i], trial->seed);
    if (!stop)
      return FALSE;
    ratios[i] = get_ratio(stop);
    /* Cached stops arrive together, so the curve stands still while only ε moves. */
    if (i + 1 == STOPS || g_get_monotonic_time() - start > SHOWING_MICROSECONDS)
      show(trial, found, ratios, i + 1);
    ks_context_report(trial->context, "Varying ε", (double)(i + 1) / STOPS);
  }
  return TRUE;
}

const KsExperiment ks_experiment_proposition = {
    .about = {.name = "proposition",
              .title = "UKDR’s Two Objectives",
              .summary = "Proposition 1 of the UKDR paper says when minimising the conditional "
                         "objective comes to maximising HSIC. Both are measured on 40 random "
                         "projections of 300 points on a sphere, not on the open data.",
              .parameters = (const KsParameter *const[]){&sigma, &epsilon, NULL}},
    .run = run,
};
