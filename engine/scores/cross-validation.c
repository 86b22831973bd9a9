#include "engine/scores/cross-validation.h"

#include "engine/core/fit.h"
#include "engine/core/random.h"
#include "engine/core/strata.h"

#include <math.h>

/* Errors this close, relatively, differ only by rounding. */
#define TIE 1e-9

/* Each row's fold, or KS_FOLDS for one outside the sample. */
static guint8 *deal_rows(const KsLabels *labels, gsize wanted, guint64 seed) {
  KsRandom random = ks_random_new(seed, "folds", 0);
  g_autofree guint32 *order = ks_random_permutation(&random, labels->count);
  ks_labels_sort_rows(labels, order, labels->count);
  guint8 *dealt = g_malloc(labels->count);
  memset(dealt, KS_FOLDS, labels->count);
  for (gsize i = 0; i < wanted; i++)
    dealt[order[i * labels->count / wanted]] = i % KS_FOLDS;
  return dealt;
}

static KsProblem *hold_out_fold(const KsProblem *problem, const guint8 *dealt, gsize count,
                                int fold) {
  g_autofree guint32 *rows = g_new(guint32, count);
  gsize training = 0;
  for (guint32 row = 0; row < problem->train->rows; row++)
    if (dealt[row] != fold && dealt[row] != KS_FOLDS)
      rows[training++] = row;
  for (guint32 row = 0, at = training; row < problem->train->rows; row++)
    if (dealt[row] == fold)
      rows[at++] = row;
  return ks_problem_select(problem, rows, training, count);
}

static void clear_folds(gpointer data) {
  for (int fold = 0; fold < KS_FOLDS; fold++)
    ks_shared_unref(((KsFolds *)data)->problems[fold]);
}

KsFolds *ks_folds_new(KsContext *context, const KsProblem *problem) {
  if (problem->train_labels->kind == KS_LABELS_NONE) {
    ks_context_fail(context, KS_ERROR_DATA,
                    "Tuning needs labels, for it picks the value that predicts them best: choose a "
                    "label column");
    return NULL;
  }
  g_autoptr(KsFolds) folds = ks_shared_new(sizeof *folds, clear_folds);
  folds->rows = MIN(problem->train->rows, KS_FOLD_SAMPLE_ROWS);
  g_autofree guint8 *dealt = deal_rows(problem->train_labels, folds->rows, problem->seed);
  for (int fold = 0; fold < KS_FOLDS; fold++) {
    if (!ks_context_check(context))
      return NULL;
    folds->problems[fold] = hold_out_fold(problem, dealt, folds->rows, fold);
  }
  gsize labelled = ks_labels_count_labelled(folds->problems[0]->labels);
  if (labelled >= KS_FOLDS)
    return g_steal_pointer(&folds);
  ks_context_fail(context, KS_ERROR_DATA,
                  "Tuning needs at least %d labelled rows, and the %zu training rows that it uses "
                  "have %zu",
                  KS_FOLDS, folds->rows, labelled);
  return NULL;
}

gboolean ks_cross_validate(KsContext *context, const KsFolds *folds, const KsSpec *spec,
                           KsErrors *errors) {
  /* Root-mean-square errors pool as their squares. */
  double power = folds->problems[0]->labels->kind == KS_LABELS_NUMBER ? 2 : 1;
  double labelled = (double)ks_labels_count_labelled(folds->problems[0]->labels);
  KsErrors means = {0};
  double sum = 0, squares = 0, count = 0;
  for (int fold = 0; fold < KS_FOLDS; fold++) {
    const KsProblem *problem = folds->problems[fold];
    g_autoptr(KsEmbedding) embedding = ks_fit_run(context, problem, spec);
    KsErrors scored;
    if (!embedding || !ks_score_errors(context, problem, embedding->coordinates, &scored))
      return FALSE;
    if (!isnan(scored.held_out)) {
      sum += scored.held_out;
      squares += scored.held_out * scored.held_out;
      count++;
    }
    double share = (double)ks_labels_count_labelled(problem->train_labels) / labelled;
    means.training += share / (KS_FOLDS - 1) * pow(scored.training, power);
    means.held_out += (1 - share) * pow(scored.held_out, power);
  }
  *errors = (KsErrors){
      .training = pow(means.training, 1 / power),
      .held_out = pow(means.held_out, 1 / power),
      .held_out_r2 = NAN,
      .standard_error =
          count < 2 ? 0 : sqrt(fmax(squares - sum * sum / count, 0) / (count - 1) / count)};
  return TRUE;
}

/* Most parameters smooth as they rise: a wider kernel, more neighbours, a stronger penalty. Sparser
 * random features act as a narrower kernel, whereas sparser loadings are a simpler model. */
static gboolean roughens(const KsMethod *method, const KsParameter *parameter) {
  return g_str_equal(parameter->name, "degree") || g_str_equal(parameter->name, "supervision") ||
         (g_str_equal(parameter->name, "sparsity") && method->family != KS_FAMILY_LINEAR);
}

gssize ks_cross_validation_choose(const KsMethod *method, const KsParameter *parameter,
                                  const KsErrors *errors, gsize count) {
  gssize best = -1;
  for (gsize step = 0; step < count; step++) {
    gsize i = roughens(method, parameter) ? step : count - 1 - step;
    if (errors[i].held_out < (best < 0 ? INFINITY : errors[best].held_out * (1 - TIE)))
      best = (gssize)i;
  }
  return best;
}
