#include "engine/prediction/predictor.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/core/sort.h"
#include "engine/routines/algebra/narrow.h"
#include "engine/scores/neighbour-error.h"
#include "engine/scores/tree.h"

#include <math.h>

#define VOTERS KS_NUMBER_VOTES
/* Rows that tie with the last voter vote too, up to this many in all. */
#define MOST_VOTERS 320
/* A vote halves at the distance of this neighbour, so that a class of three rows can win. */
#define HALVING_RANK 3
/* So that no prediction claims certainty. */
#define LEAST_DOUBT 0.2
#define MOST_TRIALS 2000
/* With fewer held-out rows, the training rows' errors size the interval. */
#define FEWEST_HELD_OUT 30
#define GRAIN 64

gboolean ks_model_predicts(const KsModel *model) {
  return ks_model_get_dense(model, "train_labels") != NULL;
}

gboolean ks_predictor_check(const KsModel *model, gsize classes, GError **error) {
  const KsDense *labels = ks_model_expect_dense(model, "train_labels", KS_ANY_SIZE, 1, error);
  for (gsize i = 0; labels && classes && i < labels->rows; i++)
    if (!(labels->values[i] >= 0 && labels->values[i] < (double)classes))
      return ks_model_refuse_array("train_labels", error);
  return labels &&
         ks_model_expect_dense(model, "train_coordinates", labels->rows, model->dims, error) &&
         ks_model_expect_number(model, classes ? "doubt" : "margin", 0, G_MAXDOUBLE, error);
}

typedef struct {
  const KsTree *tree;
  const KsDense *labels, *coordinates;
  gsize classes;
  double variance, margin, doubt;
  KsPrediction *predictions;
} Poll;

static gsize find_voters(const KsTree *tree, const double *place, gsize wanted,
                         KsNearSite *nearest) {
  gsize found = ks_tree_find_nearest(tree, place, wanted + 1, nearest);
  if (found <= wanted)
    return found;
  double reach = nearest[wanted - 1].squared_distance;
  if (nearest[wanted].squared_distance == reach)
    found = ks_tree_find_nearest(tree, place, MOST_VOTERS, nearest);
  while (found > wanted && nearest[found - 1].squared_distance > reach)
    found--;
  return found;
}

static KsPrediction elect_class(const Poll *poll, const KsNearSite *nearest, gsize count) {
  g_autofree double *votes = g_new0(double, poll->classes);
  double halving = nearest[MIN(HALVING_RANK, count) - 1].squared_distance, total = 0;
  gsize best = (gsize)poll->labels->values[nearest[0].site];
  for (gsize k = 0; k < count; k++) {
    double distance = nearest[k].squared_distance;
    double weight = distance > 0 && isfinite(halving) ? halving / (halving + distance) : 1;
    votes[(gsize)poll->labels->values[nearest[k].site]] += weight;
    total += weight;
  }
  for (gsize k = 0; k < poll->classes; k++)
    best = votes[k] > votes[best] ? k : best;
  double share = (double)count * votes[best] / total + poll->doubt / (double)poll->classes;
  return (KsPrediction){(double)best, share / ((double)count + poll->doubt), NAN, NAN};
}

static KsPrediction average_numbers(const Poll *poll, const KsNearSite *nearest, gsize count) {
  double mean = 0, squares = 0;
  for (gsize k = 0; k < count; k++) {
    double label = poll->labels->values[nearest[k].site], step = label - mean;
    mean += step / (double)(k + 1);
    squares += step * (label - mean);
  }
  double left = poll->variance > 0 ? squares / (double)MAX(count - 1, 1) / poll->variance : 0;
  return (KsPrediction){mean, fmax(1 - left, 0), mean - poll->margin, mean + poll->margin};
}

static void predict_rows(gsize begin, gsize end, gpointer data) {
  const Poll *poll = data;
  KsNearSite nearest[MOST_VOTERS];
  for (gsize i = begin; i < end; i++) {
    gsize count = find_voters(poll->tree, ks_dense_row(poll->coordinates, i), VOTERS, nearest);
    poll->predictions[i] = count == 0      ? (KsPrediction){NAN, NAN, NAN, NAN}
                           : poll->classes ? elect_class(poll, nearest, count)
                                           : average_numbers(poll, nearest, count);
  }
}

static KsTree *new_tree(KsContext *context, const KsDense *places) {
  g_autofree guint32 *rows = g_new(guint32, places->rows);
  for (guint32 i = 0; i < places->rows; i++)
    rows[i] = i;
  return ks_tree_new(context, places, rows, places->rows);
}

