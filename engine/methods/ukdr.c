/* Unsupervised kernel dimension reduction (Wang, Sha and Jordan, 2010). */
#include "engine/core/fairness.h"
#include "engine/core/footprint.h"
#include "engine/routines/layouts/alignment-fit.h"
#include "engine/routines/layouts/block-map.h"
#include "engine/routines/layouts/dependence-fit.h"
#include "engine/routines/layouts/first-layout.h"
#include "engine/routines/layouts/ridge-map.h"
#include "engine/routines/neighbours/neighbour-graph.h"
#include "engine/routines/placers/neighbours.h"
#include "engine/routines/spectral/kernel-sample.h"
#include "engine/routines/spectral/kernel.h"

/* Under the published objectives, perplexity falls a stage at a time from this to the value given.
 */
#define FIRST_PERPLEXITY 20
#define NORMALISED_PERPLEXITY 25
/* A perplexity near a cluster's size draws the cluster as a dot. */
#define ROWS_A_NEIGHBOUR 6
#define STAGE_STEPS 50
#define SPREAD 2
#define LINEAR_SPREAD 4
#define RBF_PERPLEXITY 5
#define RBF_LAZINESS 0.5
#define FEWEST_FEATURES 4096
#define CONDITIONAL_ROW_LIMIT 1000
#define BLOCK_ROWS 640
#define PREVIEW_BLOCK_ROWS 160
/* Fewer rows than this are quick enough to preview whole. */
#define WHOLE_PREVIEW_ROWS 800
#define FREE_PREVIEW_ROWS 12000

typedef struct {
  KsDependenceFit published; /* First, for its functions take the state for their own. */
  KsAlignmentFit normalised;
} State;

/* Wx has the row's length for its deviation, so this reaches a sparsity of about 98%. */
static void fit_bias(const KsShape *shape, KsRange *slider) {
  double length = ks_random_features_need_centring(shape)
                      ? shape->typical_distance / G_SQRT2
                      : MAX(shape->typical_norm, shape->typical_distance / 2);
  *slider = (KsRange){0, 2 * length};
}

#define PARAMETER(...) (&(const KsParameter){__VA_ARGS__})
#define AS_PUBLISHED(value) .otherwise = {"objective", "hsic|conditional", value}
#define CHOICES(...)                                                                               \
  .type = KS_PARAMETER_CHOICE, .choices = (const char *const[]) {                                  \
    __VA_ARGS__, NULL                                                                              \
  }

static const KsParameter bandwidth =
    KS_PARAMETER_BANDWIDTH(.when = "input-kernel", .is = "gaussian", .main = TRUE);
static const KsParameter sigma = KS_PARAMETER_SIGMA(.when = "input-kernel", .is = "gaussian");
static const KsParameter held_out = KS_PARAMETER_HELD_OUT(.when = "map", .is = "rbf|rsf");

