#include "ui/plot/mechanism.h"

#include "datasets/groups/features.h"
#include "engine/core/fairness.h"
#include "engine/routines/layouts/random-features.h"
#include "engine/routines/neighbours/neighbours.h"

#include <math.h>

#define USUAL_NEIGHBOURS 5
#define MOST_FRAMES 200

const char *const ks_shows_names[] = {"nothing", "kernel",   "links", "forces",
                                      "axes",    "features", "steps", NULL};

static void clear_mechanism(gpointer data) {
  KsMechanism *mechanism = data;
  gpointer shared[] = {mechanism->embedding, mechanism->kernel, mechanism->projections,
                       mechanism->data, mechanism->levels};
  for (gsize i = 0; i < G_N_ELEMENTS(shared); i++)
    ks_shared_unref(shared[i]);
  g_strfreev(mechanism->data_names);
  g_clear_pointer(&mechanism->links, g_array_unref);
  g_clear_pointer(&mechanism->steps, g_array_unref);
  g_clear_pointer(&mechanism->frames, g_ptr_array_unref);
}

static const char *find_refusal(KsShows kind, const KsEmbedding *embedding) {
  const KsSpec *spec = &embedding->spec;
  const KsProblem *problem = embedding->problem;
  if (kind == KS_SHOWS_AXES)
    return problem->train->columns != 2 || problem->shape.only_distances
               ? "Axes are drawn on data with two features, such as a painting."
           : !embedding->model ? "The axes are drawn when the fit has finished."
                               : NULL;
  if (kind == KS_SHOWS_STEPS)
    return ks_spec_shows_steps(spec) ? NULL : "This fit has no steps. UKDR, t-SNE and UMAP have.";
  if (problem->train->rows > KS_MECHANISM_ROWS)
    return "This is drawn for up to 2,500 training rows: lower Rows.";
  if (kind == KS_SHOWS_KERNEL && !spec->method->kernel)
    return "This method has no kernel.";
  if (kind == KS_SHOWS_FORCES && (!g_str_equal(spec->method->name, "tsne") ||
                                  embedding->coordinates->columns != 2 || problem->test->rows))
    return "Forces are drawn for t-SNE on two axes, with no rows held out.";
  if (kind == KS_SHOWS_FEATURES && !(ks_spec_find(spec, "map") && ks_spec_is(spec, "map", "rsf")))
    return "This method has no random features. UKDR has, with the map rsf.";
  return NULL;
}

static gboolean find_kernel(KsContext *context, KsMechanism *mechanism) {
  const KsEmbedding *embedding = mechanism->embedding;
  gsize count = embedding->problem->train->rows;
  g_autofree guint32 *rows = g_new(guint32, count);
  for (guint32 row = 0; row < count; row++)
    rows[row] = row;
  mechanism->kernel =
      ks_fit_sample_kernel(context, embedding->problem, &embedding->spec, (KsChosen){rows, count});
  return mechanism->kernel != NULL;
}

static gboolean find_links(KsContext *context, KsMechanism *mechanism) {
  const KsSpec *spec = &mechanism->embedding->used;
  const KsMatrix *train = mechanism->embedding->problem->train;
  gsize count =
      ks_spec_find(spec, "neighbors") ? (gsize)ks_spec_get(spec, "neighbors") : USUAL_NEIGHBOURS;
  g_autoptr(KsNeighbours) near = ks_neighbours_get(
      context, train, train, ks_spec_find(spec, "metric") ? ks_spec_get_metric(spec) : 0, count);
  mechanism->links = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (gsize k = 0; near && k < train->rows * near->count; k++) {
    const guint32 ends[] = {(guint32)(k / near->count), near->entries[k].row};
    g_array_append_vals(mechanism->links, ends, 2);
  }
  return near != NULL;
}

static gboolean find_features(KsContext *context, KsMechanism *mechanism) {
  const KsEmbedding *embedding = mechanism->embedding;
  g_autoptr(KsProjections) projections = ks_projections_get(
      context, embedding->problem->train, (gsize)ks_spec_get(&embedding->used, "features"),
      ks_random_features_need_centring(&embedding->problem->shape), embedding->problem->seed);
  if (projections) {
    mechanism->projections = ks_shared_ref(projections->values);
    mechanism->bias =
        ks_spec_is_given(&embedding->spec, "bias")
            ? ks_spec_get(&embedding->spec, "bias")
            : ks_projections_quantile(projections, ks_spec_get(&embedding->used, "sparsity"));
  }
  return projections != NULL;
}

