#include "engine/routines/fair/label-walk.h"

#include "engine/core/parallel.h"
#include "engine/routines/fair/label-walk-simd.h"

#include <cblas.h>
#include <math.h>

/* Past this the picture no longer changes, and single precision would lose it. */
#define WIDEST_BANDWIDTH 20
/* The most that a row's width differs from the typical one's. */
#define WIDTH_RATIO 8
#define GRAIN 64

/* What corrects a sum over some targets for the fold that it leaves out. A row a fold. */
typedef struct {
  KsDense *scales; /* Each class's rows in all, over its targets outside the fold. */
  KsDense *means;  /* For numbers: of Y over those targets. */
} Correction;

struct KsLabelWalk {
  KsDense *basis;
  gsize width;       /* Of the sums: Y's columns, and for numbers the total weight after them. */
  guint32 *columns;  /* For classes: each training row's. */
  guint32 *far_ends; /* For classes: where each one's far targets end, as they are in order. */
  float *far_basis;  /* Otherwise: a row a column of the sums. */
  Correction near, far;
};

typedef struct {
  const KsLabelWalk *walk;
  const KsWalkSteps *steps;
  double bandwidth;
  const guint32 *rows;
  KsDense *out;
} Pass;

static void clear_walk(gpointer data) {
  KsLabelWalk *walk = data;
  gpointer parts[] = {walk->basis, walk->near.scales, walk->near.means, walk->far.scales,
                      walk->far.means};
  for (gsize k = 0; k < G_N_ELEMENTS(parts); k++)
    ks_shared_unref(parts[k]);
  g_free(walk->columns);
  g_free(walk->far_ends);
  g_free(walk->far_basis);
}

static inline void add_label(const KsLabelWalk *walk, guint32 target, double weight, double *sums) {
  if (walk->columns) {
    sums[walk->columns[target]] += weight;
    return;
  }
  const double *label = ks_dense_row(walk->basis, target);
  for (gsize k = 0; k < walk->basis->columns; k++)
    sums[k] += weight * label[k];
  sums[walk->basis->columns] += weight;
}

/* For each fold, the sums over those of the rows that lie outside it. */
static KsDense *sum_outside(const KsLabelWalk *walk, const KsFairFolds *folds, KsChosen rows) {
  KsDense *sums = ks_dense_new(KS_NO_FOLD + 1, walk->width);
  for (gsize k = 0; k < rows.count; k++)
    add_label(walk, rows.rows[k], 1, ks_dense_row(sums, folds->folds[rows.rows[k]]));
  double *all = ks_dense_row(sums, KS_NO_FOLD);
  for (gsize fold = 0; fold < KS_FAIR_FOLDS; fold++)
    cblas_daxpy((int)walk->width, 1, ks_dense_row(sums, fold), 1, all, 1);
  for (gsize k = 0; k < KS_FAIR_FOLDS * walk->width; k++)
    sums->values[k] = all[k % walk->width] - sums->values[k];
  return sums;
}

static Correction correct(const KsLabelWalk *walk, const KsFairFolds *folds, const double *all,
                          KsChosen rows) {
  Correction correction = {ks_dense_new(KS_NO_FOLD + 1, walk->width),
                           sum_outside(walk, folds, rows)};
  for (gsize fold = 0; fold <= KS_NO_FOLD; fold++) {
    double *sums = ks_dense_row(correction.means, fold);
    for (gsize k = 0; k < walk->width; k++) {
      gsize counter = walk->columns ? k : walk->width - 1;
      double count = sums[counter];
      ks_dense_row(correction.scales, fold)[k] = count > 0 ? all[counter] / count : 0;
      sums[k] = k == counter || count == 0 ? 0 : sums[k] / count;
    }
  }
  return correction;
}

/* FALSE if the targets are out of order, as those of a model from elsewhere may be. */
static gboolean find_far_ends(KsLabelWalk *walk, KsChosen far) {
  g_autofree guint32 *ends = g_new0(guint32, walk->width);
  for (gsize k = 0, j = 0; k < walk->width; k++) {
    while (j < far.count && walk->columns[far.rows[j]] == k)
      j++;
    ends[k] = (guint32)j;
  }
  walk->far_ends = ends[walk->width - 1] == far.count ? g_steal_pointer(&ends) : NULL;
  return walk->far_ends != NULL;
}

static void fill_far_basis(KsLabelWalk *walk, KsChosen far) {
  gsize stride = ks_simd_pad(far.count);
  walk->far_basis = g_new0(float, (walk->width * stride));
  for (gsize j = 0; j < far.count; j++)
    for (gsize k = 0; k < walk->width; k++)
      walk->far_basis[k * stride + j] =
          k < walk->basis->columns ? (float)ks_dense_row(walk->basis, far.rows[j])[k] : 1;
}

