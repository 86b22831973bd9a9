/* The semidefinite programme is solved for a factor Z = UR of K, over a smooth basis U (Weinberger,
 * Sha, Zhu and Saul, 2007). The plot shows Z's principal axes. */
#include "engine/routines/layouts/unfolding.h"
#include "engine/core/footprint.h"

#include "engine/core/sort.h"
#include "engine/routines/algebra/eigen.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/routines/spectral/axis-report.h"
#include "engine/routines/spectral/smooth-basis.h"

#include <cblas.h>
#include <math.h>

/* Z has this many columns, which leaves it room to turn over as it unfolds. */
#define RANK 10
#define STEPS 200
#define PREVIEW_STEPS 50
/* An axis with less than this share of the first one's deviation would be drawn as a line. */
#define FLAT 0.05

/* The eigensolver holds this many vectors for each that it finds. */
#define BASIS_COPIES 12

const KsParameter ks_parameter_basis = {
    .name = "basis",
    .title = "Basis",
    .help = "How many of the graph’s smoothest functions the layout is mixed from: more follows "
            "finer detail and more noise.",
    .type = KS_PARAMETER_INTEGER,
    .initial = 10,
    .allowed = {2, 100},
    .slider = {3, 40},
    .scale = KS_SLIDER_LOG,
};

/* Of the edges longer than zero; 1 if there are none, as under the cosine metric on one ray. */
static double find_median_length(const KsMatrix *lengths) {
  gsize edges = lengths->starts[lengths->rows], count = 0;
  g_autofree float *positive = g_new(float, edges);
  for (gsize e = 0; e < edges; e++)
    if (lengths->values[e] > 0)
      positive[count++] = lengths->values[e];
  ks_sort_floats(positive, count);
  return count ? positive[count / 2] : 1;
}

/* Scores on the first `count` principal axes of centred columns, and zeros past their number. */
static KsDense *find_principal_scores(KsContext *context, const KsDense *columns, gsize count) {
  g_autoptr(KsDense) scatter = ks_narrow_inner(columns, columns);
  g_autoptr(KsEigen) eigen = ks_eigen_dense(context, scatter);
  if (!eigen)
    return NULL;
  g_autoptr(KsDense) found = ks_narrow_columns(eigen->vectors, 0, MIN(count, columns->columns));
  g_autoptr(KsDense) axes = ks_dense_new(columns->columns, count);
  ks_narrow_set_columns(axes, 0, found);
  return ks_narrow_product(columns, axes);
}

/* Each axis keeps the direction that it had, so that the animation does not flip. */
static gboolean publish(KsFit *fit) {
  const KsUnfolding *state = fit->state;
  g_autoptr(KsDense) layout =
      ks_narrow_product(state->strain.basis, ks_optimiser_get_point(state->optimiser));
  g_autoptr(KsDense) scores = find_principal_scores(fit->context, layout, fit->dims);
  if (!scores)
    return FALSE;
  for (gsize axis = 0; axis < fit->dims; axis++) {
    double agreement = cblas_ddot((int)scores->rows, scores->values + axis, (int)fit->dims,
                                  fit->coordinates->values + axis, (int)fit->dims);
    ks_narrow_scale_column(scores, axis,
                           state->steps ? copysign(1, agreement) : ks_column_sign(scores, axis));
  }
  ks_narrow_set_columns(fit->coordinates, 0, scores);
  ks_fit_measure_axes(fit, (KsSupervision){0});
  return TRUE;
}

/* Sets the reward to UᵀMU, scaled so that its greatest eigenvalue is `stretch`. As UᵀLU = I, that
 * is about the excess at which the edges balance it, whatever the data's size. Returns the first
 * mix: the best-rewarded directions, with the average edge one unit long. */
static KsDense *set_reward(KsFit *fit, KsSupervision supervision) {
  KsStrain *strain = &((KsUnfolding *)fit->state)->strain;
  g_autoptr(KsDense) image = ks_supervision_apply(supervision, 1, strain->basis);
  strain->reward = ks_narrow_inner(strain->basis, image);
  g_autoptr(KsEigen) eigen = ks_eigen_dense(fit->context, strain->reward);
  if (!eigen)
    return NULL;
  ks_narrow_scale(strain->reward, ks_spec_get(&fit->spec, "stretch") / eigen->values->values[0]);
  gsize rank = MIN(MAX(RANK, fit->dims), strain->basis->columns);
  KsDense *mix = ks_narrow_columns(eigen->vectors, 0, rank);
  /* The weights of the edges add up to about nk/2. */
  ks_narrow_scale(mix, sqrt((double)(fit->data->rows * strain->graph->count) / (2 * (double)rank)));
  return mix;
}