gboolean ks_predict(KsContext *context, const KsModel *model, gsize classes,
                    const KsDense *coordinates, KsPrediction *predictions) {
  const KsDense *labels = ks_model_get_dense(model, "train_labels");
  g_autoptr(KsTree) tree = new_tree(context, ks_model_get_dense(model, "train_coordinates"));
  g_autoptr(KsDense) centred = ks_dense_copy(labels);
  ks_narrow_centre(centred);
  Poll poll = {.tree = tree,
               .labels = labels,
               .coordinates = coordinates,
               .classes = classes,
               .variance = ks_narrow_column_square(centred, 0) / (double)MAX(labels->rows - 1, 1),
               .margin = classes ? 0 : ks_model_get_number(model, "margin"),
               .doubt = classes ? ks_model_get_number(model, "doubt") : 0,
               .predictions = predictions};
  return tree && ks_parallel_for(context, coordinates->rows, GRAIN, predict_rows, &poll);
}

/* Votes flatter the winner. This many more, shared evenly among the classes, bring the mean
 * confidence down to the share of voters whom the others label rightly. */
static gboolean find_doubt(KsContext *context, const KsModel *model, gsize classes, double *doubt) {
  const KsDense *places = ks_model_get_dense(model, "train_coordinates");
  g_autoptr(KsTree) tree = new_tree(context, places);
  Poll poll = {.labels = ks_model_get_dense(model, "train_labels"), .classes = classes};
  gsize trials = places->rows > 1 ? MIN(places->rows, MOST_TRIALS) : 0;
  double right = 0, claimed = 0;
  KsNearSite nearest[MOST_VOTERS];
  for (gsize i = 0; tree && i < trials; i++) {
    gsize found = find_voters(tree, ks_dense_row(places, i), VOTERS + 1, nearest), count = 0;
    for (gsize k = 0; k < found; k++)
      if (nearest[k].site != i)
        nearest[count++] = nearest[k];
    if (count == 0)
      continue;
    KsPrediction prediction = elect_class(&poll, nearest, count);
    right += prediction.label == poll.labels->values[i];
    claimed += prediction.confidence;
  }
  double lead = fmax(right - (double)trials / (double)classes, 1);
  *doubt = fmax(VOTERS * (claimed - right) / lead, LEAST_DOUBT);
  return tree != NULL;
}

/* The error that KS_PREDICTION_COVERAGE of the rows stay within. */
static gboolean find_margin(KsContext *context, const KsEmbedding *embedding, double *margin) {
  const KsProblem *problem = embedding->problem;
  gsize points = ks_problem_count_points(problem), count = 0;
  g_autofree double *errors = g_new(double, points);
  g_autofree float *sorted = g_new(float, points);
  if (!ks_score_point_errors(context, embedding, NULL, errors))
    return FALSE;
  for (gsize point = points; point-- > 0;) {
    if (point + 1 == problem->train->rows && count >= FEWEST_HELD_OUT)
      break;
    if (!isnan(errors[point]))
      sorted[count++] = (float)fmin(errors[point], G_MAXFLOAT);
  }
  ks_sort_floats(sorted, count);
  gsize rank = (gsize)ceil(KS_PREDICTION_COVERAGE * (double)(count + 1));
  *margin = count ? sorted[MIN(rank, count) - 1] : 0;
  return TRUE;
}

gboolean ks_predictor_learn(KsContext *context, const KsEmbedding *embedding, KsModel *model) {
  const KsLabels *labels = embedding->problem->train_labels;
  gsize count;
  g_autofree guint32 *labelled = ks_labels_list_rows(labels, 0, labels->count, &count);
  if (count == 0) {
    g_autoptr(KsDense) places = ks_dense_new(labels->count, embedding->coordinates->columns);
    memcpy(places->values, embedding->coordinates->values, ks_dense_size(places));
    ks_model_add_dense(model, "train_coordinates", places);
    return TRUE;
  }
  /* Shuffled, so that the file's order does not settle a tie among more rows than may vote. */
  KsRandom random = ks_random_new(embedding->problem->seed, "voters", 0);
  g_autofree guint32 *rows = ks_random_permutation(&random, count);
  g_autoptr(KsDense) values = ks_dense_new(count, 1);
  for (gsize i = 0; i < count; i++) {
    rows[i] = labelled[rows[i]];
    values->values[i] = labels->classes ? labels->classes[rows[i]] : labels->numbers[rows[i]];
  }
  g_autoptr(KsDense) places = ks_dense_select_rows(embedding->coordinates, rows, count);
  ks_model_add_dense(model, "train_coordinates", places);
  ks_model_add_dense(model, "train_labels", values);
  double value = 0;
  if (labels->numbers ? !find_margin(context, embedding, &value)
                      : !find_doubt(context, model, labels->class_count, &value))
    return FALSE;
  ks_model_add_number(model, labels->numbers ? "margin" : "doubt", value);
  return TRUE;
}
