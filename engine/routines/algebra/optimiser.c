#include "engine/routines/algebra/optimiser.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#define MEMORY 8
#define MAXIMUM_TRIALS 10
#define SUFFICIENT_DECREASE 1e-4
/* Lengths of steps, as shares of the point's own. */
#define FIRST_STEP 0.05
#define LONGEST_STEP 1.0

struct KsOptimiser {
  KsObjectiveFunc objective;
  gpointer data;
  int size;
  KsDense *point, *gradient, *trial, *trial_gradient, *direction;
  double value;
  gboolean evaluated;
  /* Rings of past moves and of the changes that they made to the gradient. */
  KsDense *moves, *changes;
  double curvatures[MEMORY];
  gsize remembered;
};

static void clear_optimiser(gpointer data) {
  KsOptimiser *self = data;
  KsDense *parts[] = {self->point,     self->gradient, self->trial,  self->trial_gradient,
                      self->direction, self->moves,    self->changes};
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    ks_shared_unref(parts[i]);
}

KsOptimiser *ks_optimiser_new(const KsDense *start, KsObjectiveFunc objective, gpointer data) {
  gsize size = start->rows * start->columns;
  KsOptimiser *self = ks_shared_new(sizeof *self, clear_optimiser);
  *self = (KsOptimiser){
      .objective = objective,
      .data = data,
      .size = (int)size,
      .point = ks_dense_copy(start),
      .gradient = ks_dense_copy(start),
      .trial = ks_dense_copy(start),
      .trial_gradient = ks_dense_copy(start),
      .direction = ks_dense_copy(start),
      .moves = ks_dense_new(MEMORY, size),
      .changes = ks_dense_new(MEMORY, size),
  };
  ks_optimiser_restart(self);
  return self;
}

void ks_optimiser_restart(KsOptimiser *optimiser) {
  optimiser->evaluated = FALSE;
  optimiser->remembered = 0;
}

const KsDense *ks_optimiser_get_point(const KsOptimiser *optimiser) {
  return optimiser->point;
}

double ks_optimiser_get_value(const KsOptimiser *optimiser) {
  return optimiser->value;
}

static double dot(const KsOptimiser *self, const double *a, const double *b) {
  return cblas_ddot(self->size, a, 1, b, 1);
}

static double length_of(const KsOptimiser *self, const KsDense *vector) {
  return sqrt(dot(self, vector->values, vector->values));
}

static gboolean evaluate(KsContext *context, const KsOptimiser *self, const KsDense *point,
                         double *value, KsDense *gradient) {
  memset(gradient->values, 0, ks_dense_size(gradient));
  return self->objective(context, point, value, gradient, self->data);
}

/* Multiplies the direction by the inverse Hessian (Nocedal and Wright, algorithm 7.4). */
static void apply_memory(KsOptimiser *self) {
  double *direction = self->direction->values, shares[MEMORY] = {0};
  gsize count = MIN(self->remembered, MEMORY), newest = (self->remembered - 1) % MEMORY;
  for (gsize age = 0; age < count; age++) {
    gsize slot = (newest + MEMORY - age) % MEMORY;
    shares[age] = dot(self, ks_dense_row(self->moves, slot), direction) / self->curvatures[slot];
    cblas_daxpy(self->size, -shares[age], ks_dense_row(self->changes, slot), 1, direction, 1);
  }
  const double *latest = ks_dense_row(self->changes, newest);
  cblas_dscal(self->size, self->curvatures[newest] / dot(self, latest, latest), direction, 1);
  for (gsize age = count; age-- > 0;) {
    gsize slot = (newest + MEMORY - age) % MEMORY;
    double back = dot(self, ks_dense_row(self->changes, slot), direction) / self->curvatures[slot];
    cblas_daxpy(self->size, shares[age] - back, ks_dense_row(self->moves, slot), 1, direction, 1);
  }
}

/* Sets the direction, and returns the multiple of it to try first. */
static double choose_direction(KsOptimiser *self) {
  for (int i = 0; i < self->size; i++)
    self->direction->values[i] = -self->gradient->values[i];
  if (self->remembered)
    apply_memory(self);
  double own = length_of(self, self->point);
  double whole = (own > 0 ? own : 1) / length_of(self, self->direction);
  return self->remembered ? MIN(1, LONGEST_STEP * whole) : FIRST_STEP * whole;
}

static void swap(KsDense **a, KsDense **b) {
  KsDense *first = *a;
  *a = *b;
  *b = first;
}

static void accept_trial(KsOptimiser *self, double value) {
  gsize slot = self->remembered % MEMORY;
  double *move = ks_dense_row(self->moves, slot), *change = ks_dense_row(self->changes, slot);
  for (int i = 0; i < self->size; i++) {
    move[i] = self->trial->values[i] - self->point->values[i];
    change[i] = self->trial_gradient->values[i] - self->gradient->values[i];
  }
  self->curvatures[slot] = dot(self, move, change);
  /* Where the objective curves downwards, the memory would mislead. */
  self->remembered = self->curvatures[slot] > 0 ? self->remembered + 1 : 0;
  swap(&self->point, &self->trial);
  swap(&self->gradient, &self->trial_gradient);
  self->value = value;
}

static KsStep search_line(KsContext *context, KsOptimiser *self) {
  double step = choose_direction(self);
  double slope = dot(self, self->gradient->values, self->direction->values);
  for (int trial = 0; slope < 0 && isfinite(step) && trial < MAXIMUM_TRIALS; trial++) {
    for (int i = 0; i < self->size; i++)
      self->trial->values[i] = self->point->values[i] + step * self->direction->values[i];
    double value;
    if (!evaluate(context, self, self->trial, &value, self->trial_gradient))
      return KS_STEP_FAILED;
    if (value < self->value + SUFFICIENT_DECREASE * step * slope) {
      accept_trial(self, value);
      return KS_STEP_MORE;
    }
    /* The least of the parabola through what is known; fmax() also copes with a NaN. */
    double share = -slope * step / (2 * (value - self->value - slope * step));
    step *= fmin(fmax(share, 0.1), 0.5);
  }
  return KS_STEP_DONE;
}

KsStep ks_optimiser_step(KsContext *context, KsOptimiser *optimiser) {
  if (!optimiser->evaluated &&
      !evaluate(context, optimiser, optimiser->point, &optimiser->value, optimiser->gradient))
    return KS_STEP_FAILED;
  optimiser->evaluated = TRUE;
  KsStep outcome = search_line(context, optimiser);
  if (outcome != KS_STEP_DONE || !optimiser->remembered)
    return outcome;
  optimiser->remembered = 0;
  return search_line(context, optimiser);
}
