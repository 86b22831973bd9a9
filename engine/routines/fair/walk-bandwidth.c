#include "engine/routines/fair/walk-bandwidth.h"

#include "engine/core/parallel.h"
#include "engine/routines/algebra/narrow.h"

#include <math.h>

#define NARROWEST 0.002
#define WIDEST 1.0
/* Each bandwidth tried is this much wider than the last, from two such steps below the first. */
#define RATIO 1.15
#define MOST_TRIED 24
/* Losses are a share of the rows, or of the label's variance. The search ends once one is HOPELESS
 * beyond the tolerance. */
#define LEAST_TOLERANCE 0.01
#define HOPELESS 0.03
#define NEIGHBOURS 10
#define GRAIN 128

typedef struct {
  const KsWalker *walker;
  const KsDense *places;
  double *losses; /* One a row of the sample. */
} Judging;

typedef struct {
  double square;
  guint32 row;
} Neighbour;

double ks_walk_bandwidth_get_first(const KsWalker *walker) {
  double width = pow(walker->steps->typical_width, 1.0 / walker->steps->targets->power);
  return CLAMP(width, NARROWEST, WIDEST);
}

/* The nearest rows in the picture, other than copies of the row. Returns their number. */
static gsize find_nearest(const Judging *job, gsize i, Neighbour *nearest) {
  const guint32 *sample = job->walker->sample,
                *copies = job->walker->steps->targets->problem->copies;
  const double *own = ks_dense_row(job->places, i);
  gsize count = 0, last = job->places->columns - 1;
  double worst = INFINITY;
  for (gsize j = 0; j < job->places->rows; j++) {
    const double *other = ks_dense_row(job->places, j);
    double across = own[0] - other[0], up = own[last] - other[last];
    double square = across * across + up * up;
    if (square >= worst || j == i || (copies && copies[sample[i]] == copies[sample[j]]))
      continue;
    gsize slot = count < NEIGHBOURS ? count++ : count - 1;
    for (; slot > 0 && nearest[slot - 1].square > square; slot--)
      nearest[slot] = nearest[slot - 1];
    nearest[slot] = (Neighbour){square, sample[j]};
    worst = count == NEIGHBOURS ? nearest[count - 1].square : INFINITY;
  }
  return count;
}

/* For classes, the share of neighbours that differ: one neighbour's error, with less noise. */
static void judge_rows(gsize begin, gsize end, gpointer data) {
  const Judging *job = data;
  const KsWalkTargets *targets = job->walker->steps->targets;
  const KsLabels *labels = targets->problem->train_labels;
  for (gsize i = begin; i < end; i++) {
    Neighbour nearest[NEIGHBOURS] = {0};
    gsize count = find_nearest(job, i, nearest);
    if (labels->classes)
      count = MIN(count, (gsize)targets->perplexity / 2);
    guint32 row = job->walker->sample[i];
    double miss = 0;
    for (gsize k = 0; k < count; k++)
      miss += labels->classes ? labels->classes[nearest[k].row] != labels->classes[row]
                              : labels->numbers[nearest[k].row] - labels->numbers[row];
    miss /= (double)MAX(count, 1);
    job->losses[i] = labels->classes ? miss : miss * miss;
  }
}

static double measure_variance(const KsWalker *walker) {
  const double *numbers = walker->steps->targets->problem->train_labels->numbers;
  g_autoptr(KsDense) values = ks_dense_new(walker->labels->rows, 1);
  for (gsize i = 0; i < values->rows; i++)
    values->values[i] = numbers[walker->sample[i]];
  ks_narrow_centre(values);
  return ks_narrow_column_square(values, 0) / (double)values->rows;
}

static gboolean judge(KsContext *context, const KsWalker *walker, const KsDense *arrangement,
                      double bandwidth, double *loss) {
  g_autoptr(KsDense) places = NULL;
  g_autoptr(KsWalkAxes) axes =
      ks_walk_axes_find(context, walker, bandwidth, arrangement, 2, &places);
  g_autoptr(KsDense) losses = ks_dense_new(walker->labels->rows, 1);
  if (!axes || !ks_parallel_for(context, losses->rows, GRAIN, judge_rows,
                                &(Judging){walker, places, losses->values}))
    return FALSE;
  g_autoptr(KsDense) mean = ks_narrow_means(losses);
  *loss = mean->values[0] / (walker->has_classes ? 1 : measure_variance(walker));
  return TRUE;
}

/* A loss's standard error. To follow smaller differences would be to fit the labels by chance. */
static double estimate_noise(const KsWalker *walker, double loss) {
  return sqrt((walker->has_classes ? loss * (1 - loss) : loss * loss / 4) /
              (double)walker->labels->rows);
}

static double round_to_two_digits(double value) {
  double scale = pow(10, 1 - floor(log10(value)));
  return round(value * scale) / scale;
}

gboolean ks_walk_bandwidth_choose(KsContext *context, const KsWalker *walker,
                                  const KsDense *arrangement, double *bandwidth) {
  double first = ks_walk_bandwidth_get_first(walker) / (RATIO * RATIO), best = INFINITY, loss;
  double ratio = MAX(RATIO, pow(WIDEST / first, 1.0 / (MOST_TRIED - 1)));
  *bandwidth = round_to_two_digits(first);
  for (int k = 0; k < MOST_TRIED; k++) {
    double tried = round_to_two_digits(first * pow(ratio, k));
    if (tried > WIDEST)
      break;
    if (!judge(context, walker, arrangement, tried, &loss))
      return FALSE;
    best = MIN(best, loss);
    double tolerated = best + MAX(LEAST_TOLERANCE, estimate_noise(walker, best));
    if (loss <= tolerated)
      *bandwidth = tried;
    if (loss > tolerated + HOPELESS)
      break;
  }
  return TRUE;
}
