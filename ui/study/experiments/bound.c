#include "ui/study/experiments/bound.h"

#include "datasets/table/local-numbers.h"
#include "engine/theory/bound.h"
#include "ui/study/experiments/pace.h"

#include <math.h>

const KsBoundGrid ks_bound_usual_grid = {{3, {20, 200, 2000}}, {6, {10, 30, 100, 300, 1000, 3000}}};

static const KsLadder widths = {8, {2, 6, 20, 60, 200, 600, 2000, 10000}};

static const KsParameter samples_parameter = {
    .name = "samples",
    .title = "Rows m",
    .help = "The sample size in the chart against dimension.",
    .type = KS_PARAMETER_INTEGER,
    .initial = 1000,
    .allowed = {2, KS_BOUND_MOST_SAMPLES},
    .slider = {10, 3000},
    .scale = KS_SLIDER_LOG,
};

typedef struct {
  const KsTrial *trial;
  const KsBoundGrid *grid;
  KsNoise noise;
  double delta, samples;
  /* NaN until measured: a row a dimension of the grid, and a row a noise. */
  double by_size[KS_BOUND_MOST_VALUES][KS_BOUND_MOST_VALUES], by_width[2][KS_BOUND_MOST_VALUES];
  gsize done;
  KsPace pace;
} Study;

static double get_last(const KsLadder *ladder) {
  return ladder->values[ladder->count - 1];
}

/* The theorem gives no constant, so the line merely starts at the highest first point. */
static void add_slope(const Study *study, KsChart *chart) {
  const KsLadder *sizes = &study->grid->samples;
  double start = NAN, ends[] = {sizes->values[0], get_last(sizes)};
  for (gsize d = 0; d < study->grid->dimensions.count; d++)
    start = fmax(start, study->by_size[d][0]);
  ks_chart_add(chart, KS_SERIES_DASHED, "slope −½", KS_SERIES_INK, ends,
               (const double[]){start, start * sqrt(ends[0] / ends[1])}, 2);
}

/* The least-squares slope of the log-log curves, averaged over dimensions. */
static double fit_slope(const Study *study) {
  const KsLadder *sizes = &study->grid->samples;
  double mean = 0, product = 0, scatter = 0;
  for (gsize m = 0; m < sizes->count; m++)
    mean += log(sizes->values[m]) / (double)sizes->count;
  for (gsize d = 0; d < study->grid->dimensions.count; d++)
    for (gsize m = 0; m < sizes->count; m++) {
      product += (log(sizes->values[m]) - mean) * log(study->by_size[d][m]);
      scatter += pow(log(sizes->values[m]) - mean, 2);
    }
  return product / scatter;
}

static char *describe(const Study *study) {
  GString *text = g_string_new("The dashed line is the bound’s rate, not its height: the theorem "
                               "gives no constant.");
  double slope = fit_slope(study);
  if (study->noise == KS_NOISE_NORMAL)
    g_string_append(text, " Normal noise breaks its condition ‖x‖ ≤ 1.");
  else if (study->grid->samples.count > 1 && isfinite(slope))
    g_string_append_printf(text, " The measured slope is %s%.2f.", slope < 0 ? "−" : "",
                           fabs(slope));
  double sphere = study->by_width[KS_NOISE_SPHERE][widths.count - 1];
  double normal = study->by_width[KS_NOISE_NORMAL][widths.count - 1];
  if (!isfinite(sphere + normal))
    return g_string_free(text, FALSE);
  g_autofree char *widest = ks_count_format((gsize)get_last(&widths));
  g_string_append_printf(text,
                         " In %s dimensions, the gap is %.1f%% of the best objective with sphere "
                         "noise and %.1f%% with normal noise.",
                         widest, 100 * sphere / KS_BOUND_BEST, 100 * normal / KS_BOUND_BEST);
  return g_string_free(text, FALSE);
}