KsLabelWalk *ks_label_walk_new(const KsWalkTargets *targets, const KsDense *basis) {
  const KsFairFolds *folds = targets->folds;
  const gint32 *classes = targets->problem->train_labels->classes;
  KsLabelWalk *walk = ks_shared_new(sizeof *walk, clear_walk);
  walk->basis = ks_shared_ref(basis);
  walk->width = basis->columns + (classes ? 0 : 1);
  walk->columns = classes ? g_new0(guint32, basis->rows) : NULL;
  for (gsize k = 1; classes && k < folds->labelled; k++) {
    guint32 row = folds->order[k], last = folds->order[k - 1];
    walk->columns[row] = walk->columns[last] + (classes[row] != classes[last]);
  }
  KsChosen far = {targets->far, targets->far_rows->rows};
  if (!classes || !find_far_ends(walk, far))
    fill_far_basis(walk, far);
  g_autoptr(KsDense) totals = sum_outside(walk, folds, (KsChosen){folds->order, folds->labelled});
  const double *all = ks_dense_row(totals, KS_NO_FOLD);
  walk->near = correct(walk, folds, all, (KsChosen){targets->near, targets->near_rows->rows});
  walk->far = correct(walk, folds, all, far);
  return walk;
}

double ks_label_walk_get_rate(const KsWalkSteps *steps, gsize row, double bandwidth) {
  double ratio = steps->widths[row] > 0 ? steps->widths[row] / steps->typical_width : 1;
  double width = MIN(bandwidth, WIDEST_BANDWIDTH);
  width *= steps->targets->power == 2 ? width : 1;
  ratio = CLAMP(ratio, 1.0 / WIDTH_RATIO, WIDTH_RATIO);
  /* A wide kernel reaches past the neighbours that a row's own width was fitted to. */
  return 1 / (width * powf((float)ratio, (float)MIN(sqrt(steps->typical_width / width), 1)));
}

static void sum_near(const Pass *pass, gsize row, float rate, double *sums) {
  const KsWalkSteps *steps = pass->steps;
  gsize count = steps->targets->near_count, padded = ks_simd_pad(count + 1);
  const KsNearStep *near = steps->near + row * count;
  float weights[KS_MOST_NEAR_STEPS + KS_MAXIMUM_LANES] = {0};
  for (gsize k = 0; k < count; k++)
    weights[k] = near[k].length;
  weights[count] = steps->reaches[row];
  KS_SIMD(ks_weigh_steps)(weights, padded, rate, weights);
  float last = weights[count];
  for (gsize k = 0; k < padded; k++)
    weights[k] = MAX(weights[k], last) - last;
  const guint32 *columns = pass->walk->columns;
  if (!columns) {
    for (gsize k = 0; k < count; k++)
      add_label(pass->walk, near[k].target, weights[k], sums);
    return;
  }
  /* The steps are in order of class, so a sum can stay in a register. */
  for (gsize k = 0; k < count;) {
    guint32 column = columns[near[k].target];
    float sum = 0;
    for (; k < count && columns[near[k].target] == column; k++)
      sum += weights[k];
    sums[column] += sum;
  }
}

static void combine(const KsLabelWalk *walk, gsize fold, const double *near, const float *far,
                    double *out) {
  gsize last = walk->width - 1, first = fold * walk->width;
  const double *near_scales = walk->near.scales->values + first;
  const double *far_scales = walk->far.scales->values + first;
  double total = walk->columns ? 0 : near_scales[last] * near[last] + far_scales[last] * far[last];
  for (gsize k = 0; k < walk->basis->columns; k++) {
    out[k] = near_scales[k] * (near[k] - near[last] * walk->near.means->values[first + k]) +
             far_scales[k] * (far[k] - far[last] * walk->far.means->values[first + k]);
    total += walk->columns ? out[k] : 0;
  }
  for (gsize k = 0; total > 0 && k < walk->basis->columns; k++)
    out[k] /= total;
}

static void take_steps(gsize begin, gsize end, gpointer data) {
  const Pass *pass = data;
  const KsWalkSteps *steps = pass->steps;
  gsize count = end - begin, width = pass->walk->width, stride = steps->stride;
  const guint32 *ends = pass->walk->far_ends;
  g_autofree float *weights = g_new0(float, (ends ? 1 : count) * stride + KS_MAXIMUM_LANES);
  g_autofree float *far = g_new(float, (count * width));
  g_autofree double *near = g_new0(double, (count * width));
  for (gsize i = 0; i < count; i++) {
    gsize row = pass->rows ? pass->rows[begin + i] : begin + i;
    float rate = (float)MIN(ks_label_walk_get_rate(steps, row, pass->bandwidth), G_MAXFLOAT / 2);
    KS_SIMD(ks_weigh_steps)
    (steps->far + row * stride, stride, rate, weights + (ends ? 0 : i * stride));
    if (ends)
      KS_SIMD(ks_sum_runs)(weights, ends, width, far + i * width);
    sum_near(pass, row, rate, near + i * width);
  }
  if (!ends)
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)count, (int)width, (int)stride, 1,
                weights, (int)stride, pass->walk->far_basis, (int)stride, 0, far, (int)width);
  for (gsize i = 0; i < count; i++) {
    gsize row = pass->rows ? pass->rows[begin + i] : begin + i;
    combine(pass->walk, steps->folds ? steps->folds[row] : KS_NO_FOLD, near + i * width,
            far + i * width, ks_dense_row(pass->out, begin + i));
  }
}

KsDense *ks_label_walk_take(KsContext *context, const KsLabelWalk *walk, const KsWalkSteps *steps,
                            double bandwidth, KsChosen chosen) {
  g_autoptr(KsDense) out =
      ks_dense_new(chosen.rows ? chosen.count : steps->rows, walk->basis->columns);
  return ks_parallel_for(context, out->rows, GRAIN, take_steps,
                         &(Pass){walk, steps, bandwidth, chosen.rows, out})
             ? g_steal_pointer(&out)
             : NULL;
}
