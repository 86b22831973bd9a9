#include "datasets/preparation/rows.h"

#include "datasets/filter/filter.h"
#include "datasets/options/row-ranges.h"
#include "datasets/table/reporting.h"
#include "datasets/table/text.h"
#include "engine/core/random.h"

#include <math.h>

/* By its exact name, or else in another letter case or as another spelling of the number. */
static gssize find_class(GPtrArray *names, const char *wanted) {
  guint found = 0;
  if (g_ptr_array_find_with_equal_func(names, wanted, g_str_equal, &found))
    return found;
  g_autofree char *folded = ks_text_fold(wanted);
  double number, other;
  gboolean is_number = ks_number_parse(folded, &number);
  for (guint k = 0; k < names->len; k++) {
    g_autofree char *name = ks_text_fold(names->pdata[k]);
    if (ks_text_equal_any_case(name, folded) ||
        (is_number && ks_number_parse(name, &other) && other == number))
      return k;
  }
  return -1;
}

static gboolean mark_classes(const KsRowChoice *choice, gboolean *wanted, GError **error) {
  if (choice->labels->labels->kind != KS_LABELS_CLASS)
    return ks_data_fail(
        error, KS_ERROR_USAGE, "Choosing classes (--classes) needs a label with classes, but %s",
        choice->labels->column ? "this one is a number. Read it as classes (--label-type class)."
                               : "there is no label.");
  for (GStrv name = choice->options->classes; *name; name++) {
    gssize found = find_class(choice->labels->class_names, *name);
    if (found < 0) {
      g_autofree char *list = ks_text_list(choice->labels->class_names);
      return ks_data_fail(error, KS_ERROR_USAGE, "%s has no class “%s”. Its classes are %s.",
                          choice->dataset->name, *name, list);
    }
    wanted[found] = TRUE;
  }
  return TRUE;
}

static gboolean filter(KsRowChoice *choice, GError **error) {
  const KsLabels *labels = choice->labels->labels;
  gboolean filtering = choice->options->classes && *choice->options->classes;
  g_autofree gboolean *wanted = g_new0(gboolean, labels->class_count + 1);
  if (filtering && !mark_classes(choice, wanted, error))
    return FALSE;
  const char *where = choice->options->where;
  g_autofree guint8 *passes = where ? ks_filter_run(choice->dataset, where, NULL, error) : NULL;
  if (where && !passes)
    return FALSE;
  guint32 *rows = choice->rows = g_new(guint32, labels->count);
  for (gsize row = 0; row < labels->count; row++)
    if (!ks_dataset_skips(choice->dataset, row) && (!passes || passes[row]) &&
        (!filtering || (ks_labels_has(labels, row) && wanted[labels->classes[row]])))
      rows[choice->points++] = row;
  return !where || choice->points > 0 ||
         ks_data_fail(error, KS_ERROR_DATA, "No row of %s passes the filter “%s”",
                      choice->dataset->name, where);
}

static void sample(KsRowChoice *choice) {
  gsize wanted = choice->options->sample;
  if (wanted == 0 || wanted >= choice->points)
    return;
  KsRandom random = ks_random_new(choice->options->seed, "sample", 0);
  g_autofree guint32 *picks = ks_random_sample(&random, choice->points, wanted);
  guint32 *rows = choice->rows;
  for (gsize i = 0; i < wanted; i++)
    rows[i] = rows[picks[i]];
  choice->points = wanted;
}

/* 0 for a row with no class. */
static gsize get_stratum(const KsRowChoice *choice, gsize point) {
  const gint32 *classes = choice->labels->as_read->classes;
  return classes ? classes[choice->rows[point]] + 1 : 0;
}

/* Shares the held-out rows among strata by largest remainder. Each keeps a training row. */
static gsize *share_out(const gsize *sizes, gsize strata, gsize points, double fraction) {
  gsize *quotas = g_new(gsize, strata);
  gsize given = 0, wanted = MAX(1, lround(fraction * (double)points));
  for (gsize k = 0; k < strata; k++) {
    quotas[k] = (gsize)(fraction * (double)sizes[k]);
    given += quotas[k];
  }
  for (; given < wanted; given++) {
    gsize best = strata;
    double most_owed = -INFINITY;
    for (gsize k = 0; k < strata; k++) {
      double owed = fraction * (double)sizes[k] - (double)quotas[k];
      if (quotas[k] + 1 < sizes[k] && owed > most_owed) {
        best = k;
        most_owed = owed;
      }
    }
    if (best == strata)
      break;
    quotas[best]++;
  }
  return quotas;
}

guint32 *ks_holdout_order(guint64 seed, gsize rows) {
  KsRandom random = ks_random_new(seed, "holdout", 0);
  return ks_random_permutation(&random, rows);
}

/* Each group goes where its first row in the order would. A class keeps a training row, and a group
 * that is far larger than what is still wanted stays in training. */
