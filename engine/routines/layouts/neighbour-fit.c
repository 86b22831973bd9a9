#include "engine/routines/layouts/neighbour-fit.h"
#include "engine/core/footprint.h"

#include "engine/core/parallel.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/layouts/first-layout.h"
#include "engine/routines/layouts/strays.h"
#include "engine/routines/neighbours/neighbour-graph.h"
#include "engine/routines/spectral/kernel-sample.h"

#include <math.h>
#include <string.h>

#define PREVIEW_STEPS 30
#define ALL_TIES_ROWS 5000
#define STEPS_BETWEEN_RECALLS 50
#define ENTROPY_GRAIN 65536
/* In widths of the output kernel. */
#define NUDGE 0.01

const KsParameter ks_parameter_embedding_perplexity = {
    .name = "perplexity",
    .title = "Perplexity",
    .help = "About how many neighbours each row keeps close: few show fine detail and break "
            "clusters up, many show the overall arrangement.",
    .initial = 30,
    .allowed = {1, 500},
    .slider = {2, 100},
    .fit_slider = ks_perplexity_fit_slider,
    .scale = KS_SLIDER_LOG,
    .main = TRUE,
};

static KsWalk get_walk(KsFit *fit) {
  return (KsWalk){ks_spec_get_metric(&fit->spec),
                  ks_fit_get_at_most(fit, "perplexity", ks_perplexity_highest(fit->data->rows)), 0,
                  FALSE, NULL};
}

KsDense *ks_neighbour_fit_sample_kernel(KsFit *fit, KsChosen chosen) {
  g_autoptr(KsMatrix) joint = ks_joint_probabilities_get(fit->context, fit->data, get_walk(fit));
  return joint ? ks_sample_entries(joint, chosen) : NULL;
}

typedef struct {
  const float *probabilities;
  double *parts;
} Entropy;

static void sum_entropy(gsize begin, gsize end, gpointer data) {
  const Entropy *entropy = data;
  double sum = 0;
  for (gsize k = begin; k < end; k++)
    if (entropy->probabilities[k] > 0)
      sum -= entropy->probabilities[k] * logf(entropy->probabilities[k]);
  entropy->parts[begin / ENTROPY_GRAIN] = sum;
}

/* That of the joint probabilities for t-SNE, and the mean of the rows' own for SNE. */
static gboolean measure_entropy(KsFit *fit, KsWalk walk) {
  KsNeighbourFit *self = fit->state;
  gboolean joint = self->plan.kernel == KS_OUTPUT_CAUCHY;
  g_autoptr(KsMatrix) graph =
      joint ? ks_shared_ref(self->divergence.joint) : ks_walk_get(fit->context, fit->data, walk);
  if (!graph)
    return FALSE;
  gsize edges = graph->starts[graph->rows], chunks = ks_chunk_count(edges, ENTROPY_GRAIN);
  g_autofree double *parts = g_new(double, chunks);
  if (!ks_parallel_for(fit->context, edges, ENTROPY_GRAIN, sum_entropy,
                       &(Entropy){graph->values, parts}))
    return FALSE;
  for (gsize chunk = 0; chunk < chunks; chunk++)
    self->entropy += parts[chunk] / (joint ? 1 : (double)graph->rows);
  return TRUE;
}

gboolean ks_neighbour_fit_start(KsFit *fit, KsNeighbourFitPlan plan) {
  KsNeighbourFit *self = fit->state;
  if (fit->warm) {
    plan.early.steps = plan.middle.steps = 0;
    plan.main = (KsPhase){plan.main.exaggeration, PREVIEW_STEPS, 0};
  }
  KsWalk walk =
      plan.kernel == KS_OUTPUT_CAUCHY ? ks_fit_thin_walk(fit, get_walk(fit)) : get_walk(fit);
  if (!ks_fit_note_search(fit, ks_walk_count_searched(walk, fit->data->rows)) ||
      !ks_first_layout_order(fit, &self->order))
    return FALSE;
  walk.order = self->order;
  if (ks_repel_is_approximate(plan.kernel, fit->data->rows, fit->dims))
    ks_fit_note(fit, KS_REPEL_NOTE);
  self->plan = plan;
  gboolean is_sampled = plan.kernel == KS_OUTPUT_CAUCHY && fit->data->rows > ALL_TIES_ROWS;
  if (is_sampled)
    ks_fit_note(fit, "With this many rows, a sample of the faintest ties stands for them all.");
  self->divergence.joint = is_sampled ? ks_joint_probabilities_sample(fit->context, fit->data, walk)
                                      : ks_joint_probabilities_get(fit->context, fit->data, walk);
  if (!self->divergence.joint || !measure_entropy(fit, walk))
    return FALSE;
  g_autoptr(KsDense) first = fit->warm ? ks_shared_ref(fit->warm) : ks_first_layout(fit);
  if (!first)
    return FALSE;
  memcpy(fit->coordinates->values, first->values, ks_dense_size(first));
  self->layout = ks_row_order_apply(self->order, first);
  return TRUE;
}