static void show(const Study *study) {
  const KsBoundGrid *grid = study->grid;
  g_autoptr(KsFindings) findings = ks_findings_new();
  g_autofree char *gap = g_strdup_printf("Gap, %.3g%% quantile", 100 * (1 - study->delta));
  g_autofree char *first = g_strdup_printf("Gap by sample size, %s noise",
                                           ks_parameter_bound_noise.choices[study->noise]);
  g_autofree char *second = g_strdup_printf("Gap by dimension, m = %.0f", study->samples);
  /* The axis stands still, so that a slider is seen to move the curves. */
  KsAxis y = {gap, .logarithmic = TRUE, .include = {1e-4, 0.1}};
  KsChart *chart =
      ks_findings_add_chart(findings, first, (KsAxis){"Sample size m", .logarithmic = TRUE}, y);
  for (gsize d = 0; d < grid->dimensions.count; d++) {
    g_autofree char *name = g_strdup_printf("d = %.0f", grid->dimensions.values[d]);
    ks_chart_add(chart, KS_SERIES_CURVE_WITH_POINTS, name, (int)d, grid->samples.values,
                 study->by_size[d], grid->samples.count);
  }
  add_slope(study, chart);
  chart = ks_findings_add_chart(findings, second, (KsAxis){"Dimension d", .logarithmic = TRUE}, y);
  static const char *const names[] = {"sphere: ‖x‖ ≤ 1", "normal: ‖x‖ grows as √d"};
  /* In colours that the first chart has not given a meaning. */
  for (gsize noise = 0; noise < G_N_ELEMENTS(names); noise++)
    ks_chart_add(chart, KS_SERIES_CURVE_WITH_POINTS, names[noise],
                 (int)(grid->dimensions.count + noise), widths.values, study->by_width[noise],
                 widths.count);
  ks_chart_add(chart, KS_SERIES_DASHED, "the best objective", KS_SERIES_INK,
               (const double[]){widths.values[0], get_last(&widths)},
               (const double[]){KS_BOUND_BEST, KS_BOUND_BEST}, 2);
  findings->reading = describe(study);
  study->trial->show(findings, study->trial->data);
}

static gboolean measure(Study *study, double dimension, double samples, KsNoise noise,
                        double *gap) {
  KsContext *context = study->trial->context;
  g_autoptr(KsDense) gaps = ks_bound_get_gaps(
      context, (KsBoundCase){(gsize)dimension, (gsize)samples, noise, study->trial->seed});
  if (!gaps)
    return FALSE;
  *gap = ks_bound_quantile(gaps, study->delta);
  gsize total = study->grid->dimensions.count * study->grid->samples.count + 2 * widths.count;
  ks_context_report(context, "Drawing samples", (double)++study->done / (double)total);
  if (ks_pace_is_due(study->pace)) {
    show(study);
    study->pace = ks_pace_start();
  }
  return TRUE;
}

gboolean ks_bound_chart(const KsTrial *trial, const KsBoundGrid *grid) {
  Study study = {trial,
                 grid,
                 (KsNoise)ks_spec_get(&trial->settings, "noise"),
                 ks_spec_get(&trial->settings, "delta"),
                 ks_spec_get(&trial->settings, "samples"),
                 .pace = ks_pace_start()};
  for (gsize i = 0; i < KS_BOUND_MOST_VALUES; i++) {
    study.by_width[KS_NOISE_SPHERE][i] = study.by_width[KS_NOISE_NORMAL][i] = NAN;
    for (gsize d = 0; d < KS_BOUND_MOST_VALUES; d++)
      study.by_size[d][i] = NAN;
  }
  for (gsize m = 0; m < grid->samples.count; m++)
    for (gsize d = 0; d < grid->dimensions.count; d++)
      if (!measure(&study, grid->dimensions.values[d], grid->samples.values[m], study.noise,
                   &study.by_size[d][m]))
        return FALSE;
  for (gsize d = 0; d < widths.count; d++)
    for (KsNoise noise = KS_NOISE_SPHERE; noise <= KS_NOISE_NORMAL; noise++)
      if (!measure(&study, widths.values[d], study.samples, noise, &study.by_width[noise][d]))
        return FALSE;
  show(&study);
  return TRUE;
}

static gboolean run(const KsTrial *trial) {
  return ks_bound_chart(trial, &ks_bound_usual_grid);
}

const KsExperiment ks_experiment_bound = {
    .about =
        {
            .name = "bound",
            .title = "Generalization Bound",
            .summary = "The gap f(U*) − f(Û) between the best axis and the one that SPCA learns "
                       "from m synthetic rows, over 200 draws.",
            .parameters =
                (const KsParameter *const[]){&ks_parameter_bound_delta, &ks_parameter_bound_noise,
                                             &samples_parameter, NULL},
        },
    .run = run,
};
