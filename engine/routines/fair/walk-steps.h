/* Where one step of a random walk can lead from each row: to the labelled training rows outside
 * its fold. The distances are kept, so that the kernel's width can change without measuring again.
 *
 * A row's near steps are exact. The rest go to a sample, and count as no nearer than the last near
 * step, from whose weight the near ones are measured. If the sample is every row, the sum is exact.
 */
#pragma once

#include "engine/core/dense.h"
#include "engine/core/method.h"
#include "engine/routines/fair/folds.h"

#define KS_MOST_NEAR_STEPS 90

/* The length of a step that may not be taken. */
#define KS_BARRED_STEP 1e30F

/* Where steps lead. */
typedef struct {
  KsProblem *problem;
  KsFairFolds *folds;
  KsMatrix *near_rows, *far_rows;
  guint32 *near, *far; /* Their numbers among the training rows. */
  gsize near_count;    /* The near steps that a row has. */
  double perplexity;   /* That which each row's own width gives it. */
  double median;       /* The median distance, in which lengths are measured. */
  int power;           /* A length is a distance to this power: 2 for a Gaussian kernel. */
} KsWalkTargets;
KS_DEFINE_SHARED(KsWalkTargets)

typedef struct {
  float length;   /* Less the row's least, so that no row's weights all underflow. */
  guint32 target; /* A training row. */
} KsNearStep;

typedef struct {
  KsWalkTargets *targets;
  gsize rows, stride;
  const guint8 *folds; /* NULL for new rows. */
  KsNearStep *near;    /* `near_count` a row, in order of class. */
  float *far;          /* `stride` lengths a row. */
  float *reaches;      /* The length of each row's last near step. */
  float *widths;       /* The length over which its weights fall by e, at that perplexity; or 0. */
  double typical_width;
} KsWalkSteps;
KS_DEFINE_SHARED(KsWalkSteps)

/* The steps from the training rows. Sets the `bytes` that they take. */
KsWalkSteps *ks_walk_steps_new(KsContext *context, const KsProblem *problem, int power,
                               gsize *bytes);

/* Steps from no rows, which ks_walk_steps_extend() can use. The targets are the listed training
 * rows, and have the count, perplexity, median and power of `numbers`. */
KsWalkSteps *ks_walk_steps_restore(const KsProblem *problem, const KsWalkTargets *numbers,
                                   KsChosen labelled, KsChosen near, KsChosen far);

/* The steps from new rows, which may go to any fold. A cached stage. */
KsWalkSteps *ks_walk_steps_extend(KsContext *context, const KsWalkSteps *training,
                                  const KsMatrix *rows);

/* The whole length of the step from a row to a training row that far away. */
float ks_walk_steps_measure(const KsWalkSteps *steps, gsize row, guint32 target,
                            float squared_distance);

/* The memory that the steps take. */
double ks_walk_steps_estimate_bytes(const KsShape *shape);
