#include "ui/plot/colour-by.h"

#include "datasets/checks/roles.h"
#include "datasets/groups/features.h"
#include "datasets/table/levels.h"
#include "engine/scores/disagreement.h"
#include "engine/scores/distortion.h"
#include "engine/scores/neighbour-error.h"

#include <math.h>

KsColourBy ks_appearance_get_colour_by(KsAppearance appearance, const KsPrepared *prepared) {
  const GPtrArray *columns = prepared->split->dataset->columns;
  if (appearance.colour_by == KS_COLOUR_BY_COLUMN &&
      (appearance.column >= columns->len ||
       !ks_column_is_simple(columns->pdata[appearance.column])))
    return KS_COLOUR_BY_LABEL;
  if (appearance.colour_by == KS_COLOUR_BY_FEATURE && appearance.column >= prepared->recipe->width)
    return KS_COLOUR_BY_LABEL;
  if (appearance.colour_by == KS_COLOUR_BY_ERROR &&
      prepared->problem->labels->kind == KS_LABELS_NONE)
    return KS_COLOUR_BY_LABEL;
  return appearance.colour_by;
}

char *ks_appearance_get_name(KsAppearance appearance, const KsPrepared *prepared) {
  const KsDataset *dataset = prepared->split->dataset;
  KsColourBy colour_by = ks_appearance_get_colour_by(appearance, prepared);
  if (colour_by != KS_COLOUR_BY_COLUMN)
    return colour_by == KS_COLOUR_BY_FEATURE ? ks_feature_get_name(prepared, appearance.column)
                                             : NULL;
  const KsColumn *column = dataset->columns->pdata[appearance.column];
  return ks_dataset_choose_column(dataset, column->name, NULL) == column
             ? g_strdup(column->name)
             : g_strdup_printf("%u", appearance.column + 1);
}

KsAppearance ks_appearance_find_name(KsAppearance appearance, const char *name,
                                     const KsPrepared *prepared) {
  const KsDataset *dataset = prepared->split->dataset;
  gboolean found = TRUE;
  appearance.column = 0;
  if (appearance.colour_by == KS_COLOUR_BY_COLUMN)
    found =
        name && g_ptr_array_find(dataset->columns, ks_dataset_choose_column(dataset, name, NULL),
                                 &appearance.column);
  if (appearance.colour_by == KS_COLOUR_BY_FEATURE) {
    gssize feature = name ? ks_feature_find(prepared, name) : -1;
    found = feature >= 0;
    appearance.column = (guint)MAX(feature, 0);
  }
  appearance.colour_by = found ? appearance.colour_by : KS_COLOUR_BY_LABEL;
  return appearance;
}

static KsLabels *new_labels(const KsProblem *problem, KsLabelKind kind, gsize classes) {
  return ks_labels_new(kind, ks_problem_count_points(problem), classes);
}

/* Numbers the commonest values in their own order, and gives the rest KS_UNLABELLED. */
static gint32 *keep_commonest(const gsize *sizes, gsize count) {
  gint32 *places = g_new(gint32, count);
  g_autofree guint8 *kept = g_new0(guint8, count);
  for (int round = 0; round < KS_MAXIMUM_COLUMN_VALUES; round++) {
    gsize best = count;
    for (gsize value = 0; value < count; value++)
      if (!kept[value] && sizes[value] > (best < count ? sizes[best] : 0))
        best = value;
    if (best < count)
      kept[best] = TRUE;
  }
  gint32 next = 0;
  for (gsize value = 0; value < count; value++)
    places[value] = kept[value] ? next++ : KS_UNLABELLED;
  return places;
}

