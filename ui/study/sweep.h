/* Fitting a method at several values of one parameter, or under several seeds, in a lane. */
#pragma once

#include "engine/runner/fit-task.h"
#include "ui/plot/panel-state.h"
#include "ui/study/values.h"

#define KS_SWEEP_STEPS 7

typedef struct {
  KsPrepared *prepared;
  KsFeatureChoice features;
  KsSpec spec;
  const KsParameter *parameter; /* NULL for seeds. */
  KsValues values;              /* For seeds, how far each lies past `first_seed`. */
  guint64 first_seed;
  gsize start; /* The step that is fitted first; the others follow outwards. */
  gsize axes[2];
  KsPositions *reference; /* What that step is aligned to, or NULL. */
} KsSweepPlan;
KS_DEFINE_SHARED(KsSweepPlan)

/* One fit's picture, aligned to its neighbour's. */
typedef struct {
  char *failure; /* If set, the rest is not. */
  KsPositions *positions;
  KsErrors errors;
  gsize axes[2];
  KsScoredEmbedding *scored; /* Not for seeds, where each would hold a copy of the data. */
  KsColouring *colouring;    /* Only for seeds, which split the rows differently. */
  guint32 *source_rows;      /* Likewise. */
} KsSweepStep;
KS_DEFINE_SHARED(KsSweepStep)

/* What the task publishes. */
typedef struct {
  KsSweepStep *steps[KS_MAXIMUM_VALUES]; /* NULL until done. */
} KsSweep;
KS_DEFINE_SHARED(KsSweep)

/* A plan that includes the panel's own value. `reference` is its positions, or NULL. */
KsSweepPlan *ks_sweep_plan_new(const KsPrepared *prepared, const KsPanelState *state,
                               const KsParameter *parameter, const KsPositions *reference);

/* A step's settings and seed. */
KsSpec ks_sweep_plan_get_spec(const KsSweepPlan *plan, gsize index);
guint64 ks_sweep_plan_get_seed(const KsSweepPlan *plan, gsize index);

/* Asks for it. */
void ks_lane_sweep(KsLane *lane, const KsSweepPlan *plan);
