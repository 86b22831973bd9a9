#include "ui/study/experiments/hsic.h"

#include "engine/routines/spectral/kernel-choice.h"
#include "engine/theory/correlation.h"
#include "ui/study/experiments/pace.h"

#include <math.h>

#define BINS 36
#define LEVEL 0.05
/* Beside an observed value this many of their ranges away, the shuffles' shape cannot be seen. */
#define FAR 5

static const KsParameter subject = {
    .name = "of",
    .title = "Test",
    .help =
        "What is set against the labels: the training rows’ data, their embedding in the active "
        "panel, or the held-out rows’ embedding.",
    .type = KS_PARAMETER_CHOICE,
    .choices = (const char *const[]){"data", "embedding", "held-out", NULL},
};

static gboolean uses_embedding(const KsSpec *settings) {
  return !ks_spec_is(settings, "of", "data");
}

static KsHsic *make_kernels(const KsTrial *trial) {
  const KsProblem *problem = trial->prepared->problem;
  KsSpec settings = ks_hsic_settings_from(&trial->settings);
  if (!uses_embedding(&trial->settings))
    return ks_hsic_new(trial->context, problem->train, problem->train_labels, &settings,
                       trial->seed);
  gboolean held_out = ks_spec_is(&trial->settings, "of", "held-out");
  gsize first = held_out ? problem->train->rows : 0;
  gsize count = held_out ? problem->test->rows : problem->train->rows;
  gboolean too_few = held_out && count < 3;
  if (too_few || !trial->embedding) {
    ks_context_fail(trial->context, KS_ERROR_DATA,
                    too_few ? "This test needs at least three held-out rows: raise Hold out"
                            : "The test starts when the active panel has a finished picture");
    return NULL;
  }
  g_autofree guint32 *points = g_new(guint32, count);
  for (gsize i = 0; i < count; i++)
    points[i] = (guint32)(first + i);
  g_autoptr(KsLabels) labels = ks_labels_select(problem->labels, points, count);
  g_autoptr(KsMatrix) rows = ks_hsic_convert_layout(trial->embedding->coordinates, first, count);
  return ks_hsic_new(trial->context, rows, labels, &settings, trial->seed);
}

static KsRange find_range(const GArray *values) {
  KsRange range = {INFINITY, -INFINITY};
  for (guint i = 0; i < values->len; i++)
    range = (KsRange){fmin(range.minimum, g_array_index(values, double, i)),
                      fmax(range.maximum, g_array_index(values, double, i))};
  return range;
}

static KsChart *add_histogram(KsFindings *findings, const char *title, const GArray *values,
                              KsRange range) {
  /* Values that all tie still need bins of some width. */
  double span = fmax(range.maximum - range.minimum, fmax(0.01 * range.maximum, 1e-30));
  double width = span / BINS, centres[BINS], counts[BINS] = {0};
  for (int bin = 0; bin < BINS; bin++)
    centres[bin] = range.minimum + (bin + 0.5) * width;
  for (guint i = 0; i < values->len; i++)
    counts[(int)fmin((g_array_index(values, double, i) - range.minimum) / width, BINS - 1)]++;
  KsAxis x = {.title = "HSIC"}, y = {.title = "Shuffles", .whole = TRUE};
  KsChart *chart = ks_findings_add_chart(findings, title, x, y);
  ks_chart_add(chart, KS_SERIES_BARS, "Shuffled", 0, centres, counts, BINS);
  return chart;
}

static void add_histograms(KsFindings *findings, const KsHsicTest *test, gboolean magnify) {
  KsRange chance = find_range(test->shuffled);
  KsRange all = {fmin(chance.minimum, test->observed), fmax(chance.maximum, test->observed)};
  KsChart *chart = add_histogram(findings, "HSIC against chance", test->shuffled, all);
  ks_chart_add(chart, KS_SERIES_RULE, "Observed", 1, &test->observed, NULL, 1);
  if (magnify && all.maximum - all.minimum > FAR * (chance.maximum - chance.minimum))
    add_histogram(findings, "The shuffles, magnified", test->shuffled, chance);
}

static char *name_column(const KsTrial *trial, gsize column) {
  GStrv names = uses_embedding(&trial->settings) ? trial->embedding->axis_names
                                                 : trial->prepared->recipe->feature_names;
  return names ? g_strdup(names[column]) : g_strdup_printf("feature %zu", column + 1);
}

