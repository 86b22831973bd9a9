#include "engine/routines/spectral/label-kernel.h"

#include "engine/core/cache.h"
#include "engine/core/strata.h"
#include "engine/routines/algebra/eigen.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/neighbours/distances.h"

#include <cblas.h>
#include <math.h>

#define MAXIMUM_CLASSES 1000
#define MAXIMUM_PIVOTS 128
#define PIVOT_TOLERANCE 1e-8
/* Each class weighs this much less than the one before, so that class order breaks ties. */
#define TIE_BREAK 1e-7

enum { KERNEL_AUTO, KERNEL_DELTA, KERNEL_GAUSSIAN, KERNEL_LINEAR };

const KsParameter ks_parameter_label_kernel = {
    .name = "label-kernel",
    .title = "Label kernel",
    .help = "How labels are compared: auto is delta (same or not) for classes and gaussian for "
            "numbers.",
    .type = KS_PARAMETER_CHOICE,
    .choices = (const char *const[]){"auto", "delta", "gaussian", "linear", NULL},
};

typedef struct {
  const KsLabels *labels;
  int kind;
  guint64 seed;
  const char *key;
} Arguments;

static void clear_label_kernel(gpointer data) {
  KsLabelKernel *kernel = data;
  ks_shared_unref(kernel->factor);
  ks_shared_unref(kernel->strengths);
  ks_shared_unref(kernel->basis);
  ks_shared_unref(kernel->mix);
  g_free(kernel->key);
}

KsDense *ks_labels_encode_one_hot(KsContext *context, const KsLabels *labels) {
  g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(double));
  for (gsize i = 0; i < labels->count && levels->len <= MAXIMUM_CLASSES; i++) {
    double value = ks_labels_get_value(labels, i);
    guint place = 0;
    while (place < levels->len && g_array_index(levels, double, place) < value)
      place++;
    if (ks_labels_has(labels, i) &&
        (place == levels->len || g_array_index(levels, double, place) != value))
      g_array_insert_val(levels, place, value);
  }
  if (levels->len > MAXIMUM_CLASSES) {
    ks_context_fail(context, KS_ERROR_DATA,
                    "There are more than %d different labels: choose another label column, or "
                    "treat them as numbers with the gaussian label kernel",
                    MAXIMUM_CLASSES);
    return NULL;
  }
  KsDense *basis = ks_dense_new(labels->count, levels->len);
  for (gsize i = 0; i < labels->count; i++) {
    double value = ks_labels_get_value(labels, i);
    for (guint k = 0; k < levels->len; k++)
      if (value == g_array_index(levels, double, k))
        ks_dense_row(basis, i)[k] = 1;
  }
  return basis;
}

/* The means over labelled rows of columns that are zero in the others. */
static KsDense *labelled_means(const KsDense *basis, const KsLabels *labels) {
  KsDense *means = ks_narrow_means(basis);
  ks_narrow_scale(means, (double)labels->count / (double)ks_labels_count_labelled(labels));
  return means;
}

static void centre_labelled(KsDense *basis, const KsLabels *labels) {
  g_autoptr(KsDense) means = labelled_means(basis, labels);
  for (gsize i = 0; i < basis->rows; i++)
    if (ks_labels_has(labels, i))
      ks_narrow_subtract(&(KsDense){1, basis->columns, ks_dense_row(basis, i)}, means);
}

static KsDense *standardise(const KsLabels *labels) {
  KsDense *target = ks_dense_new(labels->count, 1);
  for (gsize i = 0; i < labels->count; i++)
    target->values[i] = ks_labels_has(labels, i) ? labels->numbers[i] : 0;
  /* The second pass removes what rounding left of a large mean. */
  centre_labelled(target, labels);
  centre_labelled(target, labels);
  ks_narrow_scale_column(target, 0,
                         sqrt((double)ks_labels_count_labelled(labels)) /
                             cblas_dnrm2((int)target->rows, target->values, 1));
  return target;
}

static gboolean measure_width(KsContext *context, const Arguments *arguments, const KsDense *target,
                              double *width) {
  g_autoptr(KsMatrix) labelled = ks_matrix_new(ks_labels_count_labelled(arguments->labels), 1);
  for (gsize i = 0, row = 0; i < target->rows; i++)
    if (ks_labels_has(arguments->labels, i))
      labelled->values[row++] = (float)target->values[i];
  return ks_median_distance(context, labelled, arguments->seed, width);
}

