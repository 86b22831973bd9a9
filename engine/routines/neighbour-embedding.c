#include "engine/routines/neighbour-embedding.h"

#include "engine/routines/first-layout.h"
#include "engine/routines/placement.h"

#include <string.h>

#define PREVIEW_STEPS 30
#define BRACE 0.005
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

static KsMetric get_metric(const KsFit *fit) {
  return (KsMetric)ks_spec_get(&fit->spec, "metric");
}

gboolean ks_embedding_start(KsFit *fit, KsEmbeddingPlan plan) {
  KsEmbedding *self = fit->state;
  if (fit->warm) {
    plan.early.steps = 0;
    plan.main.steps = PREVIEW_STEPS;
  }
  double perplexity = ks_fit_get_at_most(fit, "perplexity", ks_perplexity_highest(fit->data->rows));
  self->plan = plan;
  self->divergence = (KsDivergence){
      .joint = ks_joint_probabilities_get(fit->context, fit->data, get_metric(fit), perplexity),
      .kernel = plan.kernel,
      .tether = plan.tether,
  };
  if (!self->divergence.joint)
    return FALSE;
  g_autoptr(KsDense) first = fit->warm ? ks_shared_ref(fit->warm) : ks_first_layout(fit);
  if (first)
    memcpy(fit->coordinates->values, first->values, ks_dense_size(first));
  return first != NULL;
}

/* Exaggeration can press a cluster into one point, where no force would part its rows again. */
static gboolean nudge_apart(KsFit *fit) {
  g_autoptr(KsDense) first = ks_first_layout(fit);
  for (gsize k = 0; first && k < first->rows * first->columns; k++)
    fit->coordinates->values[k] += NUDGE * first->values[k];
  return first != NULL;
}

static void begin_phase(KsFit *fit, KsPhase phase) {
  KsEmbedding *self = fit->state;
  self->divergence.exaggeration = phase.exaggeration;
  self->divergence.brace = BRACE * MAX(1 - 1 / phase.exaggeration, 0) / phase.exaggeration;
  ks_shared_unref(self->optimiser);
  self->optimiser = ks_optimiser_new(fit->coordinates, ks_divergence_evaluate, &self->divergence);
}

KsStep ks_embedding_step(KsFit *fit) {
  KsEmbedding *self = fit->state;
  int early_steps = self->plan.early.steps, all_steps = early_steps + self->plan.main.steps;
  gboolean early = self->steps < early_steps;
  if (early_steps > 0 && self->steps == early_steps && !nudge_apart(fit))
    return KS_STEP_FAILED;
  if (self->steps == 0 || self->steps == early_steps)
    begin_phase(fit, early ? self->plan.early : self->plan.main);

  KsStep outcome = ks_optimiser_step(fit->context, self->optimiser);
  if (outcome == KS_STEP_FAILED)
    return outcome;
  memcpy(fit->coordinates->values, ks_optimiser_get_point(self->optimiser)->values,
         ks_dense_size(fit->coordinates));
  int phase_end = early ? early_steps : all_steps;
  self->steps = outcome == KS_STEP_DONE ? phase_end : self->steps + 1;
  fit->progress = (double)self->steps / all_steps;
  return self->steps == all_steps ? KS_STEP_DONE : KS_STEP_MORE;
}

gboolean ks_embedding_place(KsFit *fit, const KsMatrix *rows, KsDense *out) {
  return ks_place_by_neighbours(fit->context, rows, fit->data, get_metric(fit), fit->coordinates,
                                out);
}

void ks_embedding_clear(gpointer state) {
  KsEmbedding *self = state;
  ks_shared_unref(self->optimiser);
  ks_shared_unref(self->divergence.joint);
}