static void show_data(const KsPrepared *prepared, KsMechanism *mechanism) {
  const KsProblem *problem = mechanism->embedding->problem;
  g_autoptr(KsDense) features = ks_dense_new(ks_problem_count_points(problem), 2);
  for (gsize k = 0; k < 2 * features->rows; k++)
    features->values[k] = ks_row_get(ks_problem_row(problem, k / 2), k % 2);
  mechanism->data = ks_positions_new(features, ks_first_plane.axes, NULL, KS_ALIGN_NONE);
  mechanism->data_names = g_new0(char *, 3);
  for (gsize side = 0; side < 2; side++)
    mechanism->data_names[side] = ks_feature_get_name(prepared, side);
}

static gboolean find_axes(KsContext *context, const KsPrepared *prepared, KsMechanism *mechanism) {
  show_data(prepared, mechanism);
  const KsPositions *data = mechanism->data;
  g_autoptr(KsMatrix) grid = ks_matrix_new((gsize)KS_MECHANISM_GRID * KS_MECHANISM_GRID, 2);
  for (gsize k = 0; k < 2 * grid->rows; k++) {
    gsize cell = k % 2 ? k / 2 / KS_MECHANISM_GRID : k / 2 % KS_MECHANISM_GRID;
    grid->values[k] = (float)(data->centre[k % 2] +
                              data->unit * (2.0 * (double)cell / (KS_MECHANISM_GRID - 1) - 1));
  }
  mechanism->levels = ks_dense_new(grid->rows, mechanism->embedding->model->dims);
  return ks_model_place(context, mechanism->embedding->model, grid, mechanism->levels);
}

static gboolean find_steps(KsContext *context, const KsPositions *shown, KsMechanism *mechanism) {
  mechanism->frames = g_ptr_array_new_with_free_func(ks_shared_unref);
  mechanism->steps = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(KsFit) fit =
      ks_fit_start(context, mechanism->embedding->problem, &mechanism->embedding->spec, NULL);
  for (double next = 0; fit && ks_context_check(context);) {
    if (fit->finished || fit->progress >= next) {
      g_autoptr(KsEmbedding) now = ks_fit_take_embedding(fit);
      if (!now)
        return FALSE;
      g_ptr_array_add(
          mechanism->frames,
          ks_positions_new_oriented(now->coordinates, ks_first_plane.axes, shown->orientation));
      g_array_append_val(mechanism->steps, now->steps);
      next = fit->progress + 1.0 / MOST_FRAMES;
    }
    if (fit->finished || !ks_fit_step(fit))
      return fit->finished;
  }
  return FALSE;
}

KsMechanism *ks_mechanism_new(KsContext *context, KsShows kind, const KsPrepared *prepared,
                              const KsEmbedding *embedding, const KsPositions *shown) {
  g_autoptr(KsMechanism) mechanism = ks_shared_new(sizeof *mechanism, clear_mechanism);
  *mechanism =
      (KsMechanism){kind, ks_shared_ref(embedding), .refusal = find_refusal(kind, embedding)};
  if (kind == KS_SHOWS_KERNEL && !mechanism->refusal && embedding->problem->train->columns == 2 &&
      !embedding->problem->shape.only_distances)
    show_data(prepared, mechanism);
  gboolean found =
      mechanism->refusal || (kind == KS_SHOWS_LINKS      ? find_links(context, mechanism)
                             : kind == KS_SHOWS_AXES     ? find_axes(context, prepared, mechanism)
                             : kind == KS_SHOWS_FEATURES ? find_features(context, mechanism)
                             : kind == KS_SHOWS_STEPS    ? find_steps(context, shown, mechanism)
                                                         : find_kernel(context, mechanism));
  return found ? g_steal_pointer(&mechanism) : NULL;
}

void ks_mechanism_find_forces(const KsMechanism *mechanism, gsize point, double attraction[2],
                              double repulsion[2]) {
  const KsDense *z = mechanism->embedding->coordinates, *p = mechanism->kernel;
  double p_sum = 0, q_sum = 0,
         exaggeration = ks_spec_get(&mechanism->embedding->used, "exaggeration");
  for (gsize i = 0; i < p->rows; i++)
    for (gsize k = 0; k < i; k++) {
      double x = z->values[2 * i] - z->values[2 * k],
             y = z->values[2 * i + 1] - z->values[2 * k + 1];
      p_sum += ks_dense_row(p, i)[k];
      q_sum += 1 / (1 + x * x + y * y);
    }
  attraction[0] = attraction[1] = repulsion[0] = repulsion[1] = 0;
  for (gsize k = 0; k < p->rows; k++) {
    const double to[] = {z->values[2 * k] - z->values[2 * point],
                         z->values[2 * k + 1] - z->values[2 * point + 1]};
    double closeness = 1 / (1 + to[0] * to[0] + to[1] * to[1]);
    for (int side = 0; side < 2; side++) {
      attraction[side] += exaggeration * ks_dense_row(p, point)[k] / p_sum * closeness * to[side];
      repulsion[side] -= closeness * closeness / q_sum * to[side];
    }
  }
}