static KsColouring *colour_by_values(const KsPrepared *prepared, const KsColumn *column) {
  g_autofree gint32 *codes = g_new(gint32, prepared->split->dataset->rows);
  g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
  ks_column_rank_values(prepared->split->dataset, column, G_MAXINT32, codes, values);
  g_autoptr(KsLabels) labels = new_labels(prepared->problem, KS_LABELS_CLASS, 0);
  g_autofree gsize *sizes = g_new0(gsize, values->len + 1);
  for (gsize point = 0; point < labels->count; point++) {
    gint32 code = codes[prepared->split->source_rows[point]];
    labels->classes[point] = code == KS_UNLABELLED ? (gint32)values->len : code;
    sizes[labels->classes[point]]++;
  }
  g_autofree gint32 *places = keep_commonest(sizes, values->len);
  char *names[KS_MAXIMUM_COLUMN_VALUES + 1] = {0};
  gsize others = 0;
  for (guint value = 0; value < values->len; value++) {
    if (places[value] != KS_UNLABELLED)
      names[labels->class_count++] = values->pdata[value];
    else
      others += sizes[value];
  }
  for (gsize point = 0; point < labels->count; point++) {
    gint32 code = labels->classes[point];
    labels->classes[point] = code < (gint32)values->len ? places[code] : KS_UNLABELLED;
  }
  KsColouring *colouring =
      ks_colouring_new(labels, column->name, names, prepared->problem->train->rows);
  ks_colouring_take_looks(colouring, prepared->split, column);
  colouring->rest = !others              ? (column->origin ? "No group" : "Missing")
                    : sizes[values->len] ? "Other or missing"
                                         : "Other values";
  return colouring;
}

static KsColouring *colour_by_column(const KsPrepared *prepared, const KsColumn *column) {
  const KsDataset *dataset = prepared->split->dataset;
  gboolean is_measured = dataset->is_assay && column->role == KS_ROLE_FEATURE,
           is_count = ks_column_holds_counts(prepared, column);
  if (column->codes || (!is_measured && ks_column_holds_classes(dataset, column)))
    return colour_by_values(prepared, column);
  g_autoptr(KsLabels) labels = new_labels(prepared->problem, KS_LABELS_NUMBER, 0);
  if (is_count)
    ks_column_read_counts(prepared, column, labels->numbers);
  for (gsize point = 0; !is_count && point < labels->count; point++)
    labels->numbers[point] =
        ks_dataset_get_number(dataset, column, prepared->split->source_rows[point]);
  g_autofree char *title = g_strconcat(
      column->name, is_count && prepared->recipe->counts.takes_log ? " (log)" : NULL, NULL);
  KsColouring *colouring = ks_colouring_new(labels, title, NULL, prepared->problem->train->rows);
  colouring->rest = "Missing";
  return colouring;
}

static KsColouring *colour_by_feature(const KsPrepared *prepared, gsize feature) {
  g_auto(KsUnits) units = ks_units_new(prepared->recipe);
  g_autoptr(KsLabels) labels = new_labels(prepared->problem, KS_LABELS_NUMBER, 0);
  for (gsize point = 0; point < labels->count; point++)
    labels->numbers[point] =
        ks_feature_get(prepared, point, feature) * units.scales[feature] + units.offsets[feature];
  g_autofree char *name = ks_feature_get_name(prepared, feature);
  return ks_colouring_new(labels, name, NULL, prepared->split->train_points);
}

static KsColouring *colour_by_split(const KsProblem *problem) {
  g_autoptr(KsLabels) labels = new_labels(problem, KS_LABELS_CLASS, 2);
  for (gsize point = problem->train->rows; point < labels->count; point++)
    labels->classes[point] = 1;
  /* Colour tells them apart here, so none is hollow. */
  return ks_colouring_new(labels, "Split", (GStrv)(const char *[]){"Training", "Held out", NULL},
                          labels->count);
}

