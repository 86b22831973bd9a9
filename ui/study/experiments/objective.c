/* SPCA's and KSPCA's objective on training and held-out rows, against sample size. */
#include "engine/theory/objective.h"

#include "datasets/table/local-numbers.h"
#include "engine/routines/spectral/kernel.h"
#include "ui/study/experiments/experiment.h"
#include "ui/study/experiments/pace.h"

enum { SPCA, KSPCA, METHOD_COUNT };

static const KsParameter bandwidth = KS_PARAMETER_BANDWIDTH();

typedef struct {
  double training[KS_OBJECTIVE_SIZES], held_out[KS_OBJECTIVE_SIZES];
} Curves;

static char *describe(const KsSamples *samples, const Curves *curves) {
  gsize last = samples->count - 1;
  GString *text = g_string_new(NULL);
  g_autofree char *rows = ks_count_format((gsize)samples->sizes[last]);
  if (curves[SPCA].training[last] > 0 && curves[KSPCA].training[last] > 0)
    g_string_append_printf(text,
                           "Fitted to %s rows, SPCA reaches %.0f%% of its training objective on "
                           "held-out rows, and KSPCA %.0f%%. ",
                           rows, 100 * curves[SPCA].held_out[last] / curves[SPCA].training[last],
                           100 * curves[KSPCA].held_out[last] / curves[KSPCA].training[last]);
  g_string_append_printf(text,
                         samples->own_split
                             ? "The experiment holds out %zu rows of its own. "
                             : "There are %zu held-out rows, so their curve is an estimate too. ",
                         samples->held_out);
  g_string_append(text, "The objective is dependence on the labels, not neighbour error.");
  return g_string_free(text, FALSE);
}

static void show(const KsTrial *trial, const KsSamples *samples, const Curves *curves) {
  g_autoptr(KsFindings) findings = ks_findings_new();
  g_autofree char *kernel_title =
      g_strdup_printf("KSPCA, bandwidth %.3g", ks_spec_get(&trial->settings, "bandwidth"));
  for (int method = 0; method < METHOD_COUNT; method++) {
    double top = 0;
    for (gsize size = 0; size < samples->count; size++)
      top = fmax(top, curves[method].training[size]);
    KsChart *chart = ks_findings_add_chart(findings, method == SPCA ? "SPCA" : kernel_title,
                                           (KsAxis){"Training rows m", .logarithmic = TRUE},
                                           (KsAxis){"Objective", .include = {0, top}});
    ks_chart_add(chart, KS_SERIES_CURVE_WITH_POINTS, "training", 0, samples->sizes,
                 curves[method].training, samples->count);
    ks_chart_add(chart, KS_SERIES_CURVE_WITH_POINTS, "held out", 1, samples->sizes,
                 curves[method].held_out, samples->count);
  }
  findings->reading = describe(samples, curves);
  trial->show(findings, trial->data);
}

static gboolean run(const KsTrial *trial) {
  g_autoptr(KsSamples) samples = ks_samples_get(trial->context, trial->prepared->problem);
  if (!samples)
    return FALSE;
  Curves curves[METHOD_COUNT];
  for (int method = 0; method < METHOD_COUNT; method++)
    for (gsize size = 0; size < KS_OBJECTIVE_SIZES; size++)
      curves[method].training[size] = curves[method].held_out[size] = NAN;
  KsPace pace = ks_pace_start();
  for (gsize size = 0; size < samples->count; size++) {
    for (int method = 0; method < METHOD_COUNT; method++) {
      KsObjective mean;
      if (!ks_samples_measure(trial->context, samples, size,
                              method == SPCA ? NAN : ks_spec_get(&trial->settings, "bandwidth"),
                              &mean))
        return FALSE;
      curves[method].training[size] = mean.training;
      curves[method].held_out[size] = mean.held_out;
    }
    ks_context_report(trial->context, "Fitting", (double)(size + 1) / (double)samples->count);
    if (size + 1 == samples->count || ks_pace_is_due(pace)) {
      show(trial, samples, curves);
      pace = ks_pace_start();
    }
  }
  return TRUE;
}

const KsExperiment ks_experiment_objective = {
    .about =
        {
            .name = "objective",
            .title = "Held-Out Objective",
            .summary = "What SPCA and KSPCA maximise, on the rows that they were fitted to and on "
                       "new ones, as the sample of the open data grows.",
            .parameters = (const KsParameter *const[]){&bandwidth, NULL},
        },
    .uses_data = TRUE,
    .run = run,
};