static const KsParameter *const parameters[] = {
    PARAMETER(.name = "sparsity", .title = "Sparsity",
              .help = "The share of the random features that are zero: very sparse features "
                      "break clusters into fragments.",
              .initial = 0.75, .allowed = {0.01, 0.9999}, .slider = {0.5, 0.999},
              .scale = KS_SLIDER_LOG_REST, .percent = TRUE, .main = TRUE, .when = "map",
              .is = "rsf"),
    PARAMETER(.name = "bias", .title = "Bias",
              .help = "The threshold b of the random features [Wx > b], which otherwise follows "
                      "from the sparsity.",
              .initial = NAN, .allowed = {-1e15, 1e15}, .fit_slider = fit_bias, .when = "map",
              .is = "rsf", .instead_of = "sparsity"),
    PARAMETER(.name = "features", .title = "Features",
              .help = "How many random features to draw; by default 4,096, or twice the rows "
                      "between 2,048 and 5,000.",
              .type = KS_PARAMETER_INTEGER, .initial = NAN, .allowed = {8, 32768},
              .slider = {64, 16384}, .scale = KS_SLIDER_LOG, .when = "map", .is = "rsf"),
    PARAMETER(.name = "perplexity", .title = "Perplexity",
              .help = "About how many neighbours each row is drawn towards: more gives tighter "
                      "clusters with less shape. Under the normalised objective the default is 25, "
                      "or a sixth of the rows; above 200,000 rows it is 10.",
              .initial = NAN, AS_PUBLISHED(5), .allowed = {1, 200}, .slider = {2, 50},
              .fit_slider = ks_perplexity_fit_slider, .scale = KS_SLIDER_LOG, .main = TRUE,
              .when = "input-kernel", .is = "walk"),
    &bandwidth,
    &sigma,
    PARAMETER(.name = "spread", .title = "Spread",
              .help = "The layout’s standard deviation in widths of the output kernel, by default "
                      "2, or 4 for the linear map: more shrinks clusters towards dots.",
              .initial = NAN, .allowed = {0.01, 100}, .slider = {0.5, 10}, .scale = KS_SLIDER_LOG,
              .when = "objective", .is = "hsic|conditional"),
    PARAMETER(.name = "laziness", .title = "Laziness",
              .help = "The walk’s chance of staying put, which ties a row to its own neighbours "
                      "as well as to rows that share them; 0 is the paper’s kernel.",
              .initial = 0.8, AS_PUBLISHED(0.65), .allowed = {0, 0.95}, .when = "input-kernel",
              .is = "walk"),
    PARAMETER(.name = "map", .title = "Features from",
              .help = "What the coordinates are linear in: a radial unit for each row, random "
                      "sparse features, or the data itself.",
              .needs_features = "rsf|linear", CHOICES("rbf", "rsf", "linear")),
    PARAMETER(.name = "input-kernel", .title = "Input kernel",
              .help = "How alike two rows are: by where random walks from them lead, or by a "
                      "Gaussian of their straight-line distance.",
              CHOICES("walk", "gaussian")),
    &ks_parameter_output_kernel,
    &ks_parameter_whiten,
    PARAMETER(.name = "objective", .title = "Objective",
              .help = "Normalised HSIC keeps the inside of each cluster; plain HSIC, the paper’s, "
                      "presses clusters flat; conditional minimises the variance left unexplained, "
                      "and is much slower.",
              CHOICES("normalised", "hsic", "conditional")),
    &ks_parameter_epsilon,
    &ks_parameter_metric,
    &held_out,
    &ks_parameter_dims,
    NULL,
};

static gboolean is_normalised(const KsSpec *spec) {
  return ks_spec_is(spec, "objective", "normalised");
}

/* Other settings take n² time for each stop. */
static gboolean blends_previews(const KsSpec *spec) {
  return is_normalised(spec) && ks_spec_is(spec, "map", "rbf|rsf") &&
         ks_spec_is(spec, "input-kernel", "walk") && ks_spec_is(spec, "output-kernel", "cauchy") &&
         ks_spec_count_dims(spec) <= 2;
}

static gsize row_limit(const KsSpec *spec) {
  if (ks_spec_is(spec, "objective", "conditional"))
    return CONDITIONAL_ROW_LIMIT;
  if (ks_spec_is(spec, "input-kernel", "gaussian"))
    return KS_DENSE_ROW_LIMIT;
  return ks_spec_is(spec, "map", "rsf")
             ? KS_MAPPED_ROW_LIMIT
             : ks_repel_row_limit((KsOutputKernel)ks_spec_get(spec, "output-kernel"),
                                  ks_spec_count_dims(spec));
}

static double count_features(const KsSpec *spec, gsize rows) {
  double count = ks_spec_get(spec, "features");
  double together = rows > KS_DENSE_ROW_LIMIT ? BLOCK_ROWS : (double)rows;
  return isnan(count) ? MAX(2 * together, FEWEST_FEATURES) : count;
}

static KsFeatureMap *map_features(KsFit *fit, const KsProjections *projections, double bias,
                                  double *sparsity) {
  gboolean is_quick = fit->warm && fit->data->rows > WHOLE_PREVIEW_ROWS;
  if (!is_quick && fit->data->rows <= KS_DENSE_ROW_LIMIT)
    return ks_feature_map_get_random(fit->context, projections, bias, sparsity);
  int side = is_quick ? PREVIEW_BLOCK_ROWS : BLOCK_ROWS;
  ks_fit_note(fit, "Each block of up to %d nearby rows has its own weights for the features.",
              side);
  return ks_feature_map_new_in_blocks(fit->context, fit->data, projections, bias, side, sparsity);
}