/* A pivoted Cholesky factor of the Gaussian kernel on a numeric target. */
static KsDense *factor_gaussian(KsContext *context, const Arguments *arguments) {
  g_autoptr(KsDense) target = standardise(arguments->labels);
  double width;
  if (!measure_width(context, arguments, target, &width))
    return NULL;
  gsize rows = target->rows, rank = 0;
  g_autoptr(KsDense) columns = ks_dense_new(MAXIMUM_PIVOTS, rows);
  g_autofree double *left = g_new(double, rows);
  for (gsize i = 0; i < rows; i++)
    left[i] = ks_labels_has(arguments->labels, i);
  for (; rank < MAXIMUM_PIVOTS; rank++) {
    if (!ks_context_check(context))
      return NULL;
    gsize pivot = cblas_idamax((int)rows, left, 1);
    if (left[pivot] < PIVOT_TOLERANCE)
      break;
    double *column = ks_dense_row(columns, rank);
    for (gsize i = 0; i < rows; i++)
      if (ks_labels_has(arguments->labels, i))
        column[i] = exp(-pow((target->values[i] - target->values[pivot]) / width, 2));
    cblas_dgemv(CblasRowMajor, CblasTrans, (int)rank, (int)rows, -1, columns->values, (int)rows,
                columns->values + pivot, (int)rows, 1, column, 1);
    cblas_dscal((int)rows, 1 / sqrt(left[pivot]), column, 1);
    for (gsize i = 0; i < rows; i++)
      left[i] -= column[i] * column[i];
  }
  KsDense *basis = ks_dense_new(rows, rank);
  cblas_domatcopy(CblasRowMajor, CblasTrans, (int)rank, (int)rows, 1, columns->values, (int)rows,
                  basis->values, (int)rank);
  centre_labelled(basis, arguments->labels);
  return basis;
}

/* The mix that centres one-hot columns, whose rows sum to 1, and weighs them. */
static KsDense *mix_classes(const KsDense *basis, const Arguments *arguments) {
  /* Between one-hot codes the linear kernel is delta, and the Gaussian one is 1/e or 1. */
  double weight = arguments->kind == KERNEL_GAUSSIAN ? sqrt(1 - 1 / G_E) : 1;
  g_autoptr(KsDense) means = labelled_means(basis, arguments->labels);
  KsDense *mix = ks_narrow_identity(basis->columns);
  ks_narrow_subtract(mix, means);
  for (gsize k = 0; k < mix->columns; k++)
    ks_narrow_scale_column(mix, k, weight * (1 - TIE_BREAK * (double)k));
  return mix;
}

/* Turns the mix so that the factor's columns are orthogonal, and drops the empty ones. */
static gboolean orthogonalise(KsContext *context, KsLabelKernel *kernel, const KsDense *mix) {
  g_autoptr(KsDense) inner = ks_narrow_inner(kernel->basis, kernel->basis);
  g_autoptr(KsDense) half = ks_narrow_product(inner, mix);
  g_autoptr(KsDense) mixed = ks_narrow_inner(mix, half);
  g_autoptr(KsEigen) eigen = ks_eigen_dense(context, mixed);
  if (!eigen)
    return FALSE;
  const double *values = eigen->values->values;
  gsize rank = 1;
  while (rank < mix->columns && values[rank] > 1e-10 * values[0])
    rank++;
  g_autoptr(KsDense) turn = ks_narrow_columns(eigen->vectors, 0, rank);
  kernel->strengths = ks_narrow_columns(eigen->values, 0, rank);
  kernel->mix = ks_narrow_product(mix, turn);
  kernel->factor = ks_narrow_product(kernel->basis, kernel->mix);
  return TRUE;
}

static gpointer build_label_kernel(KsContext *context, gconstpointer data, gsize *bytes) {
  const Arguments *arguments = data;
  gboolean one_hot = arguments->labels->kind == KS_LABELS_CLASS || arguments->kind == KERNEL_DELTA;
  g_autoptr(KsLabelKernel) kernel = ks_shared_new(sizeof *kernel, clear_label_kernel);
  kernel->key = g_strdup(arguments->key);
  kernel->basis = one_hot ? ks_labels_encode_one_hot(context, arguments->labels)
                  : arguments->kind == KERNEL_LINEAR ? standardise(arguments->labels)
                                                     : factor_gaussian(context, arguments);
  if (!kernel->basis)
    return NULL;
  g_autoptr(KsDense) mix =
      one_hot ? mix_classes(kernel->basis, arguments) : ks_narrow_identity(kernel->basis->columns);
  *bytes = 2 * ks_dense_size(kernel->basis);
  return orthogonalise(context, kernel, mix) ? g_steal_pointer(&kernel) : NULL;
}

KsLabelKernel *ks_fit_get_label_kernel(KsFit *fit) {
  static const KsStage stage = {"Comparing labels", build_label_kernel};
  int kind = (int)ks_spec_get(&fit->spec, "label-kernel");
  g_autofree char *key =
      g_strdup_printf("%u %d %" G_GUINT64_FORMAT, fit->labels->id, kind, fit->seed);
  return ks_stage_get(fit->context, &stage, &(Arguments){fit->labels, kind, fit->seed, key}, "%s",
                      key);
}

KsDense *ks_supervision_apply(KsSupervision supervision, double power, const KsDense *vectors) {
  double rest = 1 - supervision.share, base = pow(rest, power);
  KsDense *out = ks_dense_copy(vectors);
  ks_narrow_centre(out);
  if (!supervision.labels)
    return out;
  /* M's eigenvalue is 1 − s, but along each column of the factor. */
  g_autoptr(KsDense) along = ks_narrow_inner(supervision.labels->factor, out);
  for (gsize k = 0; k < along->rows; k++) {
    double strength = supervision.labels->strengths->values[k];
    cblas_dscal((int)along->columns,
                (pow(supervision.share * strength + rest, power) - base) / strength,
                ks_dense_row(along, k), 1);
  }
  ks_narrow_scale(out, base);
  ks_narrow_add_product(out, 1, supervision.labels->factor, along);
  return out;
}
