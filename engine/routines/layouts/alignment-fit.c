#include "engine/routines/layouts/alignment-fit.h"

#include "engine/routines/algebra/narrow.h"
#include "engine/routines/layouts/first-layout.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#define PREVIEW_STEPS 20
#define MATCHING_STEPS 10
#define EVEN_ROWS 20000.0
#define PREVIEW_MATCHING_STEPS 6

typedef struct {
  int steps;
  double exaggeration; /* Of the opening's pull; 0 after the opening. */
  double diagonal;     /* The alignment's g. */
  double size; /* The deviation that it starts from, over √n. Too little closes the gaps. */
  double core;
  /* The power of the rows, beyond EVEN_ROWS, by which the size grows. Clusters swell in this stage,
   * and large ones are slow to make way for each other. */
  double growth;
} Stage;

static const Stage stages[] = {
    {.steps = 40, .exaggeration = 4},
    {.steps = 40, .exaggeration = 1.7, .size = 0.1},
    {.steps = 30, .diagonal = 10, .size = 0.25, .growth = 0.1},
    {.steps = 30, .diagonal = 0.7, .size = 0.6, .core = 0.4},
};
#define STAGES G_N_ELEMENTS(stages)

static double measure_deviation(const KsDense *centred) {
  int size = (int)(centred->rows * centred->columns);
  return cblas_dnrm2(size, centred->values, 1) / sqrt(size);
}

static gboolean lay_out(KsContext *context, KsAlignmentFit *self, const KsDense *point) {
  g_autoptr(KsDense) layout = self->map->forward(context, self->map, point);
  if (!layout)
    return FALSE;
  ks_narrow_centre(layout);
  KS_SHARED_SET(self->layout, layout);
  return TRUE;
}

static gboolean evaluate(KsContext *context, const KsDense *point, double *value, KsDense *gradient,
                         gpointer data) {
  KsAlignmentFit *self = data;
  if (!lay_out(context, self, point))
    return FALSE;
  g_autoptr(KsDense) slope = ks_dense_new(self->layout->rows, point->columns);
  if (stages[self->stage].exaggeration > 0
          ? !ks_divergence_evaluate(context, self->layout, value, slope, &self->opening)
          : !ks_alignment_evaluate(context, self->layout, value, slope, &self->alignment))
    return FALSE;
  ks_narrow_centre(slope);
  g_autoptr(KsDense) mapped = self->map->backward(context, self->map, slope);
  if (mapped)
    memcpy(gradient->values, mapped->values, ks_dense_size(mapped));
  return mapped != NULL;
}

static gboolean is_sparse(const KsAlignmentFit *self) {
  return ks_matrix_is_sparse(self->input->values) && self->input->off_diagonal > 0;
}

static void begin_stage(const KsFit *fit, KsAlignmentFit *self) {
  Stage stage = stages[self->stage];
  gsize rows = fit->data->rows;
  g_autoptr(KsDense) point = ks_dense_copy(ks_optimiser_get_point(self->optimiser));
  double deviation = measure_deviation(self->layout);
  /* A dense kernel, or a Gaussian one on the plot, finds its own size. */
  if (stage.size > 0 && !fit->warm && deviation > 0 && is_sparse(self) &&
      self->alignment.output == KS_OUTPUT_CAUCHY)
    ks_narrow_scale(point, stage.size * pow(fmax((double)rows / EVEN_ROWS, 1), stage.growth) *
                               sqrt((double)rows) / deviation);
  if (stage.exaggeration > 0)
    self->opening = ks_divergence_new(self->input->values, self->input->off_diagonal,
                                      self->alignment.output, stage.exaggeration);
  self->alignment.diagonal = stage.diagonal;
  self->alignment.core = self->alignment.output == KS_OUTPUT_CAUCHY ? stage.core : 0;
  ks_shared_unref(self->optimiser);
  self->optimiser = ks_optimiser_new(point, evaluate, self);
}

static void publish(KsFit *fit, const KsAlignmentFit *self) {
  ks_row_order_undo(self->order, self->layout, fit->coordinates);
  if (self->map->loadings) {
    g_autoptr(KsDense) loadings =
        self->map->loadings(self->map, ks_optimiser_get_point(self->optimiser));
    KS_SHARED_SET(fit->loadings, loadings);
  }
}

static KsDense *get_first_layout(KsFit *fit, const KsRowOrder *order) {
  g_autoptr(KsDense) first = fit->warm ? ks_shared_ref(fit->warm) : ks_first_layout(fit);
  return first ? ks_row_order_apply(order, first) : NULL;
}

gboolean ks_alignment_fit_start(KsFit *fit, KsAlignmentFit *self, KsFeatureMap *map,
                                KsInputKernel *input) {
  self->map = map;
  self->input = input;
  self->alignment =
      (KsAlignment){input, (KsOutputKernel)ks_spec_get(&fit->spec, "output-kernel"), 1, 0};
  if (!map || !input)
    return FALSE;
  while (fit->warm ? self->stage < STAGES - 1
                   : !is_sparse(self) && stages[self->stage].exaggeration > 0)
    self->stage++;
  g_autoptr(KsDense) first = get_first_layout(fit, self->order);
  g_autoptr(KsDense) point =
      first ? ks_feature_map_match(fit->context, map, first,
                                   fit->warm ? PREVIEW_MATCHING_STEPS : MATCHING_STEPS)
            : NULL;
  if (!point || !lay_out(fit->context, self, point))
    return FALSE;
  self->optimiser = ks_optimiser_new(point, evaluate, self);
  publish(fit, self);
  return TRUE;
}

KsStep ks_alignment_fit_step(KsFit *fit, KsAlignmentFit *self) {
  if (self->steps == 0)
    begin_stage(fit, self);
  KsStep outcome = ks_optimiser_step(fit->context, self->optimiser);
  if (outcome == KS_STEP_FAILED ||
      (outcome == KS_STEP_DONE &&
       !lay_out(fit->context, self, ks_optimiser_get_point(self->optimiser))))
    return KS_STEP_FAILED;
  publish(fit, self);
  Stage stage = stages[self->stage];
  double value = -ks_optimiser_get_value(self->optimiser);
  ks_fit_record_objective(fit, stage.exaggeration > 0 ? value / self->input->off_diagonal : value,
                          (int)self->stage);

  int length = fit->warm ? PREVIEW_STEPS : stage.steps;
  self->steps = outcome == KS_STEP_DONE ? length : self->steps + 1;
  double done = (double)self->steps / length, count = STAGES;
  fit->progress = fit->warm ? done : ((double)self->stage + done) / count;
  if (self->steps == length) {
    self->steps = 0;
    self->stage++;
  }
  return self->stage == STAGES ? KS_STEP_DONE : KS_STEP_MORE;
}

KsModel *ks_alignment_fit_make_model(KsFit *fit, const KsAlignmentFit *self) {
  return self->map->make_model(fit->context, self->map, ks_optimiser_get_point(self->optimiser));
}

void ks_alignment_fit_clear(KsAlignmentFit *self) {
  ks_shared_unref(self->map);
  ks_shared_unref(self->input);
  ks_shared_unref(self->order);
  ks_shared_unref(self->optimiser);
  ks_shared_unref(self->layout);
}