/* Half the target's range bounds all but the wildest errors, and is the same in every panel. */
static KsColouring *colour_errors(const KsPrepared *prepared, const KsLabels *errors) {
  const KsProblem *problem = prepared->problem;
  if (problem->labels->kind == KS_LABELS_NUMBER) {
    KsRange range = {
        0, (prepared->split->label_range.maximum - prepared->split->label_range.minimum) / 2};
    KsColouring *colouring =
        ks_colouring_new_in_range(errors, "Size of error", range, problem->train->rows);
    colouring->open_ended = TRUE;
    return colouring;
  }
  g_autoptr(KsLabels) labels = new_labels(problem, KS_LABELS_CLASS, 2);
  for (gsize point = 0; point < labels->count; point++)
    labels->classes[point] =
        ks_labels_has(errors, point) ? errors->numbers[point] >= 0.5 : KS_UNLABELLED;
  return ks_colouring_new(labels, "Nearest neighbour",
                          (GStrv)(const char *[]){"Correct", "Misclassified", NULL},
                          problem->train->rows);
}

static KsColouring *colour_distortions(const KsProblem *problem, KsLabels *shares) {
  for (gsize point = 0; point < shares->count; point++)
    shares->numbers[point] *= 100;
  return ks_colouring_new_in_range(shares, "False neighbours (%)", (KsRange){0, 100},
                                   problem->train->rows);
}

static KsColouring *colour_by_score(KsContext *context, gboolean by_error,
                                    const KsPrepared *prepared, const KsEmbedding *embedding) {
  g_autoptr(KsLabels) scores = new_labels(prepared->problem, KS_LABELS_NUMBER, 0);
  for (gsize point = 0; point < scores->count; point++)
    scores->numbers[point] = NAN;
  if (embedding && !(by_error ? ks_score_point_errors(context, embedding, NULL, scores->numbers)
                              : ks_score_point_distortions(context, embedding, scores->numbers)))
    return NULL;
  KsColouring *colouring =
      by_error ? colour_errors(prepared, scores) : colour_distortions(prepared->problem, scores);
  colouring->per_panel = TRUE;
  if (!by_error || !prepared->split->unlabelled)
    colouring->rest = NULL;
  return colouring;
}

KsColouring *ks_colouring_new_for_appearance(KsContext *context, KsAppearance appearance,
                                             const KsPrepared *prepared,
                                             const KsEmbedding *embedding) {
  KsColourBy colour_by = ks_appearance_get_colour_by(appearance, prepared);
  if (ks_colour_by_differs(colour_by))
    return colour_by_score(context, colour_by == KS_COLOUR_BY_ERROR, prepared, embedding);
  if (colour_by == KS_COLOUR_BY_COLUMN)
    return colour_by_column(prepared, prepared->split->dataset->columns->pdata[appearance.column]);
  if (colour_by == KS_COLOUR_BY_FEATURE)
    return colour_by_feature(prepared, appearance.column);
  if (colour_by == KS_COLOUR_BY_SPLIT)
    return colour_by_split(prepared->problem);
  return ks_colouring_new_for_label(prepared);
}

KsColouring *ks_colouring_new_for_disagreement(KsContext *context, const KsPrepared *prepared,
                                               const KsEmbedding *a, const KsEmbedding *b) {
  g_autoptr(KsLabels) shares = new_labels(prepared->problem, KS_LABELS_NUMBER, 0);
  gboolean has_both = a && b;
  if (has_both && !ks_score_disagreement(context, a, b, shares->numbers))
    return NULL;
  for (gsize point = 0; point < shares->count; point++)
    shares->numbers[point] = has_both ? 100 * shares->numbers[point] : NAN;
  KsColouring *colouring = ks_colouring_new_in_range(shares, "Disagreement (%)", (KsRange){0, 100},
                                                     prepared->split->train_points);
  colouring->rest = NULL;
  colouring->explanation =
      !has_both ? "It needs two finished panels."
      : ks_disagreement_is_of_features(a, b)
          ? "The share of a row’s nearest neighbours in one panel’s features that are not near it "
            "in the other’s."
          : "The share of a row’s nearest neighbours in one panel’s picture that are not near it "
            "in the other’s.";
  return colouring;
}
