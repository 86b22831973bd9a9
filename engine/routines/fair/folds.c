#include "engine/routines/fair/folds.h"

#include "engine/core/cache.h"
#include "engine/core/random.h"
#include "engine/core/strata.h"

#include <string.h>

#define FEWEST_SAMPLED_A_CLASS 4

static void clear_folds(gpointer data) {
  KsFairFolds *folds = data;
  g_free(folds->folds);
  g_free(folds->order);
}

static guint32 *sort_labelled(const KsProblem *problem, gsize *count) {
  KsRandom random = ks_random_new(problem->seed, "fair folds", 0);
  guint32 *order = ks_random_permutation(&random, problem->train->rows);
  ks_labels_sort_rows(problem->train_labels, order, problem->train->rows);
  *count = ks_labels_count_labelled(problem->train_labels);
  return order;
}

static guint8 find_smallest(const gsize *sizes) {
  guint8 smallest = 0;
  for (guint8 fold = 1; fold < KS_FAIR_FOLDS; fold++)
    if (sizes[fold] < sizes[smallest])
      smallest = fold;
  return smallest;
}

static void deal(const KsProblem *problem, KsFairFolds *folds) {
  gsize rows = problem->train->rows, sizes[KS_FAIR_FOLDS] = {0};
  const guint32 *copies = problem->copies;
  g_autofree guint32 *members = g_new0(guint32, rows);
  g_autofree guint8 *shared = memset(g_malloc(rows), KS_NO_FOLD, rows);
  for (gsize k = 0; k < folds->labelled; k++)
    members[copies ? copies[folds->order[k]] : folds->order[k]]++;
  for (gsize k = 0; k < folds->labelled; k++) {
    guint32 row = folds->order[k], first = copies ? copies[row] : row;
    /* Kept whole, a group of half a fold would take away all that is known of its value. */
    gboolean is_common = members[first] >= KS_FAIR_FOLDS &&
                         (gsize)2 * KS_FAIR_FOLDS * members[first] > folds->labelled;
    if (is_common || shared[first] == KS_NO_FOLD) {
      shared[first] = find_smallest(sizes);
      sizes[shared[first]] += is_common ? 1 : members[first];
    }
    folds->folds[row] = shared[first];
  }
}

static gpointer build_folds(KsContext *context, gconstpointer data, gsize *bytes) {
  const KsProblem *problem = data;
  gsize rows = problem->train->rows;
  KsFairFolds *folds = ks_shared_new(sizeof *folds, clear_folds);
  folds->folds = memset(g_malloc(rows), KS_NO_FOLD, rows);
  folds->order = sort_labelled(problem, &folds->labelled);
  deal(problem, folds);
  *bytes = rows * (sizeof *folds->folds + sizeof *folds->order);
  return folds;
}

KsFairFolds *ks_fair_folds_get(KsContext *context, const KsProblem *problem) {
  static const KsStage stage = {"Dealing rows into folds", build_folds};
  return ks_stage_get(context, &stage, problem, "%u %u %" G_GUINT64_FORMAT, problem->train->id,
                      problem->train_labels->id, problem->seed);
}

/* Where the class that begins at `begin` ends. Numbers are all one stratum. */
static gsize find_stratum_end(const KsFairFolds *folds, const KsLabels *labels, gsize begin) {
  gsize end = labels->classes ? begin + 1 : folds->labelled;
  while (end < folds->labelled &&
         labels->classes[folds->order[end]] == labels->classes[folds->order[begin]])
    end++;
  return end;
}

guint32 *ks_fair_folds_sample(const KsFairFolds *folds, const KsLabels *labels, gsize wanted,
                              gsize *count) {
  guint32 *sample = g_new(guint32, folds->labelled);
  *count = 0;
  for (gsize begin = 0, end; begin < folds->labelled; begin = end) {
    end = find_stratum_end(folds, labels, begin);
    gsize size = end - begin;
    gsize taken = MIN(MAX(size * wanted / folds->labelled, FEWEST_SAMPLED_A_CLASS), size);
    /* Folds are dealt in turn, so even steps could all land in one. A class is shuffled already,
     * and among numbers the step varies. */
    for (gsize k = 0; k < taken; k++) {
      gsize first = k * size / taken, room = (k + 1) * size / taken - first;
      gsize offset = labels->classes ? k : first + ks_random_below(&(KsRandom){k}, (guint32)room);
      sample[(*count)++] = folds->order[begin + offset];
    }
  }
  return g_renew(guint32, sample, *count);
}
