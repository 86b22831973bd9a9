#include "ui/study/sweep.h"

#include "datasets/loading/load.h"

#include <math.h>

static void clear_plan(gpointer data) {
  KsSweepPlan *plan = data;
  ks_shared_unref(plan->prepared);
  ks_shared_unref(plan->reference);
}

KsSweepPlan *ks_sweep_plan_new(const KsPrepared *prepared, const KsPanelState *state,
                               const KsParameter *parameter, const KsPositions *reference) {
  KsSweepPlan *plan = ks_shared_new(sizeof *plan, clear_plan);
  *plan = (KsSweepPlan){ks_shared_ref(prepared),
                        state->features,
                        state->spec,
                        parameter,
                        .axes = {state->plane.axes[0], state->plane.axes[1]},
                        .reference = ks_shared_ref(reference)};
  if (!parameter) {
    plan->first_seed = MIN(prepared->split->options.seed, G_MAXUINT64 - KS_SWEEP_STEPS + 1);
    plan->start = prepared->split->options.seed - plan->first_seed;
    for (; plan->values.count < KS_SWEEP_STEPS; plan->values.count++)
      plan->values.at[plan->values.count] = (double)plan->values.count;
    return plan;
  }
  const KsShape *shape = &prepared->problem->shape;
  double current = ks_spec_get(&state->spec, parameter->name);
  /* A sigma that is not given has no value of its own: it follows the bandwidth. */
  gboolean automatic = isnan(current) && !parameter->instead_of;
  plan->values = ks_values_spread(parameter, shape, KS_SWEEP_STEPS - automatic);
  if (automatic || !isnan(current))
    plan->start = ks_values_include(&plan->values, parameter, shape, current);
  return plan;
}

KsSpec ks_sweep_plan_get_spec(const KsSweepPlan *plan, gsize index) {
  KsSpec spec = plan->spec;
  if (plan->parameter)
    ks_spec_set(&spec, plan->parameter->name, plan->values.at[index]);
  return spec;
}

guint64 ks_sweep_plan_get_seed(const KsSweepPlan *plan, gsize index) {
  return plan->parameter ? plan->prepared->split->options.seed : plan->first_seed + index;
}

static KsPrepared *prepare_with_seed(KsContext *context, const KsPrepared *prepared, guint64 seed) {
  if (seed == prepared->split->options.seed)
    return ks_shared_ref(prepared);
  g_auto(KsDataOptions) options = {0};
  ks_data_options_copy(&options, &prepared->split->options);
  options.seed = seed;
  g_autoptr(KsDataset) dataset = ks_data_options_load_alike(&options, &prepared->split->options)
                                     ? ks_shared_ref(prepared->split->dataset)
                                     : ks_dataset_load(&options, context, &context->error);
  return dataset ? ks_prepare(dataset, &options, context, &context->error) : NULL;
}

/* Lays out the reference's points in the order of another split. Rows that it lacks lie at the
 * centre of the others, where they have no say in the alignment. */
static KsPoint *match_rows(const KsSweepStep *reference, const guint32 *rows, gsize count) {
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  for (gsize i = 0; i < reference->positions->count; i++)
    g_hash_table_insert(places, GUINT_TO_POINTER(reference->source_rows[i]),
                        &reference->positions->points[i]);
  double x = 0, y = 0, found = 0;
  for (gsize i = 0; i < count; i++) {
    const KsPoint *place = g_hash_table_lookup(places, GUINT_TO_POINTER(rows[i]));
    if (place) {
      x += place->x;
      y += place->y;
      found++;
    }
  }
  KsPoint centre = {(float)(x / MAX(found, 1)), (float)(y / MAX(found, 1))};
  KsPoint *points = g_new(KsPoint, count);
  for (gsize i = 0; i < count; i++) {
    const KsPoint *place = g_hash_table_lookup(places, GUINT_TO_POINTER(rows[i]));
    points[i] = place ? *place : centre;
  }
  return points;
}

