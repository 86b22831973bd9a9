/* HSIC's definition as a picture: two centred kernel matrices, and their product cell by cell. */
#include "engine/core/strata.h"
#include "engine/methods/registry.h"
#include "ui/study/experiments/experiment.h"

#include <math.h>

#define MOST_ROWS 90

static const KsParameter bandwidth = {
    .name = "bandwidth",
    .title = "Bandwidth",
    .type = KS_PARAMETER_REAL,
    .help = "The Gaussian kernel’s reach, as a multiple of the median distance between rows.",
    .initial = 1,
    .allowed = {0.001, 1000},
    .slider = {0.05, 5},
    .scale = KS_SLIDER_LOG};

static void centre(KsDense *matrix) {
  gsize count = matrix->rows;
  double means[MOST_ROWS] = {0}, mean = 0;
  for (gsize k = 0; k < count * count; k++) {
    means[k / count] += matrix->values[k] / (double)count;
    mean += matrix->values[k] / (double)(count * count);
  }
  for (gsize k = 0; k < count * count; k++)
    matrix->values[k] += mean - means[k / count] - means[k % count];
}

/* 1 for the same class; for numbers, a Gaussian as wide as half their middle range. */
static KsDense *compare_labels(const KsLabels *labels, const guint32 *rows, gsize count) {
  KsDense *kernel = ks_dense_new(count, count);
  double width =
      labels->numbers
          ? fmax(labels->numbers[rows[3 * count / 4]] - labels->numbers[rows[count / 4]], 1e-300) /
                2
          : 0;
  for (gsize k = 0; k < count * count; k++) {
    guint32 a = rows[k / count], b = rows[k % count];
    kernel->values[k] = labels->numbers
                            ? exp(-pow((labels->numbers[a] - labels->numbers[b]) / width, 2) / 2)
                            : labels->classes[a] == labels->classes[b];
  }
  return kernel;
}

static gboolean run(const KsTrial *trial) {
  const KsProblem *problem = trial->prepared->problem;
  gsize labelled = 0;
  g_autofree guint32 *rows =
      ks_labels_list_rows(problem->train_labels, 0, problem->train->rows, &labelled);
  if (labelled < 3)
    return ks_context_fail(trial->context, KS_ERROR_DATA,
                           "This needs labels: choose a label column");
  gsize count = MIN(labelled, MOST_ROWS);
  ks_labels_sort_rows(problem->train_labels, rows, labelled);
  for (gsize i = 0; i < count; i++)
    rows[i] = rows[i * labelled / count];
  KsSpec spec = ks_spec_new(ks_method_find("kpca"));
  ks_spec_set(&spec, "bandwidth", ks_spec_get(&trial->settings, "bandwidth"));
  g_autoptr(KsDense) of_rows =
      ks_fit_sample_kernel(trial->context, problem, &spec, (KsChosen){rows, count});
  if (!of_rows)
    return FALSE;
  g_autoptr(KsDense) of_labels = compare_labels(problem->train_labels, rows, count);
  g_autoptr(KsDense) product = ks_dense_new(count, count);
  centre(of_rows);
  centre(of_labels);
  double sum = 0;
  for (gsize k = 0; k < count * count; k++)
    sum += product->values[k] = of_rows->values[k] * of_labels->values[k];
  g_autoptr(KsFindings) findings = ks_findings_new();
  const KsAxis none = {.title = ""};
  const KsDense *matrices[] = {of_rows, of_labels, product};
  static const char *const titles[] = {"Rows alike: HKH", "× labels alike: HLH", "= their product"};
  for (gsize i = 0; i < G_N_ELEMENTS(titles); i++)
    ks_findings_add_chart(findings, titles[i], none, none)->heat = ks_shared_ref(matrices[i]);
  findings->reading =
      g_strdup_printf("%zu rows, sorted by label. A cell of the product is blue where the two "
                      "matrices agree in sign. Its sum, over (n − 1)², is HSIC: %.3g.",
                      count, sum / pow((double)count - 1, 2));
  trial->show(findings, trial->data);
  return TRUE;
}

const KsExperiment ks_experiment_product = {
    .about = {.name = "product",
              .title = "HSIC as a Product",
              .summary = "Do pairs of rows that are alike also have labels that are alike?",
              .parameters = (const KsParameter *const[]){&bandwidth, NULL}},
    .uses_data = TRUE,
    .run = run,
};