static void mark_groups(const KsRowChoice *choice, const guint32 *order, const gsize *sizes,
                        const gsize *quotas, gboolean *held_out) {
  enum { UNSEEN, TRAINING, HELD_OUT };
  const guint32 *rows = choice->rows;
  gsize points = choice->points;
  g_autofree guint32 *members = g_new0(guint32, points);
  g_autofree guint8 *sides = g_new0(guint8, points);
  g_autofree gsize *taken = g_new0(gsize, choice->labels->as_read->class_count + 1);
  for (gsize i = 0; i < points; i++)
    members[choice->groups[rows[i]]]++;
  for (gsize i = 0; i < points; i++) {
    gsize group = choice->groups[rows[order[i]]], k = get_stratum(choice, order[i]);
    if (sides[group] == UNSEEN) {
      gboolean fits =
          2 * taken[k] + members[group] <= 2 * quotas[k] && taken[k] + members[group] < sizes[k];
      sides[group] = fits ? HELD_OUT : TRAINING;
      taken[k] += fits ? members[group] : 0;
    }
    held_out[order[i]] = sides[group] == HELD_OUT;
  }
}

static void mark_holdout(const KsRowChoice *choice, gboolean *held_out) {
  gsize points = choice->points, strata = choice->labels->as_read->class_count + 1;
  g_autofree gsize *sizes = g_new0(gsize, strata);
  for (gsize i = 0; i < points; i++)
    sizes[get_stratum(choice, i)]++;
  g_autofree gsize *quotas = share_out(sizes, strata, points, choice->options->holdout);
  g_autofree guint32 *order = ks_holdout_order(choice->options->seed, points);
  if (choice->groups) {
    mark_groups(choice, order, sizes, quotas, held_out);
    return;
  }
  for (gsize i = 0; i < points; i++) {
    gsize *quota = &quotas[get_stratum(choice, order[i])];
    held_out[order[i]] = *quota > 0;
    *quota -= *quota > 0;
  }
}

static void split(KsRowChoice *choice) {
  const KsDataset *dataset = choice->dataset;
  gsize points = choice->points;
  g_autofree gboolean *held_out = g_new0(gboolean, points);
  g_autofree guint32 *rows = g_memdup2(choice->rows, points * sizeof *rows);
  if (dataset->test_rows > 0) {
    for (gsize i = 0; i < points; i++)
      held_out[i] = rows[i] >= dataset->rows - dataset->test_rows;
  } else if (choice->options->holdout == KS_HOLDOUT_GIVEN) {
    for (gsize i = 0; i < points; i++)
      held_out[i] = dataset->given_split[rows[i]];
  } else if (choice->options->holdout > 0) {
    mark_holdout(choice, held_out);
  }
  for (gsize i = 0; i < points; i++)
    choice->train_points += !held_out[i];
  gsize next_train = 0, next_test = choice->train_points;
  for (gsize i = 0; i < points; i++)
    choice->rows[held_out[i] ? next_test++ : next_train++] = rows[i];
}

gboolean ks_rows_choose(KsRowChoice *choice, GError **error) {
  double holdout = choice->options->holdout;
  const KsDataset *dataset = choice->dataset;
  if (holdout == KS_HOLDOUT_GIVEN && !dataset->given_split)
    return ks_data_fail(
        error, KS_ERROR_USAGE,
        "%s comes with no split, such as train and test folders or a column of “train” "
        "and “test”. Hold out a share instead (--holdout 0.2).",
        dataset->name);
  if (holdout != KS_HOLDOUT_GIVEN && !(holdout >= 0 && holdout < 1))
    return ks_data_fail(error, KS_ERROR_USAGE, "The hold-out must be at least 0 and less than 1");
  if (!filter(choice, error))
    return FALSE;
  sample(choice);
  split(choice);
  if (choice->train_points == 0)
    return ks_data_fail(error, KS_ERROR_DATA, "%s has no training rows left",
                        choice->dataset->name);
  return TRUE;
}

KsLabels *ks_rows_narrow(KsRowChoice *choice, const KsLabels *labels, GPtrArray *notes,
                         GError **error) {
  const KsDataset *dataset = choice->dataset;
  if (!choice->options->rows)
    return ks_shared_ref(labels);
  g_autofree guint8 *wanted = g_new0(guint8, dataset->rows);
  gsize highest = ks_row_ranges_parse(choice->options->rows, wanted, dataset->rows);
  if (highest > dataset->rows) {
    ks_data_fail(error, KS_ERROR_USAGE, "--rows names row %zu, but %s has only %zu", highest,
                 dataset->name, dataset->rows);
    return NULL;
  }
  guint32 *rows = choice->rows;
  g_autofree guint32 *kept = g_new(guint32, choice->points);
  gsize points = 0, train_points = 0;
  for (gsize point = 0; point < choice->points; point++)
    if (wanted[rows[point]]) {
      train_points += point < choice->train_points;
      kept[points] = point;
      rows[points++] = rows[point];
    }
  if (train_points == 0) {
    ks_data_fail(error, KS_ERROR_DATA,
                 "%s has no training rows left: the chosen ones (--rows) are all %s", dataset->name,
                 points ? "held out" : "outside the classes or the sample");
    return NULL;
  }
  gsize absent = 0;
  for (gsize row = 0; row < dataset->rows; row++)
    absent += wanted[row];
  absent -= points;
  if (absent > 0)
    ks_notes_add(notes, "%zu of the chosen rows %s outside the classes or the sample.", absent,
                 absent == 1 ? "is" : "are");
  choice->points = points;
  choice->train_points = train_points;
  return ks_labels_select(labels, kept, points);
}