static KsFeatureMap *get_random_map(KsFit *fit) {
  double count = count_features(&fit->spec, fit->data->rows),
         bias = ks_spec_get(&fit->spec, "bias");
  gboolean centred = ks_random_features_need_centring(&fit->problem->shape);
  if (centred)
    ks_fit_note(fit, "The rows lie far from zero, so they were centred for the random features.");
  g_autoptr(KsProjections) projections =
      ks_projections_get(fit->context, fit->data, (gsize)count, centred, fit->seed);
  if (!projections)
    return NULL;
  double sparsity = ks_spec_get(&fit->spec, "sparsity");
  if (isnan(bias))
    bias = ks_projections_quantile(projections, sparsity);
  KsFeatureMap *map = map_features(fit, projections, bias, &sparsity);
  if (sparsity == 0 || sparsity == 1)
    ks_fit_note(fit, "At this bias every row has the same features, so all land on one point.");
  ks_fit_record(fit, "features", count);
  ks_fit_record(fit, "bias", bias);
  if (ks_spec_is_given(&fit->spec, "bias"))
    ks_fit_record(fit, "sparsity", sparsity);
  return map;
}

static const KsRowOrder *get_order(const KsFit *fit) {
  return ((const State *)fit->state)->normalised.order;
}

static KsFeatureMap *get_map(KsFit *fit) {
  if (ks_spec_is(&fit->spec, "map", "rsf"))
    return get_random_map(fit);
  if (ks_spec_is(&fit->spec, "map", "linear"))
    return ks_feature_map_new_linear(fit->context, fit->data);
  /* The units only smooth the steps, and to match a picture with them takes longer than a step. */
  if (fit->warm && fit->data->rows > FREE_PREVIEW_ROWS && is_normalised(&fit->spec))
    return ks_feature_map_new_free(fit->data->rows);
  KsWalk units = {ks_spec_get_metric(&fit->spec),
                  MIN(RBF_PERPLEXITY, ks_perplexity_highest(fit->data->rows)), RBF_LAZINESS, FALSE,
                  get_order(fit)};
  return ks_feature_map_new_rbf(fit->context, fit->data, units);
}

static double get_usual_perplexity(gsize rows) {
  return rows > KS_HUGE_ROWS ? KS_HUGE_PERPLEXITY : NORMALISED_PERPLEXITY;
}

static double choose_perplexity(KsFit *fit) {
  double highest = ks_perplexity_highest(fit->data->rows);
  if (!isnan(ks_spec_get(&fit->spec, "perplexity")))
    return ks_fit_get_at_most(fit, "perplexity", highest);
  double share = round((double)fit->data->rows / ROWS_A_NEIGHBOUR);
  double perplexity = MIN(CLAMP(share, 3, get_usual_perplexity(fit->data->rows)), highest);
  ks_fit_record(fit, "perplexity", perplexity);
  return perplexity;
}

static KsInputKernel *get_kernel(KsFit *fit) {
  if (ks_spec_is(&fit->spec, "input-kernel", "gaussian")) {
    double width;
    return ks_fit_get_sigma(fit, &width)
               ? ks_input_kernel_get_gaussian(fit->context, fit->data, width)
               : NULL;
  }
  double last = ks_spec_get(&fit->used, "perplexity");
  double first = MIN(FIRST_PERPLEXITY, ks_perplexity_highest(fit->data->rows));
  KsWalk walk = {ks_spec_get_metric(&fit->spec),
                 is_normalised(&fit->spec) ? last
                                           : ks_dependence_fit_anneal(fit, MAX(first, last), last),
                 ks_spec_get(&fit->spec, "laziness"), FALSE, get_order(fit)};
  if (fit->data->rows > KS_UNPRUNED_ROW_LIMIT && walk.laziness > 0)
    ks_fit_note(fit, "With this many rows, a sample of the faintest ties stands for them all.");
  if (!ks_spec_is(&fit->spec, "objective", "conditional") &&
      ks_repel_is_approximate((KsOutputKernel)ks_spec_get(&fit->spec, "output-kernel"),
                              fit->data->rows, fit->dims))
    ks_fit_note(fit, KS_REPEL_NOTE);
  walk = ks_fit_thin_walk(fit, walk);
  if (!ks_fit_note_search(fit, ks_walk_count_searched(walk, fit->data->rows)))
    return NULL;
  return ks_input_kernel_get_walk(fit->context, fit->data, walk);
}