static void add_scatter(KsFindings *findings, const KsTrial *trial,
                        const KsCorrelation *correlation) {
  g_autofree char *name = name_column(trial, correlation->column);
  const KsDense *points = correlation->points;
  gboolean is_scaled =
      !uses_embedding(&trial->settings) && trial->prepared->recipe->scale != KS_SCALE_NONE;
  g_autofree char *title =
      g_strconcat(name,
                  !is_scaled                                            ? ""
                  : trial->prepared->recipe->scale == KS_SCALE_STANDARD ? " (z-score)"
                                                                        : " (scaled)",
                  NULL);
  KsAxis x = {.title = title}, y = {.title = trial->prepared->split->label_name};
  KsChart *chart = ks_findings_add_chart(findings, "The most telling column", x, y);
  ks_chart_add(chart, KS_SERIES_POINTS, NULL, 0, ks_dense_row(points, 0), ks_dense_row(points, 1),
               points->columns);
}

static void describe_correlation(GString *reading, const KsTrial *trial,
                                 const KsCorrelation *correlation) {
  g_autofree char *name = name_column(trial, correlation->column);
  g_string_append_printf(reading, " Pearson’s correlation with %s is %s%.2f", name,
                         correlation->pearson <= -0.005 ? "−" : "", fabs(correlation->pearson));
  if (correlation->largest > fabs(correlation->pearson) + 0.005)
    g_string_append_printf(reading, "; the strongest of any column is %.2f in size",
                           correlation->largest);
  g_string_append_c(reading, '.');
}

static gboolean saw_labels(const KsSpec *spec) {
  return spec->method->supervised &&
         !(ks_spec_find(spec, "supervision") && ks_spec_get(spec, "supervision") == 0);
}

static const char *judge(const KsTrial *trial, double p_value) {
  if (ks_spec_is(&trial->settings, "of", "embedding") && saw_labels(&trial->embedding->spec))
    return "Circular: this picture was fitted to these very labels, so p proves nothing. Test the "
           "held-out rows.";
  if (p_value > LEVEL)
    return "No dependence found with this kernel, which does not prove that there is none.";
  return uses_embedding(&trial->settings) && trial->embedding->source
             ? "Dependent at the 5% level, unless the other tool was shown these labels."
             : "Dependent, at the 5% level.";
}

static void show(const KsTrial *trial, const KsHsicTest *test, const KsCorrelation *correlation,
                 gboolean finished) {
  g_autoptr(KsFindings) findings = ks_findings_new();
  double p_value = ks_hsic_test_get_p_value(test);
  GString *reading = g_string_new(NULL);
  g_string_printf(reading, "HSIC is %.3g, and %zu of %u shuffles reach it", test->observed,
                  ks_hsic_test_count_reaching(test), test->shuffled->len);
  if (finished)
    g_string_append_printf(reading, ": p = %.2g. %s", p_value, judge(trial, p_value));
  else
    g_string_append(reading, " so far.");
  if (correlation)
    describe_correlation(reading, trial, correlation);
  if (test->hsic->sampled)
    g_string_append_printf(reading, " From a sample of %zu rows.", test->hsic->count);
  gboolean scatter = correlation && test->hsic->problem->labels->kind == KS_LABELS_NUMBER;
  if (scatter)
    add_scatter(findings, trial, correlation);
  add_histograms(findings, test, !scatter);
  findings->reading = g_string_free(reading, FALSE);
  trial->show(findings, trial->data);
}

KsHsicTest *ks_hsic_trial_run(const KsTrial *trial) {
  KsContext *context = trial->context;
  g_autoptr(KsHsic) hsic = make_kernels(trial);
  g_autoptr(KsHsicTest) test = hsic ? ks_hsic_test_new(context, hsic) : NULL;
  g_autoptr(KsCorrelation) correlation = NULL;
  if (!test || (ks_correlation_applies(hsic->problem) &&
                !(correlation = ks_correlation_new(context, hsic->problem))))
    return NULL;
  double wanted = ks_spec_get(&trial->settings, "permutations");
  KsPace pace = ks_pace_start();
  while (test->shuffled->len < wanted) {
    ks_context_report(context, "Shuffling labels", test->shuffled->len / wanted);
    if (!ks_hsic_test_step(context, test))
      return NULL;
    gboolean finished = test->shuffled->len >= wanted;
    if (finished || ks_pace_is_due(pace)) {
      show(trial, test, correlation, finished);
      pace = ks_pace_start();
    }
  }
  return g_steal_pointer(&test);
}

static gboolean run(const KsTrial *trial) {
  g_autoptr(KsHsicTest) test = ks_hsic_trial_run(trial);
  return test != NULL;
}

const KsExperiment ks_experiment_hsic = {
    .about = {.name = "hsic",
              .title = "HSIC Test",
              .summary = "Do the labels depend on the rows more than shuffled labels do?",
              .parameters = (const KsParameter *const[]){&subject, &ks_parameter_kernel,
                                                         &ks_parameter_hsic_bandwidth,
                                                         &ks_parameter_kernel_degree,
                                                         &ks_parameter_label_kernel,
                                                         &ks_parameter_permutations, NULL}},
    .uses_data = TRUE,
    .uses_embedding = uses_embedding,
    .run = run,
};
