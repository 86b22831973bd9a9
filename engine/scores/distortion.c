#include "engine/scores/distortion.h"

#include "engine/core/cache.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/routines/neighbours/distances.h"

#define GRAIN 32

/* Points from `first` on, measured against the listed training rows. */
typedef struct {
  const KsDense *coordinates;
  const guint32 *rows;
  gsize count, first;
  const KsPoints *points, *references;
  double *shares;
} Survey;

/* Lists the `wanted` references nearest to a point in the plot, other than itself. */
static void find_plot_neighbours(const Survey *survey, gsize point, gsize wanted, gsize *nearest) {
  const double *origin = ks_dense_row(survey->coordinates, point);
  double distances[KS_DISTORTION_NEIGHBOURS] = {0};
  gsize found = 0;
  for (gsize i = 0; i < survey->count; i++) {
    const double *other = ks_dense_row(survey->coordinates, survey->rows[i]);
    double distance = 0;
    for (gsize axis = 0; axis < survey->coordinates->columns; axis++)
      distance += (other[axis] - origin[axis]) * (other[axis] - origin[axis]);
    if (survey->rows[i] == point || (found == wanted && distance >= distances[wanted - 1]))
      continue;
    found += found < wanted;
    gsize place = found - 1;
    for (; place > 0 && distance < distances[place - 1]; place--) {
      distances[place] = distances[place - 1];
      nearest[place] = nearest[place - 1];
    }
    distances[place] = distance;
    nearest[place] = i;
  }
}

static double share_strangers(const Survey *survey, gsize point, const float *in_data) {
  gsize acquaintances = CLAMP(survey->count / 4, 1, KS_DISTORTION_ACQUAINTANCES);
  gsize wanted = MIN(acquaintances, KS_DISTORTION_NEIGHBOURS);
  gsize nearest[KS_DISTORTION_NEIGHBOURS] = {0}, strangers = 0;
  find_plot_neighbours(survey, point, wanted, nearest);
  for (gsize k = 0; k < wanted; k++) {
    guint32 closer = 0;
    for (gsize i = 0; i < survey->count; i++)
      closer += (in_data[i] < in_data[nearest[k]]) & (survey->rows[i] != (guint32)point);
    strangers += closer >= acquaintances;
  }
  return (double)strangers / (double)wanted;
}

static void survey_points(gsize begin, gsize end, gpointer data) {
  const Survey *survey = data;
  g_autofree float *in_data = g_new(float, ((end - begin) * survey->count));
  ks_distance_tile(survey->points, (KsSpan){begin, end - begin}, survey->references,
                   (KsSpan){0, survey->count}, in_data, survey->count);
  for (gsize i = begin; i < end; i++)
    survey->shares[survey->first + i] =
        share_strangers(survey, survey->first + i, in_data + (i - begin) * survey->count);
}

static guint32 *sample_rows(const KsProblem *problem) {
  KsRandom random = ks_random_new(problem->seed, "distortion rows", 0);
  return ks_random_sample(&random, problem->train->rows,
                          MIN(problem->train->rows, KS_DISTORTION_ROWS));
}

static gpointer build_sample(KsContext *context, gconstpointer arguments, gsize *bytes) {
  const KsProblem *problem = arguments;
  g_autofree guint32 *rows = sample_rows(problem);
  KsMatrix *sample = ks_matrix_select_rows(problem->train, rows, KS_DISTORTION_ROWS);
  *bytes = ks_matrix_size(sample);
  return sample;
}

/* The sample is cached so that it keeps its id, and every picture shares the stages built on it. */
static KsMatrix *get_references(KsContext *context, const KsProblem *problem) {
  static const KsStage stage = {"Sampling rows", build_sample};
  if (problem->train->rows <= KS_DISTORTION_ROWS)
    return ks_shared_ref(problem->train);
  return ks_stage_get(context, &stage, problem, "%u %" G_GUINT64_FORMAT, problem->train->id,
                      problem->seed);
}

static gboolean survey_part(KsContext *context, Survey survey, const KsMatrix *part,
                            const KsMatrix *references) {
  if (part->rows == 0)
    return TRUE;
  g_autoptr(KsPoints) points = ks_points_get(context, part, references);
  survey.points = points;
  return points && ks_parallel_for(context, part->rows, GRAIN, survey_points, &survey);
}

gboolean ks_score_point_distortions(KsContext *context, const KsEmbedding *embedding,
                                    double *shares) {
  const KsProblem *problem = embedding->problem;
  g_autoptr(KsMatrix) references = get_references(context, problem);
  g_autoptr(KsPoints) points = references ? ks_points_get(context, references, references) : NULL;
  if (!points)
    return FALSE;
  g_autofree guint32 *rows = sample_rows(problem);
  Survey survey = {embedding->coordinates, rows, references->rows, .references = points,
                   .shares = shares};
  if (!survey_part(context, survey, problem->train, references))
    return FALSE;
  survey.first = problem->train->rows;
  return survey_part(context, survey, problem->test, references);
}