static gboolean start(KsFit *fit) {
  if (ks_spec_is(&fit->spec, "input-kernel", "walk"))
    choose_perplexity(fit);
  if (is_normalised(&fit->spec)) {
    KsAlignmentFit *state = &((State *)fit->state)->normalised;
    /* Only a walk can take its rows in another order. */
    if (ks_spec_is(&fit->spec, "map", "rbf") && ks_spec_is(&fit->spec, "input-kernel", "walk") &&
        !ks_first_layout_order(fit, &state->order))
      return FALSE;
    KsFeatureMap *map = get_map(fit);
    return ks_alignment_fit_start(fit, state, map, map ? get_kernel(fit) : NULL);
  }
  double spread = ks_spec_is(&fit->spec, "map", "linear") ? LINEAR_SPREAD : SPREAD;
  return ks_dependence_fit_start(fit,
                                 (KsDependenceRecipe){get_map, get_kernel, STAGE_STEPS, spread});
}

static KsStep step(KsFit *fit) {
  State *state = fit->state;
  return is_normalised(&fit->spec) ? ks_alignment_fit_step(fit, &state->normalised)
                                   : ks_dependence_fit_step(fit);
}

static void clear(gpointer data) {
  State *state = data;
  ks_dependence_fit_clear(&state->published);
  ks_alignment_fit_clear(&state->normalised);
}

static KsModel *make_model(KsFit *fit) {
  if (!ks_spec_is(&fit->spec, "map", "linear"))
    return ks_neighbour_model_new(fit);
  return is_normalised(&fit->spec)
             ? ks_alignment_fit_make_model(fit, &((State *)fit->state)->normalised)
             : ks_dependence_fit_make_model(fit);
}

static KsDense *sample_kernel(KsFit *fit, KsChosen chosen) {
  if (ks_spec_is(&fit->spec, "input-kernel", "gaussian"))
    return ks_sample_exponential(fit, 2, chosen);
  KsWalk walk = {ks_spec_get_metric(&fit->spec), choose_perplexity(fit),
                 ks_spec_get(&fit->spec, "laziness"), FALSE, NULL};
  g_autoptr(KsInputKernel) kernel = ks_input_kernel_get_walk(fit->context, fit->data, walk);
  return kernel ? ks_sample_entries(kernel->values, chosen) : NULL;
}

/* Two-step paths take about as much again as the walk's own edges. */
static double peak_bytes(const KsSpec *spec, const KsShape *shape) {
  double edges = 2 * 3 * fmax(ks_spec_get(spec, "perplexity"), get_usual_perplexity(shape->rows));
  double bytes = ks_dependence_fit_estimate_bytes(spec, shape, edges);
  if (ks_spec_is(spec, "map", "rsf"))
    bytes += (double)shape->rows * count_features(spec, shape->rows) * sizeof(float) +
             (shape->rows > KS_DENSE_ROW_LIMIT ? (double)(shape->rows * BLOCK_ROWS * sizeof(float))
                                               : ks_footprint_of_squares(shape, 1));
  return bytes +
         ks_footprint_of_squares(shape, ks_spec_is(spec, "input-kernel", "gaussian") ? 0.5 : 0);
}

static void describe(const KsSpec *spec, KsDescription *description) {
  if (!is_normalised(spec)) {
    description->form = "The paper’s objective. It presses clusters flat, which the default, "
                        "normalised HSIC, does not.";
    return;
  }
  *description = (KsDescription){
      "maximise tr(HKH · C(Z)) / ‖HC(Z)H‖ over Z = h(X)B",
      "The input kernel K: the layout draws together the rows that it finds alike.",
      "Normalised HSIC keeps the inside of each cluster. The paper’s objective lacks the divisor, "
      "and presses clusters flat."};
}

const KsMethod ks_method_ukdr = {
    .name = "ukdr",
    .title = "UKDR",
    .full_name = "Unsupervised kernel dimension reduction",
    .summary = "Finds, without labels, the layout that depends most strongly on the data.",
    .objective = "maximise tr(HKH · C(Z)) over Z = h(X)B",
    .curve_name = "Objective",
    .kernel_summary = "The input kernel K of the last stage: the layout draws together the rows "
                      "that it finds alike.",
    .family = KS_FAMILY_DEPENDENCE,
    .parameters = parameters,
    .describe = describe,
    .row_limit = row_limit,
    .blends_previews = blends_previews,
    .peak_bytes = peak_bytes,
    .state_size = sizeof(State),
    .start = start,
    .step = step,
    .make_model = make_model,
    .kernel = sample_kernel,
    .clear = clear,
};
