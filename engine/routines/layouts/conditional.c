/* With A = HCH + nεI, the objective tr(HKH · A⁻¹) changes by −tr(A⁻¹HKHA⁻¹ · dC). So its gradient
 * is that of the HSIC objective for the kernel A⁻¹HKHA⁻¹. */
#include "engine/core/parallel.h"
#include "engine/core/simd.h"
#include "engine/routines/algebra/cholesky.h"
#include "engine/routines/layouts/dependence.h"

#include <cblas.h>
#include <math.h>

#define GRAIN 32

typedef struct {
  const KsDependence *dependence;
  const KsDense *layout;
  KsMatrix *matrix;
  double *means, mean;
} System;

static void fill_output_rows(gsize begin, gsize end, gpointer data) {
  const System *system = data;
  gsize rows = system->layout->rows, dims = system->layout->columns;
  gboolean cauchy = system->dependence->output == KS_OUTPUT_CAUCHY;
  for (gsize i = begin; i < end; i++) {
    const double *a = ks_dense_row(system->layout, i), *b = system->layout->values;
    float *row = system->matrix->values + i * rows;
    double sum = 0;
    for (gsize j = 0; j < rows; j++, b += dims) {
      double square = 0;
      for (gsize axis = 0; axis < dims; axis++)
        square += (a[axis] - b[axis]) * (a[axis] - b[axis]);
      row[j] = cauchy ? 1 / (1 + (float)square) : expf((float)-square);
      sum += row[j];
    }
    system->means[i] = sum / (double)rows;
  }
}

static void centre_output_rows(gsize begin, gsize end, gpointer data) {
  const System *system = data;
  gsize rows = system->layout->rows;
  for (gsize i = begin; i < end; i++) {
    float *row = system->matrix->values + i * rows;
    double shift = system->mean - system->means[i];
    for (gsize j = 0; j <= i; j++)
      row[j] = (float)(row[j] - system->means[j] + shift);
    row[i] += (float)((double)rows * system->dependence->epsilon);
  }
}

/* The Cholesky factor of A. */
static KsMatrix *factor_system(KsContext *context, const KsDependence *dependence,
                               const KsDense *layout) {
  gsize rows = layout->rows;
  g_autoptr(KsMatrix) matrix = ks_matrix_new(rows, rows);
  g_autofree double *means = g_new(double, rows);
  System system = {dependence, layout, matrix, means, 0};
  if (!ks_parallel_for(context, rows, GRAIN, fill_output_rows, &system))
    return NULL;
  system.mean = cblas_dasum((int)rows, means, 1) / (double)rows;
  return ks_parallel_for(context, rows, GRAIN, centre_output_rows, &system) &&
                 ks_cholesky_factor(context, matrix)
             ? g_steal_pointer(&matrix)
             : NULL;
}

/* Each of these two returns A⁻¹HKHA⁻¹, with padded rows, and writes the objective. */
static KsMatrix *weigh_factored(KsContext *context, const KsMatrix *root, const KsDense *factor,
                                double *value) {
  g_autoptr(KsDense) solved = ks_cholesky_solve(context, root, factor);
  g_autoptr(KsInputKernel) kernel = solved ? ks_input_kernel_new_factored(context, solved) : NULL;
  if (!kernel)
    return NULL;
  *value = cblas_ddot((int)(factor->rows * factor->columns), factor->values, 1, solved->values, 1);
  return ks_shared_ref(kernel->values);
}

static KsMatrix *weigh_full(KsContext *context, const KsMatrix *root, const KsInputKernel *input,
                            double *value) {
  gsize rows = root->rows, stride = ks_simd_pad(rows);
  g_autoptr(KsMatrix) half = ks_matrix_new(rows, stride);
  for (gsize i = 0; i < rows; i++) {
    float *row = half->values + i * stride;
    ks_matrix_read_row(input->values, i, row);
    for (gsize j = 0; j < rows; j++)
      row[j] -= (float)(input->weights[i] + input->weights[j]);
  }
  if (!ks_cholesky_solve_rows(context, root, half))
    return NULL;
  *value = 0;
  for (gsize i = 0; i < rows; i++)
    *value += half->values[i * stride + i];
  g_autoptr(KsMatrix) whole = ks_matrix_new(rows, stride);
  cblas_somatcopy(CblasRowMajor, CblasTrans, (int)rows, (int)rows, 1, half->values, (int)stride,
                  whole->values, (int)stride);
  return ks_cholesky_solve_rows(context, root, whole) ? g_steal_pointer(&whole) : NULL;
}

gboolean ks_conditional_evaluate(KsContext *context, const KsDense *layout, double *value,
                                 KsDense *gradient, gpointer data) {
  const KsDependence *dependence = data;
  const KsInputKernel *input = dependence->input;
  g_autoptr(KsMatrix) root = factor_system(context, dependence, layout);
  if (!root)
    return FALSE;
  g_autoptr(KsMatrix) weighed = input->factor ? weigh_factored(context, root, input->factor, value)
                                              : weigh_full(context, root, input, value);
  g_autofree double *zeros = g_new0(double, layout->rows);
  KsRepulsion repulsion = {.kernel = dependence->output, .weights = zeros, .affinities = weighed};
  double unused = 0;
  return weighed && ks_repel(context, repulsion, layout, &unused, gradient, NULL);
}