static void lay_out(const KsSweepPlan *plan, const KsEmbedding *embedding,
                    const KsSweepStep *neighbour, KsSweepStep *step) {
  const KsDense *coordinates = embedding->coordinates;
  gboolean has_axes = MAX(plan->axes[0], plan->axes[1]) < coordinates->columns;
  step->axes[0] = has_axes ? plan->axes[0] : 0;
  step->axes[1] = has_axes ? plan->axes[1] : 1;
  const KsPositions *reference = neighbour ? neighbour->positions : plan->reference;
  g_autofree KsPoint *points = neighbour && step->source_rows
                                   ? match_rows(neighbour, step->source_rows, coordinates->rows)
                                   : NULL;
  KsPositions matched = {.count = coordinates->rows, .points = points};
  step->positions = ks_positions_new(coordinates, step->axes, points ? &matched : reference,
                                     ks_spec_has_ordered_axes(&embedding->spec) ? KS_ALIGN_FLIP
                                                                                : KS_ALIGN_ROTATE);
}

static gboolean fit_step(KsTask *task, const KsSweepPlan *plan, gsize index,
                         const KsSweepStep *neighbour, KsSweepStep *step) {
  KsContext *context = ks_task_get_context(task);
  g_autoptr(KsPrepared) shared =
      prepare_with_seed(context, plan->prepared, ks_sweep_plan_get_seed(plan, index));
  g_autoptr(KsPrepared) prepared =
      shared ? ks_prepared_get_for_panel(context, shared, plan->features) : NULL;
  KsSpec spec = ks_sweep_plan_get_spec(plan, index);
  double began = ks_task_get_seconds(task);
  g_autoptr(KsEmbedding) embedding =
      prepared ? ks_fit_run(context, prepared->problem, &spec) : NULL;
  g_autoptr(KsScoredEmbedding) scored =
      embedding
          ? ks_scored_new(context, embedding, &ks_first_plane, ks_task_get_seconds(task) - began)
          : NULL;
  if (!scored)
    return FALSE;
  step->errors = scored->plane_errors;
  if (plan->parameter) {
    step->scored = ks_shared_ref(scored);
  } else {
    step->colouring = ks_colouring_new_for_label(prepared);
    step->source_rows =
        g_memdup2(prepared->split->source_rows, embedding->coordinates->rows * sizeof(guint32));
  }
  lay_out(plan, embedding, neighbour, step);
  return TRUE;
}

static void clear_step(gpointer data) {
  KsSweepStep *step = data;
  g_free(step->failure);
  ks_shared_unref(step->positions);
  ks_shared_unref(step->scored);
  ks_shared_unref(step->colouring);
  g_free(step->source_rows);
}

static void clear_sweep(gpointer data) {
  for (gsize i = 0; i < KS_MAXIMUM_VALUES; i++)
    ks_shared_unref(((KsSweep *)data)->steps[i]);
}

static KsSweep *copy_sweep(const KsSweep *sweep) {
  KsSweep *copy = ks_shared_new(sizeof *copy, clear_sweep);
  for (gsize i = 0; i < KS_MAXIMUM_VALUES; i++)
    copy->steps[i] = ks_shared_ref(sweep->steps[i]);
  return copy;
}

/* The closest picture on the way back to the start, or NULL. */
static const KsSweepStep *find_neighbour(const KsSweep *sweep, gsize index, gsize start) {
  while (index != start) {
    index = index < start ? index + 1 : index - 1;
    if (sweep->steps[index]->positions)
      return sweep->steps[index];
  }
  return NULL;
}

static gboolean run_sweep(KsTask *task, gconstpointer data) {
  const KsSweepPlan *plan = data;
  KsContext *context = ks_task_get_context(task);
  g_autoptr(KsSweep) sweep = ks_shared_new(sizeof *sweep, clear_sweep);
  for (gsize done = 0; done < plan->values.count; done++) {
    gsize index = done <= plan->start ? plan->start - done : done;
    KsSweepStep *step = sweep->steps[index] = ks_shared_new(sizeof *step, clear_step);
    if (!fit_step(task, plan, index, find_neighbour(sweep, index, plan->start), step)) {
      g_autoptr(GError) error = NULL;
      ks_context_propagate(context, &error);
      step->failure = g_strdup(error->message);
    }
    if (!ks_context_check(context))
      return FALSE;
    g_autoptr(KsSweep) copy = copy_sweep(sweep);
    ks_task_publish(task, copy);
  }
  return TRUE;
}

void ks_lane_sweep(KsLane *lane, const KsSweepPlan *plan) {
  ks_lane_submit(lane, run_sweep, plan, KS_REPLACE_NOW);
}