/* Exaggeration can press a cluster into one point, where no force would part its rows again. */
static gboolean nudge_apart(KsFit *fit) {
  const KsNeighbourFit *self = fit->state;
  g_autoptr(KsDense) first = ks_first_layout(fit);
  g_autoptr(KsDense) ordered = first ? ks_row_order_apply(self->order, first) : NULL;
  for (gsize k = 0; ordered && k < ordered->rows * ordered->columns; k++)
    self->layout->values[k] += NUDGE * ordered->values[k];
  return first != NULL;
}

static void begin_phase(KsNeighbourFit *self, KsPhase phase) {
  self->divergence =
      ks_divergence_new(self->divergence.joint, 1, self->plan.kernel, phase.exaggeration);
  ks_shared_unref(self->optimiser);
  self->optimiser = ks_optimiser_new(self->layout, ks_divergence_evaluate, &self->divergence);
}

static void enlarge(KsDense *layout, double size) {
  double square = 0;
  for (gsize axis = 0; axis < layout->columns; axis++)
    square += ks_narrow_column_square(layout, axis) / (double)layout->columns;
  double factor = size * (double)layout->rows / sqrt(square);
  if (square > 0 && factor > 1)
    ks_narrow_scale(layout, factor);
}

KsStep ks_neighbour_fit_step(KsFit *fit) {
  KsNeighbourFit *self = fit->state;
  const KsPhase phases[] = {self->plan.early, self->plan.middle, self->plan.main};
  int all_steps = phases[0].steps + phases[1].steps + phases[2].steps, stage = 0, phase_end = 0;
  KsPhase phase = self->plan.main;
  for (gsize i = 0; i < G_N_ELEMENTS(phases) && phase_end <= self->steps; i++) {
    phase = phases[i];
    stage += phase_end > 0 && phase.steps > 0;
    phase_end += phase.steps;
  }
  if (self->steps > 0 && self->steps == self->plan.early.steps && !nudge_apart(fit))
    return KS_STEP_FAILED;
  if (self->steps == phase_end - phase.steps) {
    enlarge(self->layout, phase.size);
    begin_phase(self, phase);
  }

  KsStep outcome = ks_optimiser_step(fit->context, self->optimiser);
  if (outcome == KS_STEP_FAILED)
    return outcome;
  memcpy(self->layout->values, ks_optimiser_get_point(self->optimiser)->values,
         ks_dense_size(self->layout));
  /* Scaled so that exaggeration multiplies the attraction, and the rest is the divergence's own. */
  double value = self->divergence.exaggeration * ks_optimiser_get_value(self->optimiser);
  ks_fit_record_objective(fit, value - self->entropy, stage);
  self->steps = outcome == KS_STEP_DONE ? phase_end : self->steps + 1;
  if (phase_end == all_steps &&
      (self->steps % STEPS_BETWEEN_RECALLS == 0 || self->steps == all_steps) &&
      ks_strays_recall(self->divergence.joint, self->layout))
    begin_phase(self, self->plan.main);
  ks_row_order_undo(self->order, self->layout, fit->coordinates);
  fit->progress = (double)self->steps / all_steps;
  return self->steps == all_steps ? KS_STEP_DONE : KS_STEP_MORE;
}

void ks_neighbour_fit_clear(gpointer state) {
  KsNeighbourFit *self = state;
  ks_shared_unref(self->optimiser);
  ks_shared_unref(self->divergence.joint);
  ks_shared_unref(self->order);
  ks_shared_unref(self->layout);
}

double ks_neighbour_fit_peak_bytes(const KsSpec *spec, const KsShape *shape) {
  return ks_footprint_of_layout(spec, shape, 3 * ks_spec_get(spec, "perplexity"));
}
