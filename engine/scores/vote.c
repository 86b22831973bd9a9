#include "engine/scores/vote.h"

#include <math.h>

/* Squared distances this close, relatively, differ only by the rounding of single precision. */
#define TIE 4e-6
#define ROUNDING 1e-9

/* The weight of one class in a group of rows, or their weighted sum of numbers. */
typedef struct {
  double sum;
  gint32 class_number;
  guint32 next;
} Entry;

/* Groups go by the number of a row. Each has a list of entries, which ends at entry 0. */
typedef struct {
  double *weights;
  guint32 *heads;
  Entry *entries;
} Tally;

struct KsVoters {
  const KsProblem *problem;
  const guint32 *sites;
  Tally by_site, by_copy; /* Each is empty if its groups are single rows. */
};

/* Some votes, and their sum for one point's class, or of their numbers. */
typedef struct {
  double weight, sum;
} Votes;

static gint32 get_class(const KsLabels *labels, gsize row) {
  return labels->classes ? labels->classes[row] : 0;
}

static guint32 find_entry(const Tally *tally, guint32 group, gint32 class_number) {
  guint32 entry = tally->heads[group];
  while (entry && tally->entries[entry].class_number != class_number)
    entry = tally->entries[entry].next;
  return entry;
}

/* With `copies`, the tally of those, the rows of each share one vote. */
static Tally count_votes(const KsProblem *problem, const guint32 *groups, const Tally *copies) {
  const KsLabels *labels = problem->train_labels;
  Tally tally = {g_new0(double, labels->count + 1), g_new0(guint32, labels->count + 1),
                 g_new0(Entry, labels->count + 1)};
  guint32 used = 0;
  for (gsize row = 0; row < labels->count; row++) {
    if (!ks_labels_has(labels, row))
      continue;
    guint32 group = groups[row], entry = find_entry(&tally, group, get_class(labels, row));
    if (!entry) {
      tally.entries[++used] = (Entry){0, get_class(labels, row), tally.heads[group]};
      entry = tally.heads[group] = used;
    }
    double weight = copies ? 1 / copies->weights[problem->copies[row]] : 1;
    tally.weights[group] += weight;
    tally.entries[entry].sum += labels->numbers ? weight * labels->numbers[row] : weight;
  }
  return tally;
}

static void clear_tally(Tally *tally) {
  g_free(tally->weights);
  g_free(tally->heads);
  g_free(tally->entries);
}

static void clear_voters(gpointer data) {
  KsVoters *voters = data;
  clear_tally(&voters->by_site);
  clear_tally(&voters->by_copy);
}

KsVoters *ks_voters_new(const KsProblem *problem, const guint32 *sites) {
  KsVoters *voters = ks_shared_new(sizeof *voters, clear_voters);
  *voters = (KsVoters){.problem = problem, .sites = sites};
  if (problem->copies && !problem->discrete)
    voters->by_copy = count_votes(problem, problem->copies, NULL);
  if (sites)
    voters->by_site =
        count_votes(problem, sites, voters->by_copy.weights ? &voters->by_copy : NULL);
  return voters;
}

gboolean ks_vote_is_held_on(const KsProblem *problem, gsize point) {
  return ks_labels_has(problem->labels, point) && !ks_problem_is_leaked(problem, point) &&
         (problem->testable || point < problem->train->rows);
}

static gsize count_wanted_votes(const KsProblem *problem) {
  return problem->labels->kind == KS_LABELS_NUMBER ? KS_NUMBER_VOTES : 1;
}

gsize ks_vote_count_sites(const KsProblem *problem) {
  /* The last shows that the one before it has no tie. */
  return count_wanted_votes(problem) + 2;
}

static Votes get_votes(const KsLabels *labels, const Tally *tally, guint32 group, gsize point) {
  if (!tally->weights)
    return (Votes){1, labels->numbers ? labels->numbers[group]
                                      : labels->classes[group] == labels->classes[point]};
  return (Votes){tally->weights[group],
                 tally->entries[find_entry(tally, group, get_class(labels, point))].sum};
}

/* A site's votes, less that of the point and its copies. */
static Votes get_others_votes(const KsVoters *voters, guint32 site, gsize point) {
  const KsProblem *problem = voters->problem;
  Votes votes = get_votes(problem->labels, &voters->by_site, site, point);
  if (point >= problem->train->rows || site != (voters->sites ? voters->sites[point] : point))
    return votes;
  guint32 group = voters->by_copy.weights ? problem->copies[point] : (guint32)point;
  Votes own = get_votes(problem->labels, &voters->by_copy, group, point);
  if (votes.weight < 1.5)
    return (Votes){0};
  return (Votes){votes.weight - 1, votes.sum - own.sum / own.weight};
}

static double measure_loss(const KsLabels *labels, gsize point, Votes votes) {
  if (votes.weight == 0)
    return NAN;
  double mean = votes.sum / votes.weight;
  if (labels->numbers)
    return (mean - labels->numbers[point]) * (mean - labels->numbers[point]);
  return mean > 1 - ROUNDING ? 0 : mean < ROUNDING ? 1 : 1 - mean;
}

gboolean ks_vote(const KsVoters *voters, gsize point, const KsNearSite *nearest, gsize count,
                 double *loss) {
  double wanted = (double)count_wanted_votes(voters->problem);
  Votes cast = {0};
  gsize next = 0;
  while (next < count && cast.weight < wanted - 0.5) {
    Votes tied = {0};
    double reach = nearest[next].squared_distance * (1 + TIE);
    do {
      Votes votes = get_others_votes(voters, nearest[next].site, point);
      tied = (Votes){tied.weight + votes.weight, tied.sum + votes.sum};
    } while (++next < count && nearest[next].squared_distance <= reach);
    double share = tied.weight > wanted - cast.weight ? (wanted - cast.weight) / tied.weight : 1;
    cast = (Votes){cast.weight + share * tied.weight, cast.sum + share * tied.sum};
  }
  *loss = measure_loss(voters->problem->labels, point, cast);
  return next < count;
}