gboolean ks_unfolding_start(KsFit *fit) {
  KsUnfolding *state = fit->state;
  KsStrain *strain = &state->strain;
  double share = fit->labels ? ks_spec_get(&fit->spec, "supervision") : 0;
  state->supervised = share > 0;
  fit->supervised_axes = state->supervised ? fit->dims : 0;
  g_autoptr(KsLabelKernel) labels = state->supervised ? ks_fit_get_label_kernel(fit) : NULL;
  strain->graph = labels || !state->supervised ? ks_fit_get_neighbour_graph(fit) : NULL;
  if (!strain->graph)
    return FALSE;
  strain->unit = find_median_length(strain->graph->lengths);
  strain->rigidity = ks_spec_get(&fit->spec, "rigidity");
  gsize count = (gsize)ks_fit_get_at_most(fit, "basis", (double)(fit->data->rows - 1));
  strain->basis =
      ks_smooth_basis_new(fit->context, strain->graph->weights, MAX(count, fit->dims), labels);
  g_autoptr(KsDense) mix = strain->basis ? set_reward(fit, (KsSupervision){labels, share}) : NULL;
  if (!mix)
    return FALSE;
  if (mix->columns < fit->dims)
    ks_fit_note_empty_axes(fit, mix->columns);
  state->optimiser = ks_optimiser_new(mix, ks_strain_evaluate, strain);
  return publish(fit);
}

/* Labels may reward too few directions: two classes reward one. The flat axes then show the
 * smoothest functions that are uncorrelated with the others, at half the last one's spread. */
static gboolean fill_flat_axes(KsFit *fit) {
  const KsDense *basis = ((KsUnfolding *)fit->state)->strain.basis;
  gsize kept = 1, axes = MIN(fit->dims, basis->columns);
  double least = FLAT * FLAT * ks_narrow_column_square(fit->coordinates, 0);
  while (kept < axes && ks_narrow_column_square(fit->coordinates, kept) >= least)
    kept++;
  if (kept == axes)
    return TRUE;
  g_autoptr(KsDense) shown = ks_narrow_columns(fit->coordinates, 0, kept);
  for (gsize axis = 0; axis < kept; axis++)
    ks_narrow_scale_column(shown, axis, 1 / sqrt(ks_narrow_column_square(shown, axis)));
  g_autoptr(KsDense) rest = ks_dense_copy(basis);
  ks_narrow_deflate(rest, shown, shown, basis);
  g_autoptr(KsDense) fill = find_principal_scores(fit->context, rest, axes - kept);
  if (!fill)
    return FALSE;
  double scale =
      sqrt(ks_narrow_column_square(fit->coordinates, kept - 1) / ks_narrow_column_square(fill, 0)) /
      2;
  for (gsize axis = 0; axis < fill->columns; axis++) {
    ks_narrow_scale_column(fill, axis, scale * ks_column_sign(fill, axis));
    ks_fit_name_axis(fit, kept + axis, "Smoothest remaining %" G_GSIZE_FORMAT, axis + 1);
  }
  ks_narrow_set_columns(fit->coordinates, kept, fill);
  fit->supervised_axes = kept;
  ks_fit_note(fit,
              "The labels unfold only %" G_GSIZE_FORMAT " of the axes, so the rest show the "
              "graph’s smoothest remaining directions.",
              kept);
  return TRUE;
}

/* A preview takes the cold fit's first steps: the plotted axes alone could not restore Z. */
KsStep ks_unfolding_step(KsFit *fit) {
  KsUnfolding *state = fit->state;
  KsStep outcome = ks_optimiser_step(fit->context, state->optimiser);
  state->steps++;
  if (outcome == KS_STEP_FAILED || !publish(fit))
    return KS_STEP_FAILED;
  ks_fit_record_objective(fit, -ks_optimiser_get_value(state->optimiser), 0);
  int length = fit->warm ? PREVIEW_STEPS : STEPS;
  fit->progress = (double)state->steps / length;
  if (outcome == KS_STEP_MORE && state->steps < length)
    return KS_STEP_MORE;
  return !state->supervised || fill_flat_axes(fit) ? KS_STEP_DONE : KS_STEP_FAILED;
}

void ks_unfolding_clear(gpointer state) {
  KsUnfolding *unfolding = state;
  ks_shared_unref(unfolding->optimiser);
  ks_strain_clear(&unfolding->strain);
}

double ks_unfolding_peak_bytes(const KsSpec *spec, const KsShape *shape) {
  return ks_footprint_of_graph(spec, shape) +
         BASIS_COPIES * ks_spec_get(spec, "basis") * (double)shape->rows * sizeof(double);
}
