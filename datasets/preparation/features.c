#include "datasets/preparation/features.h"

#include "datasets/preparation/pairwise.h"
#include "datasets/recipes/fitting.h"
#include "datasets/recipes/scaling.h"

static KsScale choose_scale(const KsPrepared *prepared) {
  KsFeatureChoice choice = prepared->choice;
  KsScale asked = choice.scale || choice.file ? choice.scale : prepared->split->options.scale;
  if (asked)
    return asked;
  /* Columns that stand beside words or an array are measurements, whatever those are. */
  return choice.columns && ks_dataset_has_nameless_features(prepared->table)
             ? KS_SCALE_STANDARD
             : prepared->table->default_scale;
}

/* A few columns that a panel picks have no total to be scaled to. */
static KsCountStep choose_steps(const KsPrepared *prepared, gboolean keeps_all) {
  if (prepared->table->values != KS_VALUES_COUNTS)
    return 0;
  KsCountStep steps = ks_count_steps_parse(prepared->split->options.skip_steps);
  return steps & ~(keeps_all ? KS_COUNTS_VARIABLE : 0U) &
         ~(prepared->choice.columns ? KS_COUNTS_DEPTH : 0U);
}

/* 0 where there is nothing to gain. */
static gsize choose_axes(const KsPrepared *prepared) {
  const KsMatrix *train = prepared->problem->train;
  gsize asked = prepared->split->options.reduce;
  gsize axes = asked                                         ? asked
               : prepared->table->values == KS_VALUES_COUNTS ? KS_USUAL_REDUCED_AXES
                                                             : KS_REDUCE_NONE;
  return axes < train->columns && axes + 1 < train->rows ? axes : 0;
}

static gboolean reduce(KsPrepared *prepared, gsize axes, KsContext *context, GError **error) {
  KsProblem *wide = prepared->problem;
  const KsReduction *reduction = prepared->reduction = ks_reduction_fit(context, wide->train, axes);
  g_autoptr(KsMatrix) train =
      reduction ? ks_reduction_apply(context, reduction, wide->train) : NULL;
  g_autoptr(KsMatrix) test = train ? ks_reduction_apply(context, reduction, wide->test) : NULL;
  if (!test)
    return ks_context_propagate(context, error);
  prepared->problem = ks_problem_new(train, test, wide->labels, wide->seed);
  prepared->problem->unreduced = wide;
  return TRUE;
}

static gboolean make_from_pairs(KsPrepared *prepared, KsContext *context, GError **error) {
  const KsSplit *split = prepared->split;
  KsRows rows = {context, prepared->table, prepared->table_rows, split->points};
  g_autoptr(KsScaled) scaled = ks_pairwise_prepare(
      &rows, split->train_points, prepared->used_columns, prepared->recipe_notes, error);
  if (!scaled)
    return FALSE;
  KsRecipe *recipe = prepared->recipe = ks_recipe_new();
  recipe->scale = KS_SCALE_NONE;
  recipe->nameless = scaled->train->columns;
  ks_recipe_name_features(recipe);
  if (split->options.scale > KS_SCALE_NONE ||
      (split->options.reduce && split->options.reduce != KS_REDUCE_NONE))
    ks_notes_add(prepared->recipe_notes,
                 "Distances and similarities are neither scaled nor reduced.");
  prepared->problem =
      ks_problem_new(scaled->train, scaled->test, split->labels, split->options.seed);
  return ks_scaling_fit(recipe, &rows, scaled->train, error);
}

static KsDense *join_factors(const KsEncoded *train, const KsEncoded *test) {
  gsize first = train->matrix->rows;
  KsDense *factors = ks_dense_new(1, first + test->matrix->rows);
  for (gsize point = 0; point < factors->columns; point++)
    factors->values[point] =
        point < first ? train->depth_factors[point] : test->depth_factors[point - first];
  return factors;
}

gboolean ks_prepared_make_features(KsPrepared *prepared, gboolean keeps_all, KsContext *context,
                                   GError **error) {
  g_autoptr(KsContext) own = context ? NULL : ks_context_new(NULL);
  context = context ? context : own;
  const KsSplit *split = prepared->split;
  prepared->recipe_notes = ks_notes_new();
  if (ks_values_are_pairwise(prepared->table->values))
    return make_from_pairs(prepared, context, error);
  KsRecipeRequest request = {{context, prepared->table, prepared->table_rows, split->train_points},
                             prepared->used_columns,
                             prepared->choice.columns == NULL,
                             choose_scale(prepared),
                             split->points - split->train_points,
                             choose_steps(prepared, keeps_all)};
  g_auto(KsEncoded) train = {0}, test = {0};
  prepared->recipe = ks_recipe_fit(&request, prepared->recipe_notes, &train, &test, error);
  if (!prepared->recipe)
    return FALSE;
  ks_note_filled(prepared->recipe_notes, train.filled + test.filled);
  if (prepared->recipe->counts.applies)
    prepared->depth_factors = join_factors(&train, &test);
  prepared->problem = ks_problem_new(train.matrix, test.matrix, split->labels, split->options.seed);
  gsize axes = keeps_all ? 0 : choose_axes(prepared);
  return axes == 0 || reduce(prepared, axes, context, error);
}
